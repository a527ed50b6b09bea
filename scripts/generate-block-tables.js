// Writes the tables of block shapes and old block names from minecraft-data, which is too large to depend on:
//
//     npm install --prefix SOME_FOLDER minecraft-data
//     node scripts/generate-block-tables.js SOME_FOLDER/node_modules/minecraft-data
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { likenesses, NEWER_GAME, NOVEL_BLOCKS } from './newer-blocks.js';

const [packageFolder] = process.argv.slice(2);
if (!packageFolder)
  throw new Error("Give the folder of the minecraft-data package; this script's first lines say how.");

const readJson = (...path) => JSON.parse(readFileSync(join(packageFolder, ...path), 'utf8'));
const data = (folder, name) => readJson('minecraft-data/data', folder, `${name}.json`);
const paths = data('', 'dataPaths');
const [, newest] = Object.entries(paths.pc).findLast(([name, { blocks }]) => blocks && /^[\d.]+$/.test(name));

/** Numbers things as they first appear, equal things alike. */
class Catalogue {
  items = [];
  #numbers = new Map();

  numberOf(item) {
    const key = JSON.stringify(item);
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.items.push(item) - 1);
    return this.#numbers.get(key);
  }
}

/** Those `keys` of the rows' `given` without which two rows of different `result` would look alike. */
function decidingKeys(keys, rows) {
  let kept = keys;
  for (const key of keys) {
    const others = kept.filter((other) => other !== key);
    const results = new Map();
    const agrees = ({ given, result }) => {
      const values = others.map((other) => given[other]).join();
      return (results.get(values) ?? results.set(values, result).get(values)) === result;
    };
    if (rows.every(agrees)) kept = others;
  }
  return kept;
}

/** A block's states in the game's order, in which the last property changes fastest. */
function statesOf(properties) {
  const withEach = (states, [name, values]) =>
    states.flatMap((state) => values.map((value) => ({ ...state, [name]: value })));
  return Object.entries(properties).reduce(withEach, [{}]);
}

function inThirtySeconds(edge) {
  if (!Number.isInteger(edge * 32)) throw new Error(`A shape has the edge ${edge}, which is off the grid.`);
  return edge * 32;
}

/** Every block, with its properties, their defaults, and a function from a state and its index to its boxes. */
function allBlocks() {
  const collisions = data(newest.blockCollisionShapes, 'blockCollisionShapes');
  const byName = new Map();
  for (const { name, states, defaultState, minStateId } of data(newest.blocks, 'blocks')) {
    const properties = Object.fromEntries(states.map((state) => [state.name, state.values ?? ['true', 'false']]));
    const boxesOf = (_, index) => collisions.shapes[collisions.blocks[name][index] ?? collisions.blocks[name]];
    byName.set(name, { name, properties, defaults: statesOf(properties)[defaultState - minStateId], boxesOf });
  }
  const alike = likenesses([...byName.keys()]).map(([name, older]) => ({ ...byName.get(older), name }));
  return [...byName.values(), ...[...alike, ...NOVEL_BLOCKS].filter(({ name }) => !byName.has(name))];
}

function blockTable() {
  const [shapes, families] = [new Catalogue(), new Catalogue()];
  const kinds = [];
  const add = (name, family) => {
    kinds[families.numberOf(family)] ??= [];
    kinds[families.numberOf(family)].push(name);
  };
  for (const { name, properties, defaults, boxesOf } of allBlocks()) {
    const rows = statesOf(properties).map((given, index) => {
      const boxes = boxesOf(given, index);
      return { given, result: shapes.numberOf(boxes.map((box) => box.map(inThirtySeconds))) };
    });
    const shapeBy = decidingKeys(Object.keys(properties), rows);
    const shapeOf = (state) => rows.find(({ given }) => shapeBy.every((key) => given[key] === state[key])).result;
    const shapeStates = statesOf(Object.fromEntries(shapeBy.map((key) => [key, properties[key]])));
    add(name, {
      properties,
      defaults,
      shapeBy,
      shapes: shapeStates.map(shapeOf),
    });
  }
  // Blocks in Bedrock Edition, where Java Edition has entities.
  for (const name of ['item_frame', 'glow_item_frame'])
    add(name, { properties: {}, defaults: {}, shapeBy: [], shapes: [shapes.numberOf([])] });
  return {
    game: NEWER_GAME,
    shapes: shapes.items,
    families: families.items.map((family, index) => ({ kinds: kinds[index], ...family })),
  };
}

