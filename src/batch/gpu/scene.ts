// A simulation's terrain and sensors for the GPU, in the kernel's own layout.

import { CELL_BIAS } from '../../../assembly/abi/terrain.js';
import { ZERO } from '../../core/vector.js';
import type { Simulation } from '../../engine/simulation/simulation.js';
import { blankSettings, Setting } from './settings.js';

export interface SceneImage {
  readonly terrain: Uint8Array<ArrayBuffer>;
  readonly sensors: Int32Array<ArrayBuffer>;
  /** With the words that are of the scene. */
  readonly settings: Int32Array;
}

export function imageOf(simulation: Simulation): SceneImage {
  const sensors = simulation.sensorMirror.words.slice();
  const { bytes, ...at } = simulation.terrainImage();
  const { groundY, built: { low, high } = { low: ZERO, high: ZERO } } = simulation.scene.grid.data;
  const settings = blankSettings();
  settings[Setting.SensorCount] = simulation.sensors.rows.length;
  settings.set(
    [at.directory, at.directoryBits, at.buried, at.surface, at.sky, at.materials, at.overhang],
    Setting.Directory,
  );
  settings.set(
    [groundY, ...low, ...high].map((blocks) => blocks + CELL_BIAS),
    Setting.GroundCell,
  );
  return { terrain: bytes.slice(), sensors, settings };
}
