// All entities in one draw call. Each is a quad that faces the camera, shaded as the round body that fills its box.
// The kernel's columns go to the card as they are, as integers, and the shader moves them between ticks.

import { InstancedBufferAttribute, type InstancedBufferGeometry, Mesh, ShaderMaterial } from 'three';
import { State } from '../../../../../assembly/abi/entity.js';
import { FRAME_BLOCKS } from '../../../../../assembly/abi/frame.js';
import { UNITS_PER_BLOCK } from '../../../../../assembly/abi/units.js';
import { FIRST_SLOT } from '../../../../engine/simulation/entity-store.js';
import type { Playback } from '../model/playback.js';
import { instancedQuads } from './instanced-quads.js';

/** A scoreboard entity is a point, and is drawn this wide. */
export const POINT_WIDTH_BLOCKS = 0.25;

const FEW_ENTITIES = 5000;

const COLUMNS = {
  x: 'x',
  y: 'y',
  z: 'z',
  anchor: 'anchor',
  halfWidth: 'halfWidth',
  height: 'height',
  state: 'state',
} as const;
const PREVIOUS = ['oldX', 'oldY', 'oldZ', 'oldAnchor'];
const ATTRIBUTES = [...Object.keys(COLUMNS), ...PREVIOUS];

const VERTEX = /* glsl */ `
${ATTRIBUTES.map((name) => `attribute int ${name};`).join('\n')}
uniform float blend, pixelsHigh, leastPixels, briskSpeed;
uniform int selected;
varying vec2 corner;
varying vec3 tint;

vec3 middleOf(int frames) {
  return vec3((frames << 16) >> 16, 0, frames >> 16) * ${FRAME_BLOCKS}.0;
}

void main() {
  // Both count from the middle of the present frame, so that the speed is right however far away that is.
  vec3 now = vec3(x, y, z) / ${UNITS_PER_BLOCK}.0;
  vec3 before = vec3(oldX, oldY, oldZ) / ${UNITS_PER_BLOCK}.0 + (middleOf(oldAnchor) - middleOf(anchor));
  vec2 halves = halfWidth == 0 ? vec2(${POINT_WIDTH_BLOCKS / 2}) : vec2(halfWidth, height / 2) / ${UNITS_PER_BLOCK}.0;
  vec4 centre = viewMatrix * vec4(middleOf(anchor) + mix(before, now, blend) + vec3(0.0, halves.y, 0.0), 1.0);
  float uprightness = length(viewMatrix[1].xy);
  halves.y = mix(halves.x, halves.y, uprightness);
  float blocksPerPixel = 2.0 * (projectionMatrix * centre).w / (projectionMatrix[1][1] * pixelsHigh);
  bool isSelected = gl_InstanceID == selected;
  halves = max(halves, (isSelected ? 5.0 : leastPixels) * blocksPerPixel);
  corner = position.xy;
  gl_Position = projectionMatrix * (centre + vec4(corner * halves, 0.0, 0.0));
  // The selected one shows through whatever it is in.
  if (isSelected && gl_Position.w > 0.0) gl_Position.z = -gl_Position.w * 0.999;
  if (state == ${State.Vacant} || state >= ${State.Lost}) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

  float pace = clamp(distance(before, now) / briskSpeed, 0.0, 1.0);
  tint = mix(mix(vec3(0.88, 0.16, 0.42), vec3(1.0, 0.45, 0.13), min(2.0 * pace, 1.0)), vec3(1.0, 0.84, 0.25), max(2.0 * pace - 1.0, 0.0));
  if (state != ${State.Moving}) tint = state == ${State.Resting} ? vec3(0.27, 0.47, 0.96) : vec3(0.25);
  if (isSelected) tint = vec3(0.1, 0.95, 0.85);
}`;

const FRAGMENT = /* glsl */ `
varying vec2 corner;
varying vec3 tint;

void main() {
  float outward = dot(corner, corner);
  if (outward > 1.0) discard;
  vec3 normal = vec3(corner, sqrt(1.0 - outward));
  float lit = max(dot(normal, normalize(vec3(-0.35, 0.7, 0.62))), 0.0);
  gl_FragColor = vec4(tint * (0.52 + 0.55 * lit) + 0.4 * pow(lit, 36.0), 1.0);
}`;

export class EntityView extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly uniforms = {
    blend: { value: 1 },
    pixelsHigh: { value: 1 },
    leastPixels: { value: 1 },
    briskSpeed: { value: 1 },
    selected: { value: -1 },
  };
  private capacity = 0;

  constructor() {
    super(instancedQuads());
    this.material = new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms: this.uniforms });
    this.customDepthMaterial = this.material.clone();
    Object.assign(this.customDepthMaterial, {
      uniforms: { ...this.uniforms, pixelsHigh: { value: 1e9 }, selected: { value: -1 } },
    });
    this.material.shadowSide = this.material.side;
    this.frustumCulled = false;
  }

  show({ timeline: { columns, count }, previous, selectedSlot = 0 }: Playback): void {
    if (count > this.capacity || this.capacity === 0) this.grow(count + 256);
    const sources = [...Object.values(COLUMNS).map((column) => columns[column]), ...previous];
    for (const [index, name] of ATTRIBUTES.entries()) {
      const attribute = this.geometry.getAttribute(name) as InstancedBufferAttribute;
      // One that was thrown in this tick has no place before it.
      if (index >= ATTRIBUTES.length - PREVIOUS.length)
        attribute.set(
          sources[PREVIOUS.indexOf(name)].subarray(sources[index].length, FIRST_SLOT + count),
          sources[index].length - FIRST_SLOT,
        );
      attribute.set(sources[index].subarray(FIRST_SLOT, FIRST_SLOT + count)).needsUpdate = true;
    }
    this.geometry.instanceCount = count;
    // Far away, a few stay large enough to find, and a crowd does not hide the terrain.
    this.uniforms.leastPixels.value = count < FEW_ENTITIES ? 2.5 : 0.9;
    this.uniforms.selected.value = selectedSlot - FIRST_SLOT;
  }

  private grow(capacity: number): void {
    this.capacity = capacity;
    this.geometry.dispose();
    this.geometry = instancedQuads();
    for (const name of ATTRIBUTES)
      this.geometry.setAttribute(name, new InstancedBufferAttribute(new Int32Array(capacity), 1));
  }
}
