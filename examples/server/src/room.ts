// The server decides in which tick each input counts, and tells everyone. Only inputs and a hash go over the wire.
import { type Client, Room, ServerError } from '@colyseus/core';
import { schema } from '@colyseus/schema';
import type { World } from 'tickfall';
import { type Action, createCourt, type Frame, hashOf, type Input, nameOf, play, TICK_MS } from './game.js';

const MAX_PLAYERS = 8;
/** Codes from 4000 are for applications. Colyseus has a few of them. */
const FULL_CODE = 4100;
/** How far ahead an input may be, and how many of one player's may wait. */
const MAX_LEAD_TICKS = 40;
const MAX_QUEUED_INPUTS = 160;
/** A process that was held up catches up by no more than this, and lets the rest of the time go. */
const MAX_TICKS_AT_ONCE = 10;

/** What need not be predicted goes by Colyseus's own state. A score stays when its player leaves. */
const Scores = schema({ hits: { map: 'number' } });
export type Scores = InstanceType<typeof Scores>;

const isNumber = (value: unknown): value is number => Number.isFinite(value);

/** Anything may come from a client. */
function actionIn(message: Record<string, unknown>): Action | undefined {
  const { type, x, y, direction } = Object(message.action);
  if (type === 'walk') return isNumber(direction) ? { type, direction } : undefined;
  return ['throw', 'build', 'blast'].includes(type) && isNumber(x) && isNumber(y) ? { type, x, y } : undefined;
}

/** There is one room. It does not set `maxClients`, because Colyseus would then open a second for the next player. */
export class CourtRoom extends Room<Scores> {
  /** The court and the scores outlast the last player, who may only be reloading. */
  override autoDispose = false;
  private world!: World;
  private queued: Input[] = [];
  private readonly present = new Map<Client, number>();
  /** Everyone who has played, by the secret with which they can come back. */
  private readonly bySecret = new Map<unknown, number>();
  private owedMs = 0;

  override async onCreate(): Promise<void> {
    this.world = await createCourt();
    this.state = new Scores();
    this.onMessage('input', (client, message) => this.receive(client, Object(message)));
    this.onMessage('sync', (client) =>
      client.send('snapshot', { player: this.present.get(client), bytes: this.world.snapshot() }),
    );
    this.onMessage('ping', (client, tick) => client.send('pong', tick));
    this.onMessage('*', () => {});
    // Timers drift, so the time that has passed decides how many ticks are due.
    this.setSimulationInterval((passedMs) => {
      this.owedMs = Math.min(this.owedMs + passedMs, MAX_TICKS_AT_ONCE * TICK_MS);
      for (; this.owedMs >= TICK_MS; this.owedMs -= TICK_MS) this.runTick();
    }, TICK_MS / 5);
  }

  override onJoin(client: Client, options: unknown): void {
    const { secret = client.sessionId } = Object(options);
    const player = this.bySecret.get(secret) ?? this.bySecret.size + 1;
    // After a reload, the server may not yet have noticed that the old connection is dead.
    for (const [former, each] of this.present) {
      if (each !== player) continue;
      this.onLeave(former);
      former.leave();
    }
    if (this.present.size >= MAX_PLAYERS)
      throw new ServerError(FULL_CODE, `the court is full, with ${MAX_PLAYERS} players`);
    this.bySecret.set(secret, player);
    this.present.set(client, player);
    if (!this.state.hits.has(nameOf(player))) this.state.hits.set(nameOf(player), 0);
    this.queued.push({ player, sequence: 0, tick: this.world.tick + 1, action: { type: 'join' } });
  }

  override onLeave(client: Client): void {
    const player = this.present.get(client);
    if (player === undefined) return;
    this.present.delete(client);
    // Its later inputs must not count once it has come back.
    const tick = this.world.tick + 1;
    this.queued = this.queued.filter((input) => input.player !== player || input.tick === tick);
    this.queued.push({ player, sequence: 0, tick, action: { type: 'leave' } });
  }

  override onDispose(): void {
    this.world.dispose();
  }

  private receive(client: Client, message: Record<string, unknown>): void {
    const player = this.present.get(client);
    if (player === undefined) return;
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
    this.broadcast('frame', { tick, inputs, hash: hashOf(world) } satisfies Frame);
  }
}
