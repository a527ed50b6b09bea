import { Connection } from './connection.js';
import { colourOf, draw } from './drawing.js';
import { COURT, handOf, MAX_THROW_SPEED, nameOf, playerOf, TICK_MS } from './game.js';

/** A throw has its full speed when the pointer is this many blocks from the hand. */
const FULL_THROW_BLOCKS = 14;
const WALK_KEYS: Readonly<Record<string, number>> = { KeyA: -1, ArrowLeft: -1, KeyD: 1, ArrowRight: 1 };

const element = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const canvas = element<HTMLCanvasElement>('court');
const delay = element<HTMLInputElement>('delay');

const connection = await Connection.open(location.origin);
const { predictor } = connection;
const { world, player } = predictor;
const heldKeys = new Set<string>();
let tickedAtMs = 0;

canvas.addEventListener('contextmenu', (event) => event.preventDefault());
canvas.addEventListener('pointerdown', ({ offsetX, offsetY, button, shiftKey }) => {
  const x = (offsetX / canvas.clientWidth) * COURT.width;
  const y = (1 - offsetY / canvas.clientHeight) * COURT.height;
  const body = world.sensors.find(({ name }) => name === nameOf(player));
  if (button === 2 || shiftKey) return connection.act({ type: shiftKey ? 'build' : 'blast', x, y });
  if (!body) return;
  const [handX, handY] = handOf(body);
  const scale = MAX_THROW_SPEED / Math.max(FULL_THROW_BLOCKS, Math.hypot(x - handX, y - handY));
  connection.act({ type: 'throw', x: (x - handX) * scale, y: (y - handY) * scale });
});
addEventListener('keydown', ({ code }) => heldKeys.add(code));
addEventListener('keyup', ({ code }) => heldKeys.delete(code));
addEventListener('blur', () => heldKeys.clear());

function showStatus(): void {
  const { confirmedTick, confirmedHash, corrections } = predictor;
  const agreement = confirmedHash === connection.serverHash ? 'equals' : 'differs from';
  element('status').textContent = connection.isOpen
    ? `Tick ${confirmedTick}: hash ${confirmedHash} ${agreement} the server's. Balls: ${world.entities.length}. ` +
      `Ticks ahead: ${world.tick - confirmedTick}. Corrections: ${corrections}. Desyncs: ${connection.desyncs}.`
    : 'The server has gone. Start it again, and reload.';
  const scores = [...(connection.room.state.hits ?? [])].map(([name, hits]) => {
    const item = document.createElement('li');
    item.textContent = `${name}${playerOf(name) === player ? ' (you)' : ''}: ${hits}`;
    item.style.color = colourOf(playerOf(name));
    return item;
  });
  element('scores').replaceChildren(...scores);
  element('delay-value').textContent = `${delay.value} ms`;
}

setInterval(() => {
  connection.delayMs = delay.valueAsNumber;
  if (predictor.advance()) {
    tickedAtMs = performance.now();
    const direction = [...heldKeys].reduce((sum, code) => sum + (WALK_KEYS[code] ?? 0), 0);
    if (direction !== 0) connection.act({ type: 'walk', direction });
  }
  showStatus();
}, TICK_MS);

requestAnimationFrame(function paint() {
  draw(canvas, world, player, Math.max(0, 1 - (performance.now() - tickedAtMs) / TICK_MS));
  requestAnimationFrame(paint);
});
