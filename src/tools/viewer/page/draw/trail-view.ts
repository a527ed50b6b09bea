// Trails as ribbons that narrow and fade toward their tails. WebGL's own lines are one pixel wide.

import {
  DoubleSide,
  InstancedBufferAttribute,
  type InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
  Vector2,
} from 'three';
import { MOST_TRAILS, type Playback, TRAIL_TICKS } from '../model/playback.js';
import { instancedQuads } from './instanced-quads.js';

const MOST_SEGMENTS = TRAIL_TICKS * (2 * MOST_TRAILS + 1);

/** Each end is a point, and how fresh it is from 0 to 1. For the selected entity that is negative. */
const VERTEX = /* glsl */ `
attribute vec4 older, newer;
uniform vec2 pixels;
varying vec4 tint;

void main() {
  mat4 toClip = projectionMatrix * viewMatrix;
  vec4 from = toClip * vec4(older.xyz, 1.0), to = toClip * vec4(newer.xyz, 1.0);
  vec2 along = normalize((to.xy / to.w - from.xy / from.w) * pixels + 1e-6);
  float freshness = abs(position.x < 0.0 ? older.w : newer.w);
  bool isSelected = newer.w < 0.0;
  float widthPixels = (isSelected ? 0.0048 : 0.0028) * pixels.y * (0.3 + 0.7 * freshness);
  gl_Position = position.x < 0.0 ? from : to;
  gl_Position.xy += position.y * vec2(-along.y, along.x) * widthPixels / pixels * gl_Position.w;
  if (min(from.w, to.w) <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  tint = isSelected ? vec4(0.1, 0.95, 0.85, sqrt(freshness)) : vec4(1.0, 0.97, 0.88, 0.7 * freshness * freshness);
}`;

const FRAGMENT = /* glsl */ 'varying vec4 tint; void main() { gl_FragColor = tint; }';

export class TrailView extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly pixels = new Vector2();
  private readonly ends = [0, 1].map(() => new InstancedBufferAttribute(new Float32Array(4 * MOST_SEGMENTS), 4));

  constructor() {
    super(instancedQuads());
    this.geometry.setAttribute('older', this.ends[0]).setAttribute('newer', this.ends[1]);
    const uniforms = { pixels: { value: this.pixels } };
    this.material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    this.frustumCulled = false;
  }

  /** `blend` is how far the last tick has got. */
  show({ trails, selectedSlot }: Playback, blend: number): void {
    let segment = 0;
    for (const [slot, trail] of trails) {
      const last = trail.length / 3 - 1;
      for (let older = 0; older < last; older++, segment++) {
        for (const [end, attribute] of this.ends.entries()) {
          const share = older + end === last ? blend : end;
          const valueOn = (axis: number) => (1 - share) * trail[3 * older + axis] + share * trail[3 * older + 3 + axis];
          const freshness = 1 - (last - older - end) / TRAIL_TICKS;
          attribute.setXYZW(
            segment,
            valueOn(0),
            valueOn(1),
            valueOn(2),
            slot === selectedSlot ? -freshness : freshness,
          );
        }
      }
    }
    this.geometry.instanceCount = segment;
    for (const attribute of this.ends) attribute.needsUpdate = true;
  }
}
