// Gathers how a run's entities ended as its chunks stream, and makes one page of them.

import { basename } from 'node:path';
import { type Endings, EndingWord, type SensorCounts } from '../../../batch/run/endings.js';
import { toBlocks, vectorToBlocks } from '../../../core/units.js';
import type { UnitBox } from '../../../core/vector.js';
import { countsByState, type EntityState, STATE_NAMES } from '../../../engine/entities/codes.js';
import type { Scenario } from '../../../formats/scenario/scenario.js';
import { reportHtml } from '../../page-kit/html.js';
import { LandingBins } from '../../page-kit/landings.js';
import type { RunResult } from '../run.js';
import { Histogram } from './histogram.js';
import type { RunReportData } from './report-data.js';

/** The states that an entity reaches at some tick. */
const TIMED_STATES: readonly EntityState[] = ['resting', 'removed', 'lost'];

export class RunReport {
  private readonly landings: LandingBins;
  private readonly endTicks = new Histogram();
  private readonly ranges = new Histogram();
  private readonly sensors: SensorCounts[];
  /** In units from the origin. It is null once two entities have started at different places. */
  private start: { x: number; z: number } | null | undefined;

  constructor(
    private readonly scenario: Scenario,
    private readonly row: number | undefined,
  ) {
    this.landings = new LandingBins(scenario.terrain.origin);
    this.sensors = scenario.sensors.map(() => ({ entered: 0, endedIn: STATE_NAMES.map(() => 0) }));
  }

  add({ rows, sensors }: Endings): void {
    for (let at = 0; at < rows.length; at += EndingWord.Count) {
      const [startX, startZ] = [rows[at + EndingWord.StartX], rows[at + EndingWord.StartZ]];
      const [x, z, state] = [rows[at + EndingWord.X], rows[at + EndingWord.Z], rows[at + EndingWord.State]];
      if (this.start === undefined) this.start = { x: startX, z: startZ };
      else if (this.start?.x !== startX || this.start.z !== startZ) this.start = null;
      this.landings.add(x, z, STATE_NAMES[state] === 'moving');
      this.ranges.add(Math.round(Math.sqrt((x - startX) ** 2 + (z - startZ) ** 2)), state);
      if (TIMED_STATES.includes(STATE_NAMES[state])) this.endTicks.add(rows[at + EndingWord.Tick], state);
    }
    for (const [row, { entered, endedIn }] of sensors) {
      this.sensors[row].entered += entered;
      for (const [state, count] of endedIn.entries()) this.sensors[row].endedIn[state] += count;
    }
  }

  html({ entities, ticks, hash, physicsVersion, states, warnings }: RunResult): Uint8Array {
    const { scenario, row, start } = this;
    const { origin } = scenario.terrain;
    const { file = 'scenario' } = scenario.locate({});
    const sensors = scenario.sensors.map(({ name, onEnter, box }, index) => ({
      name,
      onEnter,
      min: vectorToBlocks((box as UnitBox).low, origin),
      max: vectorToBlocks((box as UnitBox).high, origin),
      entered: this.sensors[index].entered,
      endedIn: countsByState(this.sensors[index].endedIn),
    }));
    const data: RunReportData = {
      name: basename(file) + (row === undefined ? '' : `, row ${row}`),
      entities,
      ticks,
      hash,
      physicsVersion,
      states,
      warnings,
      landings: this.landings.landings(),
      start: start ? { x: toBlocks(start.x, origin[0]), z: toBlocks(start.z, origin[2]) } : null,
      sensors: sensors.sort((a, b) => b.entered - a.entered),
      endTicks: this.endTicks.bars(),
      ranges: this.ranges.bars(toBlocks),
    };
    return reportHtml('run', data);
  }
}
