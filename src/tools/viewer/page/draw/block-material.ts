// Blocks have no textures. A faint grain of pixels, and a line between blocks, give the eye its scale.

import { FrontSide, MeshLambertMaterial } from 'three';

const GRAIN = /* glsl */ `
varying vec3 place;
varying vec3 facing;

float noiseAt(vec3 cell) {
  vec3 mixed = fract(cell * vec3(0.1031, 0.1030, 0.0973));
  mixed += dot(mixed, mixed.yxz + 33.33);
  return fract((mixed.x + mixed.y) * mixed.z) - 0.5;
}

float grain() {
  vec3 within = place - 0.01 * facing;
  float blocksPerPixel = length(fwidth(place));
  vec3 fromEdge = 0.5 - abs(fract(place) - 0.5) + abs(facing);
  float line = 1.0 - smoothstep(0.0, 0.012 + blocksPerPixel, min(fromEdge.x, min(fromEdge.y, fromEdge.z)));
  return 1.0
    + 0.13 * noiseAt(floor(within * 8.0)) * (1.0 - smoothstep(0.04, 0.16, blocksPerPixel))
    + 0.10 * noiseAt(floor(within)) * (1.0 - smoothstep(0.4, 1.2, blocksPerPixel))
    - 0.13 * line * (1.0 - smoothstep(0.08, 0.4, blocksPerPixel));
}
`;

export function blockMaterial(transparent: boolean): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    vertexColors: true,
    transparent,
    depthWrite: !transparent,
    shadowSide: FrontSide,
  });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 place;\nvarying vec3 facing;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      // The colours come as sRGB.
      '#include <begin_vertex>\nplace = position; facing = normal; vColor.rgb = pow(vColor.rgb, vec3(2.2));',
    );
    shader.fragmentShader = (GRAIN + shader.fragmentShader).replace(
      '#include <color_fragment>',
      '#include <color_fragment>\ndiffuseColor.rgb *= grain();',
    );
  };
  return material;
}
