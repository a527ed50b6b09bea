// Seeded random numbers for a search. They use only arithmetic that IEEE 754 fixes to the bit, so that a search takes the
// same course on every machine.

import { randomInteger, randomStream, shuffled } from '../../core/random.js';
import { sensorKey } from '../../engine/entities/sensor-names.js';

const PARTS = 2 ** 30;

export class Dice {
  private readonly stream: number;
  private throws = 0;

  constructor(seed: number) {
    this.stream = randomStream(seed, sensorKey('search')[0]);
  }

  /** Between 0 and 1, and never either. */
  share(): number {
    return (this.below(PARTS) + 0.5) / PARTS;
  }

  below(count: number): number {
    return randomInteger(this.stream, this.throws++, 0, count - 1);
  }

  /** About normal, with the mean 0 and the variance 1. */
  normal(): number {
    return 2 * (this.share() + this.share() + this.share()) - 3;
  }

  /** From 1 down to a half to the power of `halvings`, and as likely in each octave. */
  scale(halvings: number): number {
    return (1 + this.share()) / (2 << this.below(halvings));
  }

  /** A Latin hypercube: along each axis, each of `count` equal strata has one point. */
  points(count: number, dimensions: number): number[][] {
    const orders = Array.from({ length: dimensions }, () => this.below(PARTS));
    return Array.from({ length: count }, (_, index) =>
      orders.map((order) => (shuffled(order, index, count) + this.share()) / count),
    );
  }
}
