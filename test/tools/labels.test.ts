import { expect, test } from 'vitest';
import { abridged, formatWithin, percentOf } from '../../src/tools/page-kit/axis-labels.ts';

test('a report rounds no share to none or all, and no number to 0', () => {
  const shares = [0, 1e-7, 17 / 4100, 1 / 3, 4099 / 4100, 1];
  expect(shares.map(percentOf)).toEqual(['0%', '0.00001%', '0.41%', '33.3%', '99.976%', '100%']);
  expect([0, 0.1 + 0.2 - 0.3, -0.00314, 12.34].map(formatWithin(100))).toEqual(['0', '0', '-0.0031', '12']);
});

test('long labels that differ at their ends stay different', () => {
  expect(['polished_blackstone_brick_slab', 'polished_blackstone_brick_wall'].map(abridged)).toEqual([
    'polished_b…_brick_slab',
    'polished_b…_brick_wall',
  ]);
});
