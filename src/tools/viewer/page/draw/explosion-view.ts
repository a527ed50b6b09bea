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
    const burning = explosions.filter(({ tick }) => tick <= time && time < tick + FADE_TICKS);
    // The charges of a cannon go off as one, and a ball for each would hide all behind them.
    const distinct = new Map(
      burning.map((each) => [`${each.tick} ${each.power} ${each.centre.map(Math.floor)}`, each]),
    );
    for (const [index, { tick, centre, power }] of [...distinct.values()].slice(-MOST_DRAWN).entries()) {
      const age = (time - tick) / FADE_TICKS;
      this.balls[index] ??= new Mesh(BALL, new MeshBasicMaterial({ transparent: true, depthWrite: false }));
      const ball = this.balls[index];
      ball.position.set(...centre);
      ball.scale.setScalar(2 * power * (1 - 0.75 * (1 - age) ** 3));
      ball.material.color.setRGB(1, 0.35 - 0.3 * age, 0.01);
      ball.material.opacity = 0.7 * (1 - age) ** 2;
      this.add(ball);
    }
  }
}
