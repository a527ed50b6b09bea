// A scene in Jolt, in blocks and seconds: frictionless spheres among static boxes.
import loadJolt from 'jolt-physics/wasm-compat';
import { timedRun } from './timed-run.js';

const [TERRAIN, BALLS] = [0, 1];

export const settings = {
  default: {},
  'one solver step': { mNumVelocitySteps: 1, mNumPositionSteps: 1 },
  'one solver step, LinearCast': { mNumVelocitySteps: 1, mNumPositionSteps: 1, casts: true },
};

function engineOf(Jolt, bodyCount, collides) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(TERRAIN, BALLS);
  if (collides) pairs.EnableCollision(BALLS, BALLS);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [TERRAIN, BALLS]) layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  return new Jolt.JoltInterface(
    Object.assign(new Jolt.JoltSettings(), {
      mMaxBodies: bodyCount,
      // With too few, it drops contacts in silence.
      mMaxBodyPairs: 65_536,
      mMaxContactConstraints: 16_384,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: layers,
      mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2),
    }),
  );
}

export async function step(scene, { casts, ...solver }) {
  const { boxes, balls, radius, restitution, gravity, tickSeconds, collides } = scene;
  const Jolt = await loadJolt();
  const engine = engineOf(Jolt, boxes.length + balls.length, collides);
  const system = engine.GetPhysicsSystem();
  system.SetGravity(new Jolt.Vec3(0, -gravity, 0));
  system.SetPhysicsSettings(Object.assign(system.GetPhysicsSettings(), solver));
  const bodies = system.GetBodyInterface();
  const add = (shape, centre, motion, layer, more) => {
    const fields = new Jolt.BodyCreationSettings(
      shape,
      new Jolt.RVec3(...centre),
      Jolt.Quat.prototype.sIdentity(),
      motion,
      layer,
    );
    const body = bodies.CreateBody(
      Object.assign(fields, { mFriction: 0, mRestitution: restitution, mLinearDamping: 0, ...more }),
    );
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  };
  const fixed = boxes.map(({ centre, size }) =>
    add(new Jolt.BoxShape(new Jolt.Vec3(...size.map((side) => side / 2)), 0), centre, Jolt.EMotionType_Static, TERRAIN),
  );
  const sphere = new Jolt.SphereShape(radius);
  const mMotionQuality = casts ? Jolt.EMotionQuality_LinearCast : Jolt.EMotionQuality_Discrete;
  const moving = balls.map(({ centre, velocity }) =>
    add(sphere, centre, Jolt.EMotionType_Dynamic, BALLS, {
      mMotionQuality,
      mLinearVelocity: new Jolt.Vec3(...velocity),
    }),
  );
  system.OptimizeBroadPhase();
  const coordinatesOf = (point) => [point.GetX(), point.GetY(), point.GetZ()];
  return timedRun(scene, {
    step: () => engine.Step(tickSeconds, 1),
    centres: () => moving.map((body) => coordinatesOf(body.GetPosition())),
    open() {
      for (const [index, body] of fixed.entries()) if (boxes[index].temporary) bodies.RemoveBody(body.GetID());
      for (const body of moving) bodies.ActivateBody(body.GetID());
    },
  });
}
