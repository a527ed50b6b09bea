import { checked, mapping, text } from '../../core/schema.js';
import { grouped } from '../../core/words.js';
import { gameSchema } from '../../engine/simulation/options.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locatedIfOwn } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { scenarioOfRow } from '../../formats/scenario/sweep/row.js';
import { rowSchema } from '../../formats/scenario/sweep/schema.js';
import { runScenario } from '../run/run.js';
import { FAULT_PREFIX } from '../run/warnings.js';
import { ballsOf } from './balls.js';
import { checkPackPath, writePack } from './output.js';
import { type Pack, packOf } from './pack.js';
import { overridesForPack } from './solidity.js';
import { type Layout, layoutFor } from './versions.js';

/** The default of the game rule for the longest chain of commands. The game drops the rest of a function past it. */
const GAME_OPERATION_LIMIT = 65_536;
const NEAR_LIMIT_SHARE = 0.75;

const NAMESPACE_REMEDY =
  'Use up to 64 of a-z, 0-9, _, - and ., starting with a letter or a digit, and not "minecraft".';

export interface DatapackOptions {
  /** A folder, or a .zip file. */
  readonly out: string;
  /** The version of Java Edition whose layout the pack has. Default: the scenario's. */
  readonly game?: string;
  /** Default: tickfall. */
  readonly namespace?: string;
  /** Exports one row of the scenario's sweep. */
  readonly row?: number;
}

export interface DatapackResult {
  readonly game: string;
  readonly namespace: string;
  readonly entities: number;
  readonly files: number;
  /** The commands of the costliest ball: in free flight, and in a tick in which it bounces on all axes and lands. */
  readonly commandsPerBallTick: { readonly flying: number; readonly most: number };
  /** How many such balls the game's limit allows, if all do their most in one tick. */
  readonly mostBalls: number;
  readonly warnings: readonly string[];
}

const MOST_TRIAL_TICKS = 10_000;

const optionsSchema = mapping({
  out: text('Use the path of a folder, or of a .zip file.'),
  game: gameSchema.optional(),
  namespace: text(NAMESPACE_REMEDY)
    .regex(/^(?!minecraft$)[a-z0-9][a-z0-9_.-]{0,63}$/, { error: NAMESPACE_REMEDY })
    .optional(),
  row: rowSchema.optional(),
});

function warningsOf({ costs, spawnCost }: Pack, { sensors }: Scenario, { limitRule }: Layout): string[] {
  const sumOf = (which: 'usual' | 'worst') => costs.reduce((sum, cost) => sum + cost[which].operations, 0);
  const limit = `the game's limit of ${grouped(GAME_OPERATION_LIMIT)}`;
  const remedy = `Use fewer balls, or raise the game rule ${limitRule}.`;
  const nearLimit = (what: string, operations: number) => {
    const where = operations > GAME_OPERATION_LIMIT ? 'over' : 'near';
    return operations < NEAR_LIMIT_SHARE * GAME_OPERATION_LIMIT
      ? []
      : [`${what} ${grouped(operations)} operations, which is ${where} ${limit}. ${remedy}`];
  };
  return [
    'Terrain is not exported: the balls bounce off the blocks of the world that the pack is in.',
    ...(sensors.some(({ onEnter }) => onEnter !== 'report')
      ? ['Sensors are not exported, so none stops a ball in the game.']
      : []),
    ...nearLimit(`A tick takes ${grouped(sumOf('usual'))} operations in free flight, and up to`, sumOf('worst')),
    ...nearLimit('Spawning takes', spawnCost.operations),
  ];
}

/** What `run` would say of the rule's faults, which the game will show too. */
async function faultsOf(scenario: Scenario): Promise<string[]> {
  const ticks = Math.min(scenario.ticks, MOST_TRIAL_TICKS);
  const { warnings } = await runScenario(scenario, { ticks, verify: 'off' });
  return warnings.filter((warning) => warning.startsWith(FAULT_PREFIX));
}

/** Exports a scenario's entities, under the scoreboard rule, as a datapack for Java Edition. */
export async function exportDatapack(input: ScenarioInput, options: DatapackOptions): Promise<DatapackResult> {
  const { out, namespace = 'tickfall', row } = checked(optionsSchema, options);
  const whole = await scenarioFrom(input);
  const { game = whole.game } = options;
  const layout = layoutFor(game);
  try {
    const scenario = scenarioOfRow(whole, row);
    const { terrain } = scenario;
    const pack = packOf(await ballsOf(scenario), terrain.origin, overridesForPack(scenario), namespace, layout);
    // Writing checks this too, but a bad path should not wait for the trial run, which can be long.
    checkPackPath(out);
    const faults = await faultsOf(scenario);
    writePack(out, pack.files);
    const greatest = (read: (cost: Pack['costs'][number]) => number) => Math.max(...pack.costs.map(read));
    return {
      game,
      namespace,
      entities: scenario.entityCount,
      files: pack.files.size,
      commandsPerBallTick: {
        flying: greatest(({ usual }) => usual.commands),
        most: greatest(({ worst }) => worst.commands),
      },
      mostBalls: Math.floor(GAME_OPERATION_LIMIT / greatest(({ worst }) => worst.operations)),
      warnings: [...scenario.warnings, ...layout.warnings, ...faults, ...warningsOf(pack, scenario, layout)],
    };
  } catch (error) {
    throw locatedIfOwn(error, whole);
  }
}
