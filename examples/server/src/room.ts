// The server decides in which tick each input counts, and tells everyone. Only inputs and a hash go over the wire.
import { type Client, Room } from '@colyseus/core';
import { schema } from '@colyseus/schema';
import type { World } from 'tickfall';
import { type Action, createCourt, type Frame, type Input, nameOf, play, TICK_MS } from './game.js';

/** How far ahead an input may be, and how many of one player's may wait. */
const MAX_LEAD_TICKS = 40;
const MAX_QUEUED_INPUTS = 160;
/** A process that was held up catches up by no more than this, and lets the rest of the time go. */
const MAX_TICKS_AT_ONCE = 10;

/** What need not be predicted goes by Colyseus's own state. */
const Scores = schema({ hits: { map: 'number' } });
export type Scores = InstanceType<typeof Scores>;

const isNumber = (value: unknown): value is number => Number.isFinite(value);

/** Anything may come from a client. */
function actionIn(message: Record<string, unknown>): Action | undefined {
  const { type, x, y, direction } = Object(message.action);
  if (type === 'walk') return isNumber(direction) ? { type, direction } : undefined;
  return ['throw', 'build', 'blast'].includes(type) && isNumber(x) && isNumber(y) ? { type, x, y } : undefined;
}

export class CourtRoom extends Room<Scores> {
  override maxClients = 8;
  private world!: World;
  private queued: Input[] = [];
  private readonly players = new Map<Client, number>();
  private nextPlayer = 1;
  private owedMs = 0;

  override async onCreate(): Promise<void> {
    this.world = await createCourt();
    this.state = new Scores();
    this.onMessage('input', (client, message) => this.receive(client, Object(message)));
    this.onMessage('sync', (client) =>
      client.send('snapshot', { player: this.players.get(client), bytes: this.world.snapshot() }),
    );
    this.onMessage('*', () => {});
    // Timers drift, so the time that has passed decides how many ticks are due.
    this.setSimulationInterval((passedMs) => {
      this.owedMs = Math.min(this.owedMs + passedMs, MAX_TICKS_AT_ONCE * TICK_MS);
      for (; this.owedMs >= TICK_MS; this.owedMs -= TICK_MS) this.runTick();
    }, TICK_MS / 5);
  }

  override onJoin(client: Client): void {
    const player = this.nextPlayer++;
    this.players.set(client, player);
    this.state.hits.set(nameOf(player), 0);
    this.queued.push({ player, sequence: 0, tick: this.world.tick + 1, action: { type: 'join' } });
  }

  override onLeave(client: Client): void {
    const player = this.players.get(client) as number;
    this.players.delete(client);
    this.state.hits.delete(nameOf(player));
    this.queued.push({ player, sequence: 0, tick: this.world.tick + 1, action: { type: 'leave' } });
  }

  override onDispose(): void {
    this.world.dispose();
  }

  private receive(client: Client, message: Record<string, unknown>): void {
    const player = this.players.get(client) as number;
    const [action, { sequence, tick: wanted }] = [actionIn(message), message];
    const own = this.queued.filter((input) => input.player === player);
    if (!action || !isNumber(sequence) || !isNumber(wanted) || own.length >= MAX_QUEUED_INPUTS) return;
    // One that is late counts in the next tick, and none overtakes an earlier one.
    const soonest = Math.max(this.world.tick + 1, own.at(-1)?.tick ?? 0);
    const tick = Math.max(soonest, Math.min(Math.floor(wanted), this.world.tick + MAX_LEAD_TICKS));
    this.queued.push({ player, sequence, tick, action });
  }

  private runTick(): void {
    const { world } = this;
    const tick = world.tick + 1;
    const inputs = this.queued.filter((input) => input.tick === tick);
    this.queued = this.queued.filter((input) => input.tick > tick);
    play(world, inputs);
    for (const { type, tag } of world.events) {
      const hits = this.state.hits.get(nameOf(tag));
      if (type === 'enter' && hits !== undefined) this.state.hits.set(nameOf(tag), hits + 1);
    }
    this.broadcast('frame', { tick, inputs, hash: world.hash() } satisfies Frame);
  }
}
