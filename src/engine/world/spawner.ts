// Spawns entities one at a time. A server's spawns mostly differ only in their launches and tags, so the body of the last
// spawn of each preset is kept as a template.

import { Report } from '../../../assembly/abi/entity.js';
import type { Preset } from '../../analytic/presets.js';
import { MappingTest, testsOf } from '../../core/quick-check.js';
import { withLists } from '../../core/vector-like.js';
import { type Body, bodyOf, LAUNCH_FIELDS, presetOf, setLaunch } from '../entities/body.js';
import { reachOfRule } from '../entities/codes.js';
import { COLUMN_INDEX } from '../entities/columns.js';
import { type SpawnFields, type SpawnFieldsLike, spawnSchema, VECTOR_FIELDS } from '../entities/fields.js';
import { isInRange } from '../voxels/terrain.js';
import { admit, arrivalOf, checkSpawnFields } from './spawning.js';
import type { WorldState } from './state.js';

interface Template {
  /** Passes a spawn whose fixed fields equal the template's, and whose open fields are valid. */
  readonly test: MappingTest;
  readonly game: string;
  readonly reach: number;
  readonly preset: Preset;
  readonly body: Body;
  /** The body's values, in the order of the columns. Each spawn writes its open fields over the last one's. */
  readonly row: Int32Array;
}

const OPEN_FIELDS: ReadonlySet<string> = new Set([...LAUNCH_FIELDS, 'tag', 'ignore']);

const OPEN_TESTS = [...testsOf(spawnSchema)].filter(([name]) => OPEN_FIELDS.has(name));

export class Spawner {
  private readonly templates = new Map<string | undefined, Template>();

  constructor(private readonly world: WorldState) {}

  /** Returns the new entity's handle. */
  spawn(anyForm: SpawnFieldsLike): number {
    const { world } = this;
    // A template passes only fields whose vectors are lists.
    const given = anyForm as SpawnFields;
    const template = this.templates.get(given?.preset);
    if (
      template?.game === world.game &&
      template.test.passes(given) &&
      isInRange(given.position, world.terrain.origin, template.reach)
    )
      return this.spawnLike(template, given);
    const listed = withLists(given, VECTOR_FIELDS);
    if (!Object.is(listed, given)) return this.spawn(listed as SpawnFieldsLike);
    const fields = checkSpawnFields(given);
    const arrival = arrivalOf(world, fields);
    this.keepTemplate(fields);
    return admit(world, arrival);
  }

  private spawnLike({ body, preset, row }: Template, fields: SpawnFields): number {
    const { simulation, population } = this.world;
    setLaunch(body, fields, preset);
    const ignored = fields.ignore === undefined ? undefined : simulation.sensors.named(fields.ignore, 'ignore').key;
    simulation.adaptRow(row, body);
    row[COLUMN_INDEX.velocityX] = body.velocityX;
    row[COLUMN_INDEX.velocityY] = body.velocityY;
    row[COLUMN_INDEX.velocityZ] = body.velocityZ;
    row[COLUMN_INDEX.tag] = fields.tag ?? 0;
    row[COLUMN_INDEX.ignoredLow] = ignored?.[0] ?? 0;
    row[COLUMN_INDEX.ignoredHigh] = ignored?.[1] ?? 0;
    return population.addRow(row);
  }

  private keepTemplate(fields: SpawnFields): void {
    const { game } = this.world;
    const preset = presetOf(fields, game);
    const fixed = Object.entries(fields).filter(([name]) => !OPEN_FIELDS.has(name));
    // Thrust follows the launch, and a field that is an object could be changed behind the template's back.
    if (preset.thrust || fixed.some(([, value]) => typeof value === 'object')) return;
    const body = bodyOf(fields, game);
    body.reports |= Report.Events;
    const row = Int32Array.from(Object.values(body));
    const tests = new Map(OPEN_TESTS);
    for (const [name, value] of fixed) tests.set(name, (given) => given === value);
    const required = fixed.filter(([, value]) => value !== undefined).map(([name]) => name);
    this.templates.set(fields.preset, {
      test: new MappingTest(tests, ['position', ...required]),
      game,
      reach: reachOfRule(body.contact),
      preset,
      body,
      row,
    });
  }
}
