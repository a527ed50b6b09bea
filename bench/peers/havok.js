// A scene in Havok, in blocks and seconds: frictionless spheres among static boxes.
import { readFileSync } from 'node:fs';
import HavokPhysics from '@babylonjs/havok';
import { timedRun } from './timed-run.js';

const NO_TURN = [0, 0, 0, 1];
const wasmBinary = readFileSync(new URL('HavokPhysics.wasm', import.meta.resolve('@babylonjs/havok')));

const [TERRAIN, BALLS] = [1, 2];

/** Its interface has no solver settings. */
export const settings = { default: {} };

export async function step(scene) {
  const { boxes, balls, radius, restitution, gravity, tickSeconds, collides } = scene;
  const havok = await HavokPhysics({ wasmBinary });
  const made = ([result, value]) => {
    if (result !== havok.Result.RESULT_OK) throw new Error('Havok refused a part of the scene.');
    return value;
  };
  const world = made(havok.HP_World_Create());
  havok.HP_World_SetGravity(world, [0, -gravity, 0]);
  havok.HP_World_SetIdealStepTime(world, tickSeconds);
  const material = [0, 0, restitution, havok.MaterialCombine.MINIMUM, havok.MaterialCombine.MAXIMUM];
  const bodyOf = (shape, motion, centre) => {
    const body = made(havok.HP_Body_Create());
    havok.HP_Shape_SetMaterial(shape, material);
    havok.HP_Body_SetShape(body, shape);
    havok.HP_Body_SetMotionType(body, motion);
    havok.HP_Body_SetPosition(body, centre);
    return body;
  };
  const temporaries = [];
  for (const { centre, size, temporary } of boxes) {
    const shape = made(havok.HP_Shape_CreateBox([0, 0, 0], NO_TURN, size));
    havok.HP_Shape_SetFilterInfo(shape, [TERRAIN, BALLS]);
    const body = bodyOf(shape, havok.MotionType.STATIC, centre);
    havok.HP_World_AddBody(world, body, false);
    if (temporary) temporaries.push(body);
  }
  const sphere = made(havok.HP_Shape_CreateSphere([0, 0, 0], radius));
  havok.HP_Shape_SetFilterInfo(sphere, [BALLS, collides ? TERRAIN | BALLS : TERRAIN]);
  const mass = made(havok.HP_Shape_BuildMassProperties(sphere));
  const bodies = balls.map(({ centre, velocity }) => {
    const body = bodyOf(sphere, havok.MotionType.DYNAMIC, centre);
    havok.HP_Body_SetMassProperties(body, mass);
    havok.HP_Body_SetLinearDamping(body, 0);
    havok.HP_Body_SetLinearVelocity(body, velocity);
    havok.HP_World_AddBody(world, body, false);
    return body;
  });
  return timedRun(scene, {
    step: () => havok.HP_World_Step(world, tickSeconds),
    centres: () => bodies.map((body) => made(havok.HP_Body_GetPosition(body))),
    open() {
      for (const body of temporaries) havok.HP_World_RemoveBody(world, body);
      for (const body of bodies) havok.HP_Body_SetActivationState(body, havok.ActivationState.ACTIVE);
    },
  });
}
