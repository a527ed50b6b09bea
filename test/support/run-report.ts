import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';

/** Balls that are thrown about by a wall, through a hoop and into a pit, beside some that stop early or never. */
export function yardScene({ x = 0, count = 300, ball = {}, hoop = 'hoop' } = {}) {
  const at = (offset, y, z) => [x + offset, y, z];
  const thrown = { position: at(0, 3, 0), speed: { min: 0.2, max: 0.9 }, yaw: { min: -120, max: -60 }, pitch: -30 };
  return {
    ticks: 200,
    seed: 7,
    world: { ground: 0, fill: [{ from: at(14, 0, -9), to: at(14, 6, 9), block: 'stone' }] },
    sensors: [
      { name: 'pit', min: at(9, 0, 2), max: at(12, 1, 5), onEnter: 'remove' },
      { name: hoop, min: at(5, 0, -3), max: at(12, 2, 1) },
      { name: 'far', min: at(900, 0, 0), max: at(901, 1, 1), onEnter: 'stick' },
    ],
    entities: [
      { preset: 'ball', count, restitution: 0.4, groundDrag: 0.15, ...thrown, ...ball },
      { preset: 'snowball', count: 20, ...thrown },
      { preset: 'ball', position: at(0, 9000, 0) },
    ],
  };
}

/** What a report's page is drawn from, with each dot of its map as [x, z, all, moving]. */
export function dataOfReport(path) {
  const { data } = JSON.parse(/id="data">(.*)<\/script>/.exec(readFileSync(path, 'utf8'))[1]);
  const words = new Float64Array(new Uint8Array(inflateSync(Buffer.from(data.landings.squares, 'base64'))).buffer);
  return {
    ...data,
    dots: Array.from({ length: words.length / 4 }, (_, dot) => [...words.slice(4 * dot, 4 * dot + 4)]),
  };
}
