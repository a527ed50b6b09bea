import type { Order } from '../../analytic/flight.js';
import { severity } from '../../analytic/flight-error.js';

/** The worst error that one experiment showed, beside the most that its law allows. */
export interface LawCheck {
  readonly law: 'flight' | 'bounce' | 'billiard' | 'pair' | 'game';
  readonly subject: string;
  readonly order: Order;
  readonly quantity: string;
  readonly unit: 'units' | 'blocks' | 'ticks' | 'percent' | 'launches';
  readonly error: number;
  readonly bound: number;
  readonly passed: boolean;
}

type Measurement = Pick<LawCheck, 'error' | 'bound'>;

/** Keeps, of many measurements, the one that comes nearest to its bound or goes furthest past it. */
export class Worst {
  private worst: Measurement | undefined;

  constructor(private readonly label: Omit<LawCheck, keyof Measurement | 'passed'>) {}

  note(measurement: Measurement): void {
    if (!this.worst || !(severity(measurement) <= severity(this.worst))) this.worst = measurement;
  }

  /** An experiment that measured nothing has failed. */
  get check(): LawCheck {
    const { error, bound } = this.worst ?? { error: Infinity, bound: 0 };
    return { ...this.label, error, bound, passed: error <= bound };
  }
}
