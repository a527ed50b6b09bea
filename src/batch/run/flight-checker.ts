// Checks a run's own entities as it goes. The kernel reports a watched entity's state just before and
// just after every tick that is not free flight. Each stretch between two such ticks must end where the
// closed forms say, and the last one must end in the state that the run goes on to hash and write.

import { Report, State } from '../../../assembly/abi/entity.js';
import { FlightWord, RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { WHOLE } from '../../../assembly/abi/units.js';
import { distanceAfter, type Flight } from '../../analytic/flight.js';
import { type Comparison, compareDistance, compareVelocity, severity } from '../../analytic/flight-error.js';
import { toBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES, type Axis } from '../../core/vector.js';
import { ORDER_BY_CODE } from '../../engine/entities/codes.js';
import { ACCELERATION, type ColumnName, DRAG, VELOCITY } from '../../engine/entities/columns.js';
import { placeAt } from '../../engine/entities/places.js';
import { coordinateOfRecord } from '../../engine/simulation/events.js';
import type { Simulation } from '../../engine/simulation/simulation.js';

/** More are counted, and not described. */
const MAX_DEVIATIONS_KEPT = 5;

/** In blocks and ticks. */
export interface Deviation {
  readonly id: number;
  readonly fromTick: number;
  readonly tick: number;
  /** x, y, z, vx, vy or vz. */
  readonly quantity: string;
  readonly actual: number;
  readonly expected: number;
  readonly bound: number;
}

export interface CheckResult {
  /** Entities. */
  checked: number;
  /** Entities with a deviation. */
  failures: number;
  flights: number;
  /** The first deviation of each of the first few such entities. */
  deviations: Deviation[];
}

export function emptyCheck(): CheckResult {
  return { checked: 0, failures: 0, flights: 0, deviations: [] };
}

export function addCheck(total: CheckResult, part: CheckResult): void {
  total.checked += part.checked;
  total.failures += part.failures;
  total.flights += part.flights;
  total.deviations = [...total.deviations, ...part.deviations].slice(0, MAX_DEVIATIONS_KEPT);
}

/** The flight that an entity is in. In units. */
interface Watch {
  tick: number;
  isMoving: boolean;
  readonly position: number[];
  readonly flights: { -readonly [Key in keyof Flight]: Flight[Key] }[];
  deviation?: Deviation;
}

export class FlightChecker {
  private readonly watches = new Map<number, Watch>();
  private flights = 0;
  /** The position from the origin, and then the velocity, at the end of the flight that is being checked. */
  private readonly motion = new Float64Array(2 * AXES.length);

  constructor(private readonly simulation: Simulation) {}

  /** Starts on an entity that has just been admitted. */
  watch(slot: number): void {
    const value = (column: ColumnName) => this.simulation.store.columns[column][slot];
    this.simulation.store.columns.reports[slot] |= Report.Flights;
    this.watches.set(slot, {
      tick: this.simulation.tick,
      isMoving: value('state') === State.Moving,
      position: [...placeAt(this.simulation.store.columns, slot)],
      flights: AXES.map((axis) => ({
        order: ORDER_BY_CODE[value('order')],
        acceleration: value(ACCELERATION[axis]),
        drag: value(DRAG[axis]) / WHOLE,
        velocity: value(VELOCITY[axis]),
      })),
    });
  }

  take(records: Int32Array): void {
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      const type = records[at + RecordWord.Type];
      if (type !== RecordType.FlightEnd && type !== RecordType.FlightStart) continue;
      const slot = records[at + RecordWord.Slot];
      const watch = this.watches.get(slot) as Watch;
      const tick = records[at + RecordWord.Tick];
      if (type === RecordType.FlightEnd) {
        for (const axis of AXES) {
          this.motion[axis] = coordinateOfRecord(records, at, RecordWord.X, axis);
          this.motion[AXES.length + axis] = records[at + RecordWord.VelocityX + axis];
        }
        this.endFlight(slot, watch, tick);
        continue;
      }
      watch.tick = tick;
      watch.isMoving = records[at + FlightWord.State] === State.Moving;
      // A scoreboard landing switches gravity off.
      watch.flights[1].acceleration = records[at + FlightWord.AccelerationY];
      for (const axis of AXES) {
        const remainder = watch.isMoving ? records[at + FlightWord.RemainderX + axis] : 0;
        watch.position[axis] = coordinateOfRecord(records, at, RecordWord.X, axis);
        watch.flights[axis].velocity = records[at + RecordWord.VelocityX + axis] + remainder / WHOLE;
      }
    }
  }

  /** In units: where the closed form of its present flight has it now. Nothing if the last tick was no free flight. */
  expectedHeight(slot: number): number | undefined {
    const watch = this.watches.get(slot) as Watch;
    const ticks = this.simulation.tick - watch.tick;
    return watch.isMoving && ticks > 0 ? watch.position[1] + distanceAfter(watch.flights[1], ticks) : undefined;
  }

  /** Checks each entity's last flight against its present state, and forgets them all. */
  finish(): CheckResult {
    const { columns } = this.simulation.store;
    const result = emptyCheck();
    for (const [slot, watch] of this.watches) {
      this.motion.set([...placeAt(columns, slot), ...VELOCITY.map((column) => columns[column][slot])]);
      this.endFlight(slot, watch, Math.min(this.simulation.tick, columns.expiryTick[slot]));
      addCheck(result, {
        checked: 1,
        failures: watch.deviation ? 1 : 0,
        flights: 0,
        deviations: watch.deviation ? [watch.deviation] : [],
      });
    }
    result.flights = this.flights;
    this.watches.clear();
    this.flights = 0;
    return result;
  }

  private endFlight(slot: number, watch: Watch, tick: number): void {
    const { motion } = this;
    const ticks = watch.isMoving ? tick - watch.tick : 0;
    if (ticks > 0) this.flights++;
    for (const axis of AXES) {
      // Between two ticks with contacts, the state is simply the same.
      if (
        ticks === 0 &&
        motion[axis] === watch.position[axis] &&
        motion[AXES.length + axis] === watch.flights[axis].velocity
      )
        continue;
      // What does not move has no rounding to excuse it.
      const flight = watch.isMoving ? watch.flights[axis] : { ...watch.flights[axis], drag: 0 };
      const [position, velocity] = [motion[axis], motion[AXES.length + axis]];
      const moved = compareDistance(flight, ticks, position - watch.position[axis]);
      const sped = compareVelocity(flight, ticks, velocity);
      if (severity(moved) > 1)
        watch.deviation ??= this.deviationOf(slot, watch, tick, axis, 'position', position, moved);
      if (severity(sped) > 1) watch.deviation ??= this.deviationOf(slot, watch, tick, axis, 'velocity', velocity, sped);
    }
  }

  private deviationOf(
    slot: number,
    watch: Watch,
    tick: number,
    axis: Axis,
    kind: 'position' | 'velocity',
    actual: number,
    { expected, bound }: Comparison,
  ): Deviation {
    const [start, origin] = kind === 'position' ? [watch.position[axis], this.simulation.scene.origin[axis]] : [0, 0];
    return {
      id: this.simulation.store.columns.id[slot],
      fromTick: watch.tick,
      tick,
      quantity: (kind === 'velocity' ? 'v' : '') + AXIS_NAMES[axis],
      actual: toBlocks(actual, origin),
      expected: toBlocks(start + expected, origin),
      bound: toBlocks(bound),
    };
  }
}
