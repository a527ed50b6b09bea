// The function `build`, which places a scenario's blocks in as many ticks as the game's limits ask for.

import { AIR, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { overlapOf } from '../../core/vector.js';
import { counted, quoted } from '../../core/words.js';
import { blockFromText, formatBlockName } from '../../engine/voxels/block-name.js';
import { isKnownKind, withKnownProperties } from '../../engine/voxels/catalogue.js';
import { fillsItsCell, type Material } from '../../engine/voxels/materials.js';
import { spelledFor } from '../../engine/voxels/spelling.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { builtBoxesOf, type Fill, fillsByColumn, OVERWORLD, volumeOf } from './fills.js';
import { comment, type Line, type Script } from './script.js';
import { canExist } from './solidity.js';
import type { Layout } from './versions.js';

/** A fill costs at most four operations, if it is alone in its function, so a step stays under the game's 65,536. */
const STEP_FILLS = 10_000;
/** These keep a tick short, and the chunks that are held loaded few. */
const STEP_BLOCKS = 500_000;
const STEP_COLUMNS = 16;

export interface Build {
  /** The number of `fill` commands. */
  readonly fills: number;
  /** How many ticks it takes where all chunks are loaded. */
  readonly ticks: number;
  readonly warnings: readonly string[];
}

/** The fills of each tick. */
function stepsOf(columns: readonly (readonly Fill[])[]): Fill[][] {
  const steps: Fill[][] = [[]];
  let [blocks, columnCount] = [0, 0];
  for (const fills of columns) {
    columnCount++;
    for (const fill of fills) {
      if (steps[steps.length - 1].length === STEP_FILLS || blocks > STEP_BLOCKS || columnCount > STEP_COLUMNS) {
        steps.push([]);
        [blocks, columnCount] = [0, 1];
      }
      steps[steps.length - 1].push(fill);
      blocks += volumeOf(fill);
    }
  }
  return steps;
}

/** The lowest x and z of each chunk that the fills reach. */
function chunksOf(fills: readonly Fill[]): string[] {
  const cornerOf = (coordinate: number) => Math.floor(coordinate / SECTION_SIDE) * SECTION_SIDE;
  const chunks = new Set<string>();
  for (const { low, high } of fills)
    for (let x = cornerOf(low[0]); x < high[0]; x += SECTION_SIDE)
      for (let z = cornerOf(low[2]); z < high[2]; z += SECTION_SIDE) chunks.add(`${x} ${z}`);
  return [...chunks];
}

function hasNoName({ name }: Material): boolean {
  return name.startsWith('legacy:') || !canExist(blockFromText(name));
}

/** A block that no command can name becomes one that a ball meets in the same way. */
function spellingOf(material: Material, game: string): string {
  if (hasNoName(material)) return `minecraft:${material.isPassable ? 'air' : 'stone'}`;
  const { kind, properties } = spelledFor(withKnownProperties(blockFromText(material.name)), game);
  // Leaves would otherwise decay, unless a log is near.
  const lasting: Record<string, string> = isKnownKind(kind) && kind.endsWith('_leaves') ? { persistent: 'true' } : {};
  return formatBlockName({
    kind: kind.includes(':') ? kind : `minecraft:${kind}`,
    properties: { ...lasting, ...properties },
  });
}

class BuildWriter {
  /** How many of the functions that place blocks have been called and did not run. */
  readonly missing: string;

  constructor(
    private readonly script: Script,
    private readonly materials: readonly Material[],
    private readonly game: string,
  ) {
    this.missing = script.variable('missing');
  }

  /** Waits for its chunks, places its blocks, and lets go of the chunks that it had to load. */
  step(name: string, fills: readonly Fill[]): Line[] {
    const { script } = this;
    const chunks = chunksOf(fills).map((chunk) => ({
      chunk,
      isUnloaded: `unless loaded ${chunk.replace(' ', ' 0 ')}`,
      forced: script.variable(`forced_${chunk.replace(' ', '_')}`),
    }));
    const waits = script.variable('waits');
    return [
      script.set(waits, 0),
      ...chunks.flatMap(({ chunk, isUnloaded, forced }) => [
        script.execute([isUnloaded, `unless score ${forced} matches 1`, `store success score ${forced}`], {
          text: `forceload add ${chunk}`,
        }),
        script.execute([isUnloaded], script.set(waits, 1)),
      ]),
      script.when(waits, 1, this.later(name)),
      script.when(waits, 1, { text: 'return 0' }),
      ...this.place(name, fills),
      ...chunks.flatMap(({ chunk, forced }) => [
        script.when(forced, 1, { text: `forceload remove ${chunk}` }),
        { text: `scoreboard players reset ${forced}` },
      ]),
    ];
  }

  later(name: string): Line {
    return { text: `schedule function ${this.script.id(name)} 1t` };
  }

  ending(): Line[] {
    const { script, missing } = this;
    const say = (what: string) => ({ text: `tellraw @a "${script.id('build')} ${what}."` });
    return [
      script.when(missing, 0, say('has placed all blocks')),
      script.when(missing, '1..', say('is done, but left out the blocks that this game lacks. Its log names them')),
    ];
  }

  /** A function does not load if the game lacks a block that it names, so each block has its own. */
  private place(name: string, fills: readonly Fill[]): Line[] {
    const { script, materials, game, missing } = this;
    const byBlock = new Map<number, Fill[]>();
    for (const fill of fills) byBlock.get(fill.block)?.push(fill) ?? byBlock.set(fill.block, [fill]);
    // Whole blocks come before those that may need their support.
    const turnOf = (block: number) => (block === AIR ? 0 : fillsItsCell(materials[block]) ? 1 : 2);
    const calls = [...byBlock]
      .sort(([a], [b]) => turnOf(a) - turnOf(b))
      .map(([block, boxes]) => {
        const spelling = spellingOf(materials[block], game);
        const lineOf = ({ low, high }: Fill) => ({
          text: `fill ${low.join(' ')} ${high.map((end) => end - 1).join(' ')} ${spelling}`,
        });
        return script.call(`${name}/block_${block}`, () => [...boxes.map(lineOf), ...script.add(missing, -1)]);
      });
    return [...script.add(missing, calls.length), ...calls];
  }
}

function blockWarnings(used: readonly Material[]): string[] {
  const about = (materials: readonly Material[], what: string) => {
    const kinds = [...new Set(materials.map(({ name }) => blockFromText(name).kind))];
    return kinds.length === 0
      ? []
      : [`The terrain has ${counted(kinds.length, 'unknown block')}, such as ${quoted(kinds[0])}. ${what}`];
  };
  const unknown = used.filter(({ name }) => !isKnownKind(blockFromText(name).kind));
  return [
    ...about(
      unknown.filter(hasNoName),
      'No command can name such a block, so the pack builds stone, or air if it is passable.',
    ),
    ...about(
      unknown.filter((material) => !hasNoName(material)),
      'A game that lacks such a block leaves it out.',
    ),
  ];
}

/** Defines `build`. Call this before `load` is written, as it needs an objective. */
export function defineBuild(script: Script, scenario: Scenario, { game }: Layout): Build {
  const { materials } = scenario.terrain;
  const boxes = builtBoxesOf(scenario);
  const steps = stepsOf(
    fillsByColumn(
      scenario,
      boxes.flatMap((box) => overlapOf(box, OVERWORLD) ?? []),
    ),
  );
  const writer = new BuildWriter(script, materials, game);
  const nameOf = (index: number) => `internal/build/step_${index}`;
  const [first] = steps.map((fills, index) =>
    script.call(nameOf(index), () => [
      ...writer.step(nameOf(index), fills),
      ...(index + 1 < steps.length ? [writer.later(nameOf(index + 1))] : writer.ending()),
    ]),
  );
  script.call('build', () => [
    comment('The game runs a scheduled function in the Overworld, so the first step runs there too.'),
    script.set(writer.missing, 0),
    script.execute(['in minecraft:overworld'], first),
  ]);
  const fills = steps.flat();
  const [bottom, top] = [OVERWORLD.low[1], OVERWORLD.high[1]];
  const isCut = boxes.some(({ low, high }) => low[1] < bottom || high[1] > top);
  const warnings = [
    ...(boxes.length === 0 ? [`The scenario has no blocks for ${script.id('build')} to place.`] : []),
    ...(isCut
      ? [`${script.id('build')} leaves out what is beyond the Overworld's heights, ${bottom} to ${top - 1}.`]
      : []),
    ...blockWarnings([...new Set(fills.map(({ block }) => materials[block]))]),
  ];
  return { fills: fills.length, ticks: steps.length, warnings };
}
