// Gathers a sweep's rows as they stream, and makes one page of them.

import { basename } from 'node:path';
import type { Sweep } from '../../../batch/sweep/plan.js';
import { rankedBy } from '../../../batch/sweep/selection.js';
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

export class Report {
  private readonly heat: HeatBins;
  private readonly landings: LandingBins;

  constructor(
    private readonly sweep: Sweep,
    private readonly scenario: Scenario,
  ) {
    this.heat = new HeatBins(sweep);
    this.landings = new LandingBins(scenario.terrain.origin);
  }

  add(rows: Float64Array): void {
    this.heat.add(rows);
    const { columns } = this.sweep.selection;
    const [x, z, hit] = ['x', 'z', 'hit'].map((name) => columns.indexOf(name));
    for (let at = 0; at < rows.length; at += columns.width)
      this.landings.add(rows[at + x], rows[at + z], hit >= 0 && rows[at + hit] !== 0);
  }

  html(summary: SweepSummary): Uint8Array {
    const { scenario, heat, landings } = this;
    const { variation, selection } = this.sweep;
    const { file = 'SCENARIO' } = scenario.locate({});
    const firstScene = sweepOf(scenario).scenes.of(variation.scenarioOf(variation.valuesOf(0)));
    const { name = '', box } = firstScene.sensors.find((sensor) => sensor.name === variation.data.sweep.target) ?? {};
    const inBlocks = (corner: Vector) => vectorToBlocks(corner, scenario.terrain.origin);
    const ticksFlag = summary.ticks === scenario.ticks ? '' : ` --ticks ${summary.ticks}`;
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
      commands: summary.best.map(({ run }) => ({
        run: `npx tickfall run ${shellWord(file)} --row ${run}${ticksFlag} --trace row-${run}.csv`,
        view: `npx tickfall view ${shellWord(file)} --row ${run}${ticksFlag}`,
      })),
    };
    return reportHtml('sweep', data);
  }
}
