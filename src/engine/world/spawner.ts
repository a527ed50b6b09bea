// Spawns entities one at a time. A server's spawns mostly differ only in their launches and tags, so the body of the last
// spawn of each preset is kept as a template.

import { Report } from '../../../assembly/abi/entity.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import type { Preset } from '../../analytic/presets.js';
import { type Body, bodyOf, LAUNCH_FIELDS, presetOf, setLaunch } from '../entities/body.js';
import type { SpawnFields } from '../entities/fields.js';
import { isInRange } from '../voxels/terrain.js';
import { admit, arrivalOf, checkSpawnFields } from './spawning.js';
import type { WorldState } from './state.js';

interface Template {
  /** The fields that it was made from, but for those that it leaves open. */
  readonly fields: Readonly<Record<string, unknown>>;
  readonly fieldCount: number;
  readonly game: string;
  readonly preset: Preset;
  readonly body: Body;
  /** The body's values, in the order of the columns. */
  readonly row: Int32Array;
}

const OPEN_FIELDS: ReadonlySet<string> = new Set([...LAUNCH_FIELDS, 'tag', 'ignore']);

function fits(template: Template, fields: Readonly<Record<string, unknown>>): boolean {
  let count = 0;
  for (const name in fields) {
    if (OPEN_FIELDS.has(name)) continue;
    if (fields[name] !== template.fields[name] || typeof fields[name] === 'object' || fields[name] === undefined)
      return false;
    count++;
  }
  return count === template.fieldCount;
}

export class Spawner {
  private readonly templates = new Map<string | undefined, Template>();

  constructor(private readonly world: WorldState) {}

  /** Returns the new entity's handle. */
  spawn(given: SpawnFields): number {
    const { world } = this;
    const fields = checkSpawnFields(given);
    const template = this.templates.get(fields.preset);
    if (template?.game === world.game && fits(template, fields) && isInRange(fields.position, world.terrain.origin))
      return this.spawnLike(template, fields);
    const arrival = arrivalOf(world, fields);
    this.keepTemplate(fields);
    return admit(world, arrival);
  }

  private spawnLike({ body, preset, row }: Template, fields: SpawnFields): number {
    const { simulation, population, terrain } = this.world;
    setLaunch(body, fields, preset);
    const ignored = fields.ignore === undefined ? undefined : simulation.sensors.named(fields.ignore, 'ignore').key;
    const slot = population.makeRoomFor(Number(body.layers !== 0));
    simulation.writeRow(slot, row);
    const { columns } = simulation.store;
    const { origin } = terrain;
    columns.x[slot] = body.x - origin[0] * UNITS_PER_BLOCK;
    columns.y[slot] = body.y - origin[1] * UNITS_PER_BLOCK;
    columns.z[slot] = body.z - origin[2] * UNITS_PER_BLOCK;
    columns.velocityX[slot] = body.velocityX;
    columns.velocityY[slot] = body.velocityY;
    columns.velocityZ[slot] = body.velocityZ;
    columns.expiryTick[slot] = simulation.storedValue('expiryTick', body.expiryTick);
    columns.birthTick[slot] = simulation.storedValue('birthTick', body.birthTick);
    columns.tag[slot] = fields.tag ?? 0;
    columns.ignoredLow[slot] = ignored?.[0] ?? 0;
    columns.ignoredHigh[slot] = ignored?.[1] ?? 0;
    return population.admitOne(slot);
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
    this.templates.set(fields.preset, {
      fields: Object.fromEntries(fixed),
      fieldCount: fixed.length,
      game,
      preset,
      body,
      row,
    });
  }
}
