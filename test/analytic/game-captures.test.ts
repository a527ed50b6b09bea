// Against captures from a running game, which are not ours to ship. TICKFALL_CONTACTS names their file.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { modelOf } from '../support/game-model.ts';

const FILE = process.env.TICKFALL_CONTACTS;

test('the model of the game follows every capture to 1e-9', ({ skip }) => {
  if (!FILE) skip('needs a file of captures in TICKFALL_CONTACTS');
  const captures = JSON.parse(readFileSync(FILE, 'utf8'));
  expect(captures.length).toBeGreaterThan(0);
  for (const { name, game, preset, gameId, position, velocity, fill, samples } of captures) {
    const { spawn, step } = modelOf(fill, game);
    const entity = spawn(preset, { id: gameId, position, velocity });
    for (const [tick, ...state] of samples) {
      step(tick - entity.age);
      const errors = [...entity.position, ...entity.velocity].map((value, index) => Math.abs(value - state[index]));
      expect(Math.max(...errors), `${name} in tick ${tick}`).toBeLessThan(1e-9);
    }
  }
});
