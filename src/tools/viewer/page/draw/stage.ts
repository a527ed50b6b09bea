// The canvas, the camera and the light. All coordinates are blocks from the origin.
import {
  type Box3,
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** The sky behind the canvas ends in this colour. */
const HAZE = 0xd5e2f0;
const TO_SUN = new Vector3(-0.35, 1, 0.75).normalize();
const SHADOW_PIXELS = 2048;
const LONGEST_SHADOW_BLOCKS = 12;
/** The entities keep to this share of the first view, clear of the captions and the timeline. */
const FILLED_SHARE = 0.88;
const KEY_TURN_RADIANS = Math.PI / 24;
const KEY_ZOOM = 0.85;

export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(38);
  readonly renderer: WebGLRenderer;
  private readonly controls: OrbitControls;
  private readonly sun = new DirectionalLight(0xfff1dc, 2.4);
  private readonly fog = new Fog(HAZE);
  private readonly toCamera = new Vector3();
  private radius = 1;

  constructor(
    readonly canvas: HTMLCanvasElement,
    onChange: () => void,
  ) {
    const context = canvas.getContext('webgl2', { antialias: true, alpha: true });
    if (!context) throw new Error('This browser offers no WebGL 2. Turn on its hardware acceleration, or use another.');
    this.renderer = new WebGLRenderer({ canvas, context, alpha: true });
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener('change', onChange);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.scene.add(this.sun, this.sun.target, new HemisphereLight(0xdde9ff, 0xb0a592, 1.9));
    this.scene.fog = this.fog;
    new ResizeObserver(() => {
      this.fitCanvas();
      onChange();
    }).observe(canvas);
  }

  get focus(): Vector3 {
    return this.controls.target;
  }

  /** Makes the sun's shadows cover a box, and light the side from which `frame` will look. */
  light(box: Box3, toCamera: Vector3): void {
    this.toCamera.copy(toCamera).normalize();
    const corner = new Vector3(Math.sign(toCamera.x), 1, Math.sign(toCamera.z));
    const { center, radius } = box.getBoundingSphere(new Sphere());
    const reach = 1.5 * radius + LONGEST_SHADOW_BLOCKS;
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(corner.multiply(TO_SUN), 2 * reach);
    Object.assign(this.sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 5 * reach,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.sun.shadow.bias = -0.5 / SHADOW_PIXELS;
    this.sun.shadow.normalBias = (3 * reach) / SHADOW_PIXELS;
  }

  /** The corners of the box may be cropped, but each of `places` is in view. */
  frame(box: Box3, places: readonly Vector3[]): void {
    this.fitCanvas();
    const { center, radius } = box.getBoundingSphere(new Sphere());
    this.radius = radius;
    const slope = Math.tan((this.camera.fov * Math.PI) / 360);
    const halfAngle = Math.atan(slope * Math.min(1, this.camera.aspect));
    // A wide canvas has room at its sides, so the camera can come nearer.
    const share = this.camera.aspect > 1 ? 0.84 : 0.96;
    this.controls.target.copy(center).y -= 0.16 * radius;
    this.camera.position
      .copy(this.controls.target)
      .addScaledVector(this.toCamera, (share * radius) / Math.sin(halfAngle));
    this.controls.update();
    this.camera.updateMatrixWorld();
    const retreats = places.map((place) => {
      const { x, y, z } = place.clone().applyMatrix4(this.camera.matrixWorldInverse);
      return Math.max(Math.abs(x) / this.camera.aspect, Math.abs(y)) / (FILLED_SHARE * slope) + z;
    });
    this.camera.position.addScaledVector(this.toCamera, Math.max(0, ...retreats));
    this.controls.update();
  }

  /** Moves the camera by so many steps to the right, upward and nearer. */
  orbit(right: number, up: number, nearer: number): void {
    this.controls.rotateLeft(-right * KEY_TURN_RADIANS);
    this.controls.rotateUp(up * KEY_TURN_RADIANS);
    this.camera.position.lerp(this.focus, 1 - KEY_ZOOM ** nearer);
    this.controls.update();
  }

  draw(haveShadowsChanged: boolean): void {
    const distance = this.camera.position.distanceTo(this.focus);
    Object.assign(this.fog, { near: distance + 0.6 * this.radius, far: 2 * distance + 3 * this.radius });
    Object.assign(this.camera, { near: Math.max(0.05, distance / 100), far: 20 * this.fog.far });
    this.camera.updateProjectionMatrix();
    this.renderer.shadowMap.needsUpdate = haveShadowsChanged;
    this.renderer.render(this.scene, this.camera);
  }

  private fitCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight || 1;
  }
}
