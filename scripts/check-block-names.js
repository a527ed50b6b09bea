// Gives a live world every block state of every version in minecraft-data, under that version's `game`, and compares
// the shapes. Build first, and install the package as generate-block-tables.js says:
//
//     node scripts/check-block-names.js SOME_FOLDER/node_modules/minecraft-data
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBlockName, parseBlockName } from '../dist/src/engine/voxels/block-name.js';
import { overridesOfGame } from '../dist/src/engine/voxels/overrides.js';
import { Palette } from '../dist/src/engine/voxels/palette.js';

const data = (folder, name) =>
  JSON.parse(readFileSync(join(process.argv[2], 'minecraft-data/data', folder, `${name}.json`), 'utf8'));
const legacy = data('pc/common', 'legacy').blocks;

/** States whose shapes are not compared. */
const EXCUSED = [
  // Before 1.13 the data value of a door's upper half does not say how it faces.
  /^1\.([89]|1[012])\b.* \w+_door\[.*half=upper/,
  // The package has the shapes of 1.16.2 for these, which had more states.
  /^1\.16(\.1)? (chain|lantern|soul_lantern)\[/,
  // A seedling has no upper half in a world.
  / pitcher_crop\[age=0,half=upper\]/,
];

/** In the game's order. Before 1.13 the package has data values, and the properties that they have had since. */
function statesOf({ id, states }) {
  // A data value holds neither the corner of stairs nor the hinge of a lower half, so the package's are dropped.
  const stateOf = (text) => text && parseBlockName(text.replace(/shape=outer_right,|hinge=right,/, '')).properties;
  if (!states) return Array.from({ length: 16 }, (_, value) => stateOf(legacy[`${id}:${value}`]));
  const valuesOf = ({ type, values, num_values }) =>
    values ?? (type === 'bool' ? [true, false] : Array.from({ length: num_values }, (_, value) => value));
  const withEach = (all, state) => all.flatMap((each) => valuesOf(state).map((v) => ({ ...each, [state.name]: v })));
  return states.reduce(withEach, [{}]);
}

/** Whether two lists of boxes fill the same space. */
function fillAlike(a, b) {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => [...new Set([...a, ...b].flatMap((box) => [box[axis], box[axis + 3]]))]);
  const holds = (boxes, point) => boxes.some((box) => point.every((at, axis) => box[axis] <= at && at < box[axis + 3]));
  return xs.every((x) => ys.every((y) => zs.every((z) => holds(a, [x, y, z]) === holds(b, [x, y, z]))));
}

const counts = { versions: 0, states: 0, excused: 0, faults: 0 };
for (const [game, paths] of Object.entries(data('', 'dataPaths').pc)) {
  if (!/^[\d.]+$/.test(game) || game === '1.7') continue;
  counts.versions++;
  const collisions = data(paths.blockCollisionShapes, 'blockCollisionShapes');
  const palette = new Palette(overridesOfGame(undefined, game), game);
  for (const block of data(paths.blocks, 'blocks')) {
    for (const [index, state] of statesOf(block).entries()) {
      if (!state) continue;
      const name = formatBlockName({ kind: block.name, properties: state });
      counts.states++;
      try {
        const { boxes } = palette.materials[palette.indexOfName(name)];
        const shape = collisions.shapes[collisions.blocks[block.name]?.[index] ?? collisions.blocks[block.name]];
        const expected = shape?.map((box) => box.map((edge) => Math.round(edge * 1e5)));
        if (!expected || EXCUSED.some((pattern) => pattern.test(`${game} ${name}`))) counts.excused++;
        else if (!fillAlike(boxes, expected)) throw new Error('The shape differs.');
      } catch (error) {
        counts.faults++;
        console.log(`${game} ${name}: ${error.message}`);
      }
    }
  }
}
console.log(counts);
process.exitCode = Math.sign(counts.faults);
