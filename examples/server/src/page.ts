import { colourOf, draw } from './drawing.js';
import { COURT, handOf, MAX_THROW_SPEED, nameOf, playerOf, TICK_MS } from './game.js';
import { join } from './joining.js';
import { showStatus, troubleOf } from './status.js';

/** A throw has its full speed when the pointer is this many blocks from the hand. */
const FULL_THROW_BLOCKS = 14;
const WALK_KEYS: Readonly<Record<string, number>> = { KeyA: -1, ArrowLeft: -1, KeyD: 1, ArrowRight: 1 };

const element = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const canvas = element<HTMLCanvasElement>('court');
const delay = element<HTMLInputElement>('delay');

const connection = await join();
const { predictor } = connection;
const { world, player } = predictor;
const heldKeys = new Set<string>();
let tickedAtMs = 0;

canvas.addEventListener('contextmenu', (event) => event.preventDefault());
canvas.addEventListener('pointerdown', ({ offsetX, offsetY, button, shiftKey }) => {
  if (troubleOf(connection)) return;
  const x = (offsetX / canvas.clientWidth) * COURT.width;
  const y = (1 - offsetY / canvas.clientHeight) * COURT.height;
  const body = world.sensors.find(({ name }) => name === nameOf(player));
  if (button === 2 || shiftKey) return connection.act({ type: shiftKey ? 'build' : 'blast', x, y });
  if (!body) return;
  const [handX, handY] = handOf(body);
  const scale = MAX_THROW_SPEED / Math.max(FULL_THROW_BLOCKS, Math.hypot(x - handX, y - handY));
  connection.act({ type: 'throw', x: (x - handX) * scale, y: (y - handY) * scale });
});
addEventListener('keydown', (event) => {
  if (!(event.code in WALK_KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  // The arrow keys would also move the slider, if it has the focus.
  event.preventDefault();
  heldKeys.add(event.code);
});
addEventListener('keyup', ({ code }) => heldKeys.delete(code));
addEventListener('blur', () => heldKeys.clear());

function showScores(): void {
  const scores = world.sensors.map(({ name }) => {
    const hits = connection.room.state.hits?.get(name) ?? 0;
    const item = document.createElement('li');
    item.textContent = `${name}${playerOf(name) === player ? ' (you)' : ''}: ${hits}`;
    item.style.color = colourOf(playerOf(name));
    return item;
  });
  element('scores').replaceChildren(...scores);
}

setInterval(() => {
  connection.delayMs = delay.valueAsNumber;
  element('delay-value').textContent = `${delay.value} ms`;
  if (!troubleOf(connection) && predictor.advance()) {
    tickedAtMs = performance.now();
    const direction = [...heldKeys].reduce((sum, code) => sum + WALK_KEYS[code], 0);
    if (direction !== 0) connection.act({ type: 'walk', direction });
  }
  showStatus(connection);
  showScores();
}, TICK_MS);

requestAnimationFrame(function paint() {
  draw(canvas, world, player, Math.max(0, 1 - (performance.now() - tickedAtMs) / TICK_MS));
  requestAnimationFrame(paint);
});
