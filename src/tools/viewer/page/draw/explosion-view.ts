// Each explosion is a ball of fire, which grows to the distance that it pushes within, and fades.

import { Group, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import type { Explosion } from '../model/explosions.js';

const FADE_TICKS = 12;
const MOST_DRAWN = 200;
const BALL = new SphereGeometry(1, 32, 16);

export class ExplosionView extends Group {
  private readonly balls: Mesh<SphereGeometry, MeshBasicMaterial>[] = [];

  /** `time` is in ticks. */
  show(explosions: readonly Explosion[], time: number): void {
    this.clear();
    const burning = explosions.filter(({ tick }) => tick <= time && time < tick + FADE_TICKS).slice(-MOST_DRAWN);
    for (const [index, { tick, centre, power }] of burning.entries()) {
      const age = (time - tick) / FADE_TICKS;
      this.balls[index] ??= new Mesh(BALL, new MeshBasicMaterial({ transparent: true, depthWrite: false }));
      const ball = this.balls[index];
      ball.position.set(...centre);
      ball.scale.setScalar(2 * power * (1 - 0.75 * (1 - age) ** 3));
      ball.material.color.setRGB(1, 0.5 - 0.4 * age, 0.03);
      ball.material.opacity = 0.55 * (1 - age) ** 2;
      this.add(ball);
    }
  }
}
