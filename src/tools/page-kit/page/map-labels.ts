// Keeps the names on a map inside it, and off each other.

import { abridged, widthOfLabels } from '../axis-labels.js';
import { FONT_PIXELS } from './figure.js';

const LINE_PIXELS = FONT_PIXELS + 4;

/** Something on the map that has a name, with its place in pixels. */
interface Named {
  readonly name: string;
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
}

/** The place is that of the label's middle, in pixels. */
interface Label {
  readonly name: string;
  readonly x: number;
  readonly y: number;
}

/** A label wants the side that faces away from the other things, and takes the free line that is nearest to it. */
export function labelsFor(things: readonly Named[], left: number, right: number, height: number): Label[] {
  const meanY = things.reduce((sum, { top, bottom }) => sum + (top + bottom) / 2, 0) / things.length;
  const placed: (Label & { readonly halfWidth: number })[] = [];
  for (const { top, bottom, ...thing } of things) {
    const name = abridged(thing.name);
    const wantedY = (top + bottom) / 2 > meanY ? bottom + LINE_PIXELS : top - LINE_PIXELS;
    const halfWidth = widthOfLabels([name], FONT_PIXELS) / 2;
    const x = Math.max(left + halfWidth, Math.min(thing.x, right - halfWidth));
    const neighbours = placed.filter((other) => Math.abs(other.x - x) < other.halfWidth + halfWidth);
    const isFree = (y: number) =>
      y >= LINE_PIXELS / 2 &&
      y <= height - LINE_PIXELS / 2 &&
      neighbours.every((other) => Math.abs(other.y - y) >= LINE_PIXELS);
    const lines = Array.from({ length: height }, (_, pixels) => [wantedY - pixels, wantedY + pixels]).flat();
    placed.push({ name, x, y: lines.find(isFree) ?? wantedY, halfWidth });
  }
  return placed;
}
