import { checked, flagSchema, mapping, text } from '../../core/schema.js';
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
import { type Layout, layoutFor } from './versions.js';

/** The default of the game rule for the longest chain of commands. The game drops the rest of a function past it. */
const GAME_OPERATION_LIMIT = 65_536;
const NEAR_LIMIT_SHARE = 0.75;

const NAMESPACE_REMEDY =
  'Use up to 64 of a-z, 0-9, _, - and ., starting with a letter or a digit, and not "minecraft".';

const ITEM_REMEDY = 'Use the id of an item, such as snowball or minecraft:slime_ball.';

export interface DatapackOptions {
  /** A folder, or a .zip file. */
  readonly out: string;
  /** The version of Java Edition whose layout the pack has. Default: the scenario's. */
  readonly game?: string;
  /** Default: tickfall. */
  readonly namespace?: string;
  /** Exports one row of the scenario's sweep. */
  readonly row?: number;
  /** The item that shows a ball. Default: apple. */
  readonly item?: string;
  /** Whether a carrot on a stick throws a ball. Default: true. */
  readonly throw?: boolean;
  /** Adds the function `build`, which places the scenario's blocks. Default: false. */
  readonly terrain?: boolean;
}

export interface DatapackResult {
  readonly game: string;
  readonly namespace: string;
  readonly entities: number;
  readonly files: number;
  /** The function tag that runs when a ball enters each sensor. */
  readonly sensors: readonly { readonly name: string; readonly hook: string }[];
  /**
   * The commands of the costliest ball, away from sensors: in free flight, and in a tick in which it bounces on all axes,
   * lands and, if it collides, meets one other ball.
   */
  readonly commandsPerBallTick: { readonly flying: number; readonly most: number };
  /** How many such balls the game's limit allows, if all do their most in one tick. */
  readonly mostBalls: number;
  /** With `terrain`, the `fill` commands of `build`, and the ticks that it takes where all chunks are loaded. */
  readonly build?: { readonly fills: number; readonly ticks: number };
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
  item: text(ITEM_REMEDY)
    .regex(/^([a-z0-9_.-]+:)?[a-z0-9_./-]+$/, { error: ITEM_REMEDY })
    .optional(),
  throw: flagSchema.optional(),
  terrain: flagSchema.optional(),
});

function warningsOf({ costs, spawnCost, build }: Pack, { limitRule }: Layout): string[] {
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
    ...(build?.warnings ?? [
      'Terrain is not exported: the balls bounce off the blocks of the world that the pack is in.',
    ]),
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
  const {
    out,
    namespace = 'tickfall',
    row,
    item = 'apple',
    throw: canThrow = true,
    terrain: hasTerrain = false,
  } = checked(optionsSchema, options);
  const whole = await scenarioFrom(input);
  const { game = whole.game } = options;
  const layout = layoutFor(game);
  try {
    const scenario = scenarioOfRow(whole, row);
    const settings = { namespace, layout, item: item.includes(':') ? item : `minecraft:${item}`, canThrow, hasTerrain };
    const pack = packOf(scenario, await ballsOf(scenario), settings);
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
      sensors: scenario.sensors.map(({ name }, index) => ({ name, hook: pack.sensorHooks[index] })),
      commandsPerBallTick: {
        flying: greatest(({ usual }) => usual.commands),
        most: greatest(({ worst }) => worst.commands),
      },
      mostBalls: Math.floor(GAME_OPERATION_LIMIT / greatest(({ worst }) => worst.operations)),
      ...(pack.build && { build: { fills: pack.build.fills, ticks: pack.build.ticks } }),
      warnings: [...scenario.warnings, ...layout.warnings, ...faults, ...warningsOf(pack, layout)],
    };
  } catch (error) {
    throw locatedIfOwn(error, whole);
  }
}
