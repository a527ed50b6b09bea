// The client's world runs ahead of the server's, so that the player's own inputs show at once. For each frame it
// goes back to the last tick that the server confirmed, runs the true inputs, and predicts its way forward again.
import type { Checkpoint, World } from 'tickfall';
import { type Action, type Frame, hashOf, type Input, play } from './game.js';

/** The lead is this much longer than the trip to the server and back. */
const SPARE_TICKS = 2;
const MAX_LEAD_TICKS = 30;
/** A lead that is too long shrinks by this much in a tick, so that the world slows down and does not stop. */
const LEAD_DECAY_TICKS = 0.25;
/** The world may run this much further ahead than it needs to before it waits for the server. */
const SLACK_TICKS = 3;

export class Predictor {
  /** The hash of this client's own world at `confirmedTick`. */
  confirmedHash: string;
  /** Frames that showed the prediction to be wrong, and inputs that reached the server after their tick. */
  corrections = 0;
  lateInputs = 0;
  private confirmed: Checkpoint;
  private pending: Input[] = [];
  /** What this client expects the hash of the next frame to be. */
  private predictedHash: string | undefined;
  private sequence = 0;
  private leadTicks = SPARE_TICKS;

  constructor(
    readonly world: World,
    readonly player: number,
  ) {
    this.confirmed = world.checkpoint();
    this.confirmedHash = hashOf(world);
  }

  get confirmedTick(): number {
    return this.confirmed.tick;
  }

  /** Starts again from the server's world. */
  restore(snapshot: Uint8Array): void {
    this.world.restore(snapshot);
    this.confirmed = this.world.checkpoint(this.confirmed);
    this.confirmedHash = hashOf(this.world);
    this.pending = this.pending.filter(({ tick }) => tick > this.confirmedTick);
    this.predictedHash = undefined;
  }

  /** Returns what to send to the server. */
  act(action: Action): Input {
    const input = { player: this.player, sequence: ++this.sequence, tick: this.world.tick + 1, action };
    this.pending.push(input);
    return input;
  }

  /** Takes the answer to a ping that was sent when `confirmedTick` was `sentAtTick`. There is one for each tick. */
  adjustLead(sentAtTick: number): void {
    const neededTicks = Math.min(this.confirmedTick - sentAtTick + SPARE_TICKS, MAX_LEAD_TICKS);
    this.leadTicks = Math.max(neededTicks, this.leadTicks - LEAD_DECAY_TICKS);
  }

  /** To be called 20 times a second. False if it is too far ahead to take a tick. */
  advance(): boolean {
    const wanted = this.confirmedTick + Math.ceil(this.leadTicks);
    if (this.world.tick >= wanted + SLACK_TICKS) return false;
    this.predictTo(Math.max(this.world.tick + 1, wanted));
    return true;
  }

  /** For the frame after `confirmedTick`. False if this world has come to differ from the server's. */
  confirm({ inputs, hash }: Frame): boolean {
    const { world } = this;
    const predictedTick = world.tick;
    world.rollback(this.confirmed);
    play(world, inputs);
    this.confirmed = world.checkpoint(this.confirmed);
    this.confirmedHash = hashOf(world);
    if ((this.predictedHash ?? hash) !== hash) this.corrections++;
    this.predictedHash = undefined;
    for (const input of inputs) if (input.player === this.player) this.acknowledge(input);
    this.predictTo(predictedTick);
    return this.confirmedHash === hash;
  }

  private acknowledge({ sequence, tick }: Input): void {
    const lateTicks = tick - (this.pending.find((input) => input.sequence === sequence)?.tick ?? tick);
    this.pending = this.pending.filter((input) => input.sequence > sequence);
    if (lateTicks > 0) this.lateInputs++;
  }

  private predictTo(tick: number): void {
    const { world } = this;
    while (world.tick < tick) {
      // An input that has missed its tick will count in a later one.
      const isDue = (input: Input) => Math.max(input.tick, this.confirmedTick + 1) === world.tick + 1;
      play(world, this.pending.filter(isDue));
      if (world.tick === this.confirmedTick + 1) this.predictedHash = hashOf(world);
    }
  }
}
