import type { World } from 'tickfall';
import { BALL_SIZE, COURT, playerOf } from './game.js';

const BLOCK_COLOURS: Readonly<Record<string, string>> = {
  stone: '#59616e',
  slime_block: '#6fbf5b',
  oak_planks: '#b08a53',
};

export const colourOf = (player: number) => `hsl(${(player * 137 + 60) % 360} 80% 62%)`;

/** `ticksAgo`, from 0 to 1, draws the balls between their last two places, so that 20 ticks a second look smooth. */
export function draw(canvas: HTMLCanvasElement, world: World, ownPlayer: number, ticksAgo: number): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const scale = canvas.width / COURT.width;
  context.setTransform(scale, 0, 0, -scale, 0, canvas.height);
  context.clearRect(0, 0, COURT.width, COURT.height);
  for (let x = 0; x < COURT.width; x++) {
    for (let y = 0; y < COURT.height; y++) {
      context.fillStyle = BLOCK_COLOURS[world.getBlock([x, y, 0])] ?? 'transparent';
      context.fillRect(x + 0.02, y + 0.02, 0.96, 0.96);
    }
  }
  for (const { name, min, max } of world.sensors) {
    context.fillStyle = colourOf(playerOf(name));
    context.fillRect(min[0], min[1], max[0] - min[0], max[1] - min[1]);
    context.fillStyle = 'white';
    if (playerOf(name) === ownPlayer) context.fillRect(min[0], max[1] + 0.15, max[0] - min[0], 0.12);
  }
  for (const ball of world.entities) {
    const { position, velocity, tag } = world.get(ball);
    const [x, y] = [0, 1].map((axis) => position[axis] - ticksAgo * velocity[axis]);
    context.fillStyle = colourOf(tag);
    context.beginPath();
    context.arc(x, Math.max(0, y) + BALL_SIZE / 2, BALL_SIZE / 2, 0, 2 * Math.PI);
    context.fill();
  }
}
