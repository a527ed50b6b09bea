import { Command } from 'commander';
import { ORDERS } from '../analytic/flight.js';
import { counted, grouped } from '../core/words.js';
import type { LawCheck } from '../tools/verify/law-check.js';
import { type VerifyResult, verifyLaws } from '../tools/verify/laws.js';
import { decimal, report, table } from './layout.js';

const HEADINGS: Readonly<Record<LawCheck['law'], string>> = {
  flight: 'Free flight, against the closed forms at every tick',
  bounce: 'The bounce law: a drop of 10 blocks, at three gravities',
  billiard: 'The billiard law: a box room, against the triangle wave',
  pair: 'Pairs: seeded lone collisions against the two-body closed form, and a gas',
  game: "The game's rule: seeded launches over random terrain in six versions, against a plain model",
};

const DECIMALS: Readonly<Record<LawCheck['unit'], number>> = { blocks: 4, percent: 4, units: 2, ticks: 2, launches: 0 };

function cellOf({ error, bound, unit, passed }: LawCheck): string {
  const decimals = DECIMALS[unit];
  return `${decimal(error, decimals)}${passed ? ' ≤ ' : ' > '}${decimal(bound, decimals)}${passed ? '' : ' FAILED'}`;
}

/** A row for each subject and quantity, and a column for each order. */
function describeLaw(law: string, checks: readonly LawCheck[]): string[] {
  const rows = new Map<string, string[]>();
  for (const check of checks.filter((each) => each.law === law)) {
    const labels = [check.subject, `${check.quantity} (${check.unit})`];
    const row = rows.get(labels.join()) ?? [...labels, ...ORDERS.map(() => '')];
    row[labels.length + ORDERS.indexOf(check.order)] = cellOf(check);
    rows.set(labels.join(), row);
  }
  return table([['', 'worst error ≤ bound', ...ORDERS], ...rows.values()], 2);
}

function describeLaws({ checked, failures, checks }: VerifyResult): string[] {
  const verdict =
    failures === 0
      ? `All ${counted(checked, 'check')} passed.`
      : `${grouped(failures)} of ${counted(checked, 'check')} FAILED.`;
  const sections = Object.entries(HEADINGS).flatMap(([law, heading]) => [heading, ...describeLaw(law, checks), '']);
  return [...sections, `${verdict} A unit is 0.00001 blocks.`];
}

export function verifyCommand(fail: () => void): Command {
  return new Command('verify')
    .description('check the kernel against every law, for every order and preset')
    .action(async ({ json }: { json?: boolean }) => {
      const result = await verifyLaws();
      report(result, json, describeLaws);
      if (result.failures > 0) fail();
    });
}
