// A simulation's terrain and sensors on the GPU, in the kernel's own layout.
import { CELL_BIAS } from '../../assembly/contract/terrain.js';
import { MAX_GPU_SENSORS } from '../core/limits.js';
import { ZERO } from '../core/vector.js';
import { grouped } from '../core/words.js';
import type { Simulation } from '../simulation/simulation.js';
import type { Device } from './device.js';
import { unfitForGpu } from './refusal.js';
import { Setting } from './settings.js';

export interface GpuScene {
  readonly terrain: GPUBuffer;
  readonly sensors: GPUBuffer;
  /** With the words that are of the scene. */
  readonly settings: Int32Array;
}

export function uploadScene(device: Device, simulation: Simulation): GpuScene {
  const { bytes, ...at } = simulation.terrainImage();
  const sensorCount = simulation.sensors.rows.length;
  if (bytes.length > device.mostBufferBytes)
    throw unfitForGpu(
      `the terrain takes ${grouped(bytes.length >> 20)} MiB, and a buffer of this GPU holds ${grouped(device.mostBufferBytes >> 20)}`,
      'Import less of it',
    );
  if (sensorCount > MAX_GPU_SENSORS)
    throw unfitForGpu(
      `a GPU takes at most ${MAX_GPU_SENSORS} sensors that stop entities or are the target`,
      'Use fewer',
    );
  const { groundY, built: { low, high } = { low: ZERO, high: ZERO } } = simulation.scene.grid.data;
  const settings = new Int32Array(4 * Math.ceil(Setting.Count / 4));
  settings[Setting.SensorCount] = sensorCount;
  settings.set(
    [at.directory, at.directoryBits, at.buried, at.surface, at.sky, at.materials, at.overhang],
    Setting.Directory,
  );
  settings.set(
    [groundY, ...low, ...high].map((blocks) => blocks + CELL_BIAS),
    Setting.GroundCell,
  );
  return { terrain: device.bufferWith(bytes), sensors: device.bufferWith(simulation.sensorMirror.words), settings };
}
