// The keys of the whole page, and the pointer on the canvas.
import { Vector2 } from 'three';

/** A pointer that moves further is orbiting. */
const CLICK_PIXELS = 4;

/** A control that has the focus keeps the keys that it uses itself. It keeps Space only if the keyboard led there. */
function isTakenBy({ tagName, type }: HTMLInputElement, key: string, wasClicked: boolean): boolean {
  if (tagName === 'TEXTAREA') return true;
  if (key === ' ') return !wasClicked && (/^(BUTTON|SELECT|SUMMARY)$/.test(tagName) || type === 'checkbox');
  if (type === 'number') return /^(Arrow|Home|End|[-+.,])/.test(key);
  return (tagName === 'SELECT' || type === 'range') && /^(Arrow|Home|End)/.test(key);
}

export function bindKeys(actions: Readonly<Record<string, () => void>>): void {
  let wasClicked = false;
  addEventListener('pointerdown', () => {
    wasClicked = true;
  });
  addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (key === 'Tab') wasClicked = false;
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (hasModifier || !Object.hasOwn(actions, key) || isTakenBy(event.target as HTMLInputElement, key, wasClicked))
      return;
    event.preventDefault();
    actions[key]();
  });
}

/** `at` goes from -1 to 1 across the canvas. `onHover` gets nothing once the pointer has left, or while it drags. */
export function bindPointer(
  canvas: HTMLCanvasElement,
  onClick: (at: Vector2, isShifted: boolean) => void,
  onHover: (at: Vector2 | undefined) => void,
): void {
  const pressed = new Vector2();
  const placeOf = ({ offsetX, offsetY }: MouseEvent) =>
    new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => pressed.set(offsetX, offsetY));
  canvas.addEventListener('pointermove', (event) => onHover(event.buttons === 0 ? placeOf(event) : undefined));
  canvas.addEventListener('pointerleave', () => onHover(undefined));
  canvas.addEventListener('click', (event) => {
    if (pressed.distanceTo(new Vector2(event.offsetX, event.offsetY)) <= CLICK_PIXELS)
      onClick(placeOf(event), event.shiftKey);
  });
}
