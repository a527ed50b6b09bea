// The keys of the whole page, and clicks on the canvas.
import { Vector2 } from 'three';

/** A pointer that moves further is orbiting. */
const CLICK_PIXELS = 4;

/** A control that has the focus keeps the keys that it uses itself. */
function isTakenBy({ tagName, type }: HTMLInputElement, key: string): boolean {
  if (tagName === 'TEXTAREA') return true;
  if (tagName === 'SELECT' || type === 'number') return /^(Arrow|Home|End| )/.test(key);
  return type === 'range'
    ? /^(Arrow|Home|End)/.test(key)
    : key === ' ' && (tagName === 'BUTTON' || type === 'checkbox');
}

export function bindKeys(actions: Readonly<Record<string, () => void>>): void {
  addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (hasModifier || !Object.hasOwn(actions, key) || isTakenBy(event.target as HTMLInputElement, key)) return;
    event.preventDefault();
    actions[key]();
  });
}

/** `at` goes from -1 to 1 across the canvas. */
export function bindClicks(canvas: HTMLCanvasElement, onClick: (at: Vector2, isShifted: boolean) => void): void {
  const pressed = new Vector2();
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY));
  canvas.addEventListener('click', ({ offsetX, offsetY, shiftKey }) => {
    if (pressed.distanceTo(new Vector2(offsetX, offsetY)) > CLICK_PIXELS) return;
    onClick(new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight), shiftKey);
  });
}