const blocks = blockTable();
const familyOf = new Map(blocks.families.flatMap((family) => family.kinds.map((kind) => [kind, family])));

function parse(text) {
  const [, kind, list = ''] = /^(?:minecraft:)?([^[]+)(?:\[(.*)\])?$/.exec(text);
  return {
    kind,
    properties: Object.fromEntries(
      list
        .split(',')
        .filter(Boolean)
        .map((pair) => pair.split('=')),
    ),
  };
}

/** The properties that change what a block does to an entity, and not its shape. */
const FLUID_PROPERTIES = { water: ['level'], lava: ['level'], bubble_column: ['drag'] };

/** Only the properties that the physics depends on, as `[a=1,b=2]`. A kind that has since been renamed keeps all. */
function physicalProperties({ kind, properties }) {
  // maps/neighbour-rules.ts needs to know a door's half, which its shape does not depend on.
  const keys = [
    ...(familyOf.get(kind)?.shapeBy ?? Object.keys(properties).filter((key) => key !== 'waterlogged')),
    ...(kind.endsWith('_door') ? ['half'] : []),
    ...(FLUID_PROPERTIES[kind] ?? []),
  ];
  const pairs = keys.filter((key) => key in properties).map((key) => `${key}=${properties[key]}`);
  return pairs.length === 0 ? '' : `[${pairs.join()}]`;
}

function legacyTable() {
  const states = [];
  for (const [key, text] of Object.entries(data('pc/common', 'legacy').blocks)) {
    const [id, meta] = key.split(':').map(Number);
    states[id] ??= [];
    // The source has the names of 1.13, whose stone slab is today's smooth one.
    const block = parse(text.replace(':stone_slab', ':smooth_stone_slab'));
    states[id][meta] = block.kind + physicalProperties(block);
  }
  const firstOf = (metas) => metas.find(Boolean);
  return {
    ids: Object.fromEntries(data(paths.pc['1.12'].blocks, 'blocks').map(({ name, id }) => [name, id])),
    // A data value that is left out is like the first.
    states: states.map((metas) =>
      Object.fromEntries(
        metas.flatMap((state, meta) =>
          meta === metas.findIndex(Boolean) || state !== firstOf(metas) ? [[meta, state]] : [],
        ),
      ),
    ),
  };
}

function bedrockTable() {
  const rowsByName = new Map();
  for (const folder of new Set(Object.values(paths.bedrock).flatMap(({ blocksB2J }) => blocksB2J ?? []))) {
    for (const [bedrock, java] of Object.entries(data(folder, 'blocksB2J'))) {
      const { kind: name, properties: given } = parse(bedrock);
      // A name's states have changed their keys over the versions. For each set of keys, the newest word counts.
      const byKeys = rowsByName.get(name) ?? rowsByName.set(name, new Map()).get(name);
      const rows =
        byKeys.get(Object.keys(given).join()) ??
        byKeys.set(Object.keys(given).join(), new Map()).get(Object.keys(given).join());
      rows.set(bedrock, { given, java: parse(java) });
    }
  }
  const rules = new Catalogue();
  const variantOf = (rows) => {
    const { kind } = rows[0].java;
    const results = rows.map(({ given, java }) => ({
      given,
      result: (java.kind === kind ? '' : java.kind) + physicalProperties(java),
    }));
    const by = decidingKeys(Object.keys(rows[0].given), results);
    const states = results.map(({ given, result }) => [by.map((key) => given[key]).join(), result]);
    return [kind, rules.numberOf({ by, states: Object.fromEntries(states.sort()) })];
  };
  const names = [...rowsByName].map(([name, byKeys]) => {
    const variants = new Catalogue();
    for (const rows of [...byKeys.values()].reverse()) variants.numberOf(variantOf([...rows.values()]));
    return [name.toLowerCase(), variants.items];
  });
  return { names: Object.fromEntries(names), rules: rules.items };
}

function write(file, name, table) {
  const credit = `minecraft-data ${readJson('package.json').version} by PrismarineJS, under the MIT licence`;
  writeFileSync(
    file,
    `// Written by scripts/generate-block-tables.js from ${credit}.\nexport const ${name}: string = '${JSON.stringify(table)}';\n`,
  );
}

write('src/engine/voxels/block-table.generated.ts', 'BLOCK_TABLE_JSON', blocks);
write('src/formats/maps/legacy-table.generated.ts', 'LEGACY_TABLE_JSON', legacyTable());
write('src/formats/maps/bedrock-table.generated.ts', 'BEDROCK_TABLE_JSON', bedrockTable());
