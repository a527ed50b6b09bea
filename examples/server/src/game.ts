// The rules, which the server and every client run alike. All of the game's state is in the world: a player is a
// sensor, and a ball's tag is its thrower. So rolling the world back rolls the game back.
import { createWorld, type SensorFields, type Vector, type World } from 'tickfall';

export const TICK_MS = 50;

/** The game is seen from the side, and is one block deep. */
export const COURT = { width: 32, height: 16 };
export const BALL_SIZE = 0.5;
export const MAX_THROW_SPEED = 1.6;

const PLAYER = { width: 0.8, height: 1.8, stride: 0.3, handHeight: 1.4 };
const BALL_LIFETIME_TICKS = 400;
const DEPTH = 0.5;

/** What a client may ask for. */
export type Action =
  | { readonly type: 'walk'; readonly direction: number }
  | { readonly type: 'throw'; readonly x: number; readonly y: number }
  | { readonly type: 'build'; readonly x: number; readonly y: number }
  | { readonly type: 'blast'; readonly x: number; readonly y: number };

export interface Input {
  readonly player: number;
  /** Counts a player's inputs. */
  readonly sequence: number;
  /** It takes effect just before this tick. */
  readonly tick: number;
  readonly action: Action | { readonly type: 'join' } | { readonly type: 'leave' };
}

/** What the server says after each tick. */
export interface Frame {
  readonly tick: number;
  readonly inputs: readonly Input[];
  readonly hash: string;
}

export function nameOf(player: number): string {
  return `player ${player}`;
}

export function playerOf(sensor: string): number {
  return Number(sensor.split(' ')[1]);
}

export async function createCourt(): Promise<World> {
  const world = await createWorld({ ground: 0 });
  world.fill([-1, 0, -1], [COURT.width, COURT.height, 1], 'stone');
  world.fill([0, 0, 0], [COURT.width - 1, COURT.height - 1, 0], 'air');
  world.fill([13, 5, 0], [18, 5, 0], 'slime_block');
  world.fill([4, 8, 0], [7, 8, 0], 'stone');
  world.fill([24, 8, 0], [27, 8, 0], 'stone');
  return world;
}

const within = (value: number, least: number, greatest: number) => Math.max(least, Math.min(value, greatest));

function bodyAt(wantedX: number): [min: Vector, max: Vector] {
  const x = within(wantedX, 0, COURT.width - PLAYER.width);
  return [
    [x, 0, 0],
    [x + PLAYER.width, PLAYER.height, 1],
  ];
}

export function handOf({ min }: SensorFields): Vector {
  return [min[0] + PLAYER.width / 2, PLAYER.handHeight, DEPTH];
}

function act(world: World, body: SensorFields, action: Action): void {
  if (action.type === 'walk') {
    world.moveSensor(body.name, ...bodyAt(body.min[0] + Math.sign(action.direction) * PLAYER.stride));
  } else if (action.type === 'throw') {
    const limited = (speed: number) => within(speed, -MAX_THROW_SPEED, MAX_THROW_SPEED);
    world.spawn({
      position: handOf(body),
      velocity: [limited(action.x), limited(action.y), 0],
      size: BALL_SIZE,
      collideEntities: true,
      lifetime: BALL_LIFETIME_TICKS,
      ignore: body.name,
      tag: playerOf(body.name),
    });
  } else {
    const [x, y] = [within(action.x, 0, COURT.width - 0.5), within(action.y, 0, COURT.height - 0.5)];
    const block: Vector = [Math.floor(x), Math.floor(y), 0];
    if (action.type === 'blast') world.applyRadialImpulse({ position: [x, y, DEPTH], radius: 6, strength: 1.2 });
    else world.setBlock(block, world.getBlock(block) === 'air' ? 'oak_planks' : 'air');
  }
}

/** `world.hash()` covers the balls alone, so a checksum (FNV-1a) of the players and the blocks follows it. */
export function hashOf(world: World): string {
  const players = world.sensors.map(({ name, min }) => `${name} at ${min}`);
  const blocks = Array.from({ length: COURT.width * COURT.height }, (_, index) =>
    world.getBlock([index % COURT.width, Math.floor(index / COURT.width), 0]),
  );
  const bytes = new TextEncoder().encode(`${players} ${blocks}`);
  const checksum = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  return `${world.hash()}-${checksum.toString(16).padStart(8, '0')}`;
}

/** Runs one tick. The same inputs in the same order give the same world everywhere. */
export function play(world: World, inputs: readonly Input[]): void {
  for (const { player, action } of inputs) {
    const name = nameOf(player);
    const body = world.sensors.find((sensor) => sensor.name === name);
    if (action.type === 'join') {
      const [min, max] = bodyAt(3 + ((player * 11) % (COURT.width - 6)));
      world.addSensor({ name, min, max, onEnter: 'remove' });
    } else if (action.type === 'leave') {
      world.removeSensor(name);
    } else if (body) {
      act(world, body, action);
    }
  }
  world.step();
}
