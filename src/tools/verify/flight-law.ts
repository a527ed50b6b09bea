import { ORDERS } from '../../analytic/flight.js';
import { compareDistance, compareVelocity } from '../../analytic/flight-error.js';
import { GAME_VERSIONS } from '../../analytic/game-version.js';
import { getPreset, isGamePreset, type KindName, presetNames } from '../../analytic/presets.js';
import { toUnits } from '../../core/units.js';
import { AXES, type Vector, ZERO } from '../../core/vector.js';
import { motionOf } from '../../engine/entities/motion.js';
import { createWorld } from '../../engine/world/world.js';
import { type LawCheck, Worst } from './law-check.js';

/** As long as a ball can fall within the range. */
const FLIGHT_TICKS = 900;

/** Its length is 2.5, so a fireball's thrust along it is a whole number of units. */
const LAUNCH: Vector = [0.9, 1.2, -2];

/**
 * The game's rule cuts off or clamps the speed of these kinds, which no closed form does. So they fly under the swept rule
 * here, and the game's law covers their own.
 */
const DEPARTING_KINDS: readonly (KindName | undefined)[] = ['living', 'minecart', 'boat'];

async function checkGame(game: string, isNewest: boolean): Promise<LawCheck[]> {
  const world = await createWorld({ game });
  const presets = presetNames(game).filter((name) => isNewest || isGamePreset(name));
  const flyers = presets.flatMap((preset) =>
    ORDERS.map((order) => {
      const contact = DEPARTING_KINDS.includes(getPreset(preset, { game }).kind) ? ('swept' as const) : undefined;
      const fields = { preset, contact, order, position: ZERO, velocity: LAUNCH, lifetime: FLIGHT_TICKS + 1 };
      const { acceleration, drag } = motionOf(fields, getPreset(preset, { game }));
      const label = {
        law: 'flight',
        subject: isGamePreset(preset) ? `${preset} ${game}` : preset,
        order,
        unit: 'units',
      } as const;
      return {
        entity: world.spawn(fields),
        flights: AXES.map((axis) => ({
          order,
          acceleration: toUnits(acceleration[axis]),
          drag: axis === 1 ? drag.vertical : drag.horizontal,
          velocity: toUnits(LAUNCH[axis]),
        })),
        positions: new Worst({ ...label, quantity: 'position' }),
        velocities: new Worst({ ...label, quantity: 'velocity' }),
      };
    }),
  );
  while (world.tick < FLIGHT_TICKS) {
    world.step();
    for (const { entity, flights, positions, velocities } of flyers) {
      const { position, velocity } = world.get(entity);
      for (const axis of AXES) {
        positions.note(compareDistance(flights[axis], world.tick, toUnits(position[axis])));
        velocities.note(compareVelocity(flights[axis], world.tick, toUnits(velocity[axis])));
      }
    }
  }
  world.dispose();
  return flyers.flatMap(({ positions, velocities }) => [positions.check, velocities.check]);
}

/** Every preset of every era, in every order, at every tick of a long flight. */
export async function checkFlightLaw(): Promise<LawCheck[]> {
  const newestFirst = GAME_VERSIONS.toReversed();
  return (await Promise.all(newestFirst.map((game, index) => checkGame(game, index === 0)))).flat();
}
