// A scene in Rapier, in blocks and seconds: frictionless spheres among static boxes.
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { timedRun } from './timed-run.js';

const [TERRAIN, BALLS] = [1, 2];
const groups = (own, others) => (own << 16) | others;

export const settings = {
  default: {},
  'one solver step': { iterations: 1 },
  'one solver step, no CCD': { iterations: 1, casts: false },
};

export async function step(scene, { iterations, casts = true }) {
  const { boxes, balls, radius, restitution, gravity, tickSeconds, collides } = scene;
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
  world.timestep = tickSeconds;
  world.numSolverIterations = iterations ?? world.numSolverIterations;
  // By default Rapier casts every fast body against the fixed ones.
  if (!casts) world.maxCcdSubsteps = 0;
  const slippery = (shape) => shape.setFriction(0).setRestitution(restitution);
  const temporaries = [];
  for (const { centre, size, temporary } of boxes) {
    const box = slippery(RAPIER.ColliderDesc.cuboid(...size.map((side) => side / 2)));
    const collider = world.createCollider(box.setTranslation(...centre).setCollisionGroups(groups(TERRAIN, BALLS)));
    if (temporary) temporaries.push(collider);
  }
  const sphere = slippery(RAPIER.ColliderDesc.ball(radius)).setCollisionGroups(
    groups(BALLS, collides ? TERRAIN | BALLS : TERRAIN),
  );
  const bodies = balls.map(({ centre, velocity }) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...centre)
        .setLinvel(...velocity),
    );
    world.createCollider(sphere, body);
    return body;
  });
  const result = timedRun(scene, {
    step: () => world.step(),
    centres: () => bodies.map((body) => body.translation()).map(({ x, y, z }) => [x, y, z]),
    open() {
      for (const collider of temporaries) world.removeCollider(collider, false);
      for (const body of bodies) body.wakeUp();
    },
  });
  world.free();
  return result;
}
