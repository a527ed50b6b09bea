// The entities of a chunk that the CPU kernel steps too, where they lie, so that the GPU has to agree with it.

import { Note, Report, State } from '../../../assembly/abi/entity.js';
import { MilestoneWord } from '../../../assembly/abi/milestone.js';
import { CHANGING_COLUMNS, type Lanes } from './store.js';

const SPREAD_LANES = 64;

/** Lanes from all over the chunk, and those that the run checks against the closed forms. The rest become vacant. */
export function keepSample(lanes: Lanes): number[] {
  const [states, reports] = [lanes.column('state'), lanes.column('reports')];
  // An odd stride comes to every place in a workgroup.
  const stride = Math.ceil(lanes.count / SPREAD_LANES) | 1;
  const { Flights } = Report;
  const { Vacant } = State;
  const sample: number[] = [];
  for (let lane = 0, next = 0; lane < lanes.count; lane++) {
    if (lane === next || reports[lane] & Flights || lane === lanes.count - 1) sample.push(lane);
    else states[lane] = Vacant;
    if (lane === next) next += stride;
  }
  return sample;
}

/**
 * Only the kernel tells which unmodelled block an entity has met, and where. This brings back the vacant lanes that have
 * met one on the GPU, with their `firstStates`, and makes the sample vacant in its turn.
 */
export function keepUnmodelled(lanes: Lanes, firstStates: Int32Array, onGpu: Lanes): number[] {
  const [states, notes] = [lanes.column('state'), onGpu.column('notes')];
  const kept: number[] = [];
  for (let lane = 0; lane < lanes.count; lane++) {
    const isKept = states[lane] === State.Vacant && (notes[lane] & Note.Unmodelled) !== 0;
    states[lane] = isKept ? firstStates[lane] : State.Vacant;
    if (isKept) kept.push(lane);
  }
  return kept;
}

/** The first difference, in words. */
export function differenceIn(sample: readonly number[], onCpu: Lanes, onGpu: Lanes): string | undefined {
  const differs = (lane: number, name: string, cpu: number, gpu: number) =>
    `entity ${onCpu.column('id')[lane]} of its batch has ${name} ${gpu}, and on the CPU ${cpu}`;
  for (const column of CHANGING_COLUMNS) {
    const [cpu, gpu] = [onCpu.column(column), onGpu.column(column)];
    const lane = sample.find((each) => cpu[each] !== gpu[each]);
    if (lane !== undefined) return differs(lane, column, cpu[lane], gpu[lane]);
  }
  const [cpu, gpu] = [onCpu.milestones, onGpu.milestones];
  for (let word = 0; cpu && gpu && word < MilestoneWord.Count; word++) {
    const at = (lane: number) => lane * MilestoneWord.Count + word;
    const lane = sample.find((each) => cpu[at(each)] !== gpu[at(each)]);
    if (lane !== undefined) return differs(lane, MilestoneWord[word] ?? 'LeastSquare', cpu[at(lane)], gpu[at(lane)]);
  }
  return undefined;
}
