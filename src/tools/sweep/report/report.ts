// Gathers a sweep's rows as they stream, and makes one page of them.

import { basename, isAbsolute, relative } from 'node:path';
import type { Sweep } from '../../../batch/sweep/plan.js';
import { type Leaders, rankedBy, SUMMARY_ROWS } from '../../../batch/sweep/selection.js';
import { vectorToBlocks } from '../../../core/units.js';
import type { Vector } from '../../../core/vector.js';
import { shellWord } from '../../../core/words.js';
import { vectorIn } from '../../../engine/entities/body.js';
import { POSITION } from '../../../engine/entities/columns.js';
import type { Scenario } from '../../../formats/scenario/scenario.js';
import { sweepOf } from '../../../formats/scenario/sweep/row.js';
import { packed, reportHtml } from '../../page-kit/html.js';
import { LandingBins } from '../../page-kit/landings.js';
import type { SweepSummary } from '../summary.js';
import { HeatBins } from './heat.js';
import type { ReportData } from './report-data.js';

/** Reports get shared, and a whole path would tell the names of its author's folders. */
function sharablePath(file: string): string {
  if (!isAbsolute(file)) return file;
  const fromHere = relative('.', file);
  return fromHere.startsWith('..') || isAbsolute(fromHere) ? basename(file) : fromHere;
}

export class Report {
  private readonly heat: HeatBins;
  private readonly landings: LandingBins;
  /** If only hits are kept and there is none, the summary has no best rows, and the page shows these. */
  private readonly leaders: Leaders | undefined;

  constructor(
    private readonly sweep: Sweep,
    private readonly scenario: Scenario,
  ) {
    this.heat = new HeatBins(sweep);
    this.landings = new LandingBins(scenario.terrain.origin);
    this.leaders = sweep.selection.options.hits ? sweep.selection.leaders() : undefined;
  }

  add(rows: Float64Array): void {
    this.heat.add(rows);
    this.leaders?.offer(rows);
    const { columns } = this.sweep.selection;
    const [x, z, hit] = ['x', 'z', 'hit'].map((name) => columns.indexOf(name));
    for (let at = 0; at < rows.length; at += columns.width)
      this.landings.add(rows[at + x], rows[at + z], hit >= 0 && rows[at + hit] !== 0);
  }

  html(summary: SweepSummary): Uint8Array {
    const { scenario, heat, landings } = this;
    const { variation, selection } = this.sweep;
    const { file = 'SCENARIO' } = scenario.locate({});
    const fileWord = shellWord(sharablePath(file));
    const firstScene = sweepOf(scenario).scenes.of(variation.scenarioOf(variation.valuesOf(0)));
    const { name = '', box } = firstScene.sensors.find((sensor) => sensor.name === variation.data.sweep.target) ?? {};
    const inBlocks = (corner: Vector) => vectorToBlocks(corner, scenario.terrain.origin);
    const ticksFlag = summary.ticks === scenario.ticks ? '' : ` --ticks ${summary.ticks}`;
    const leading = this.leaders?.ranked().slice(0, SUMMARY_ROWS) ?? [];
    const best =
      summary.best.length > 0 ? summary.best : leading.flatMap((row) => [...selection.columns.objectsOf(row)]);
    const data: ReportData = {
      name: basename(file),
      summary,
      axes: heat.axes,
      outcomes: heat.outcomes.map(({ name, isShare, offset }) => ({ name, isShare, offset })),
      means: packed(heat.means()),
      landings: landings.landings(),
      start: vectorToBlocks(vectorIn(firstScene.groups[variation.watch].body, POSITION)),
      target: box ? { name, min: inBlocks(box.low), max: inBlocks(box.high) } : null,
      rankedBy: rankedBy(selection.options),
      best: best.map((row) => ({
        row,
        run: `npx tickfall run ${fileWord} --row ${row.run}${ticksFlag} --trace row-${row.run}.csv`,
        view: `npx tickfall view ${fileWord} --row ${row.run}${ticksFlag}`,
      })),
    };
    return reportHtml('sweep', data);
  }
}
