// Makes the files of a pack from its balls.

import type { Scenario } from '../../formats/scenario/scenario.js';
import { type Ball, nameOf } from './balls.js';
import { type Cost, costOf } from './cost.js';
import { Cause, end, HOOKS, HookWriter } from './hooks.js';
import { PairWriter } from './pairs/passes.js';
import { countRestingTick, wakeChanged } from './rest.js';
import { type Line, Script } from './script.js';
import { SensorWriter } from './sensors/triggers.js';
import { overridesForPack, Solidity } from './solidity.js';
import { SpawnWriter } from './spawn.js';
import { writeStrikes } from './strike.js';
import { type Build, defineBuild } from './terrain.js';
import { TickWriter } from './tick.js';
import type { Layout } from './versions.js';

export interface PackSettings {
  readonly namespace: string;
  readonly layout: Layout;
  /** The id of the item that shows a ball. */
  readonly item: string;
  readonly canThrow: boolean;
  readonly hasTerrain: boolean;
}

export interface Pack {
  /** The text of each file, by its path. */
  readonly files: ReadonlyMap<string, string>;
  /** The function tag of each of the scenario's sensors. */
  readonly sensorHooks: readonly string[];
  /** The cost of one tick for each ball. */
  readonly costs: readonly { readonly usual: Cost; readonly worst: Cost }[];
  readonly spawnCost: Cost;
  /** Set if the pack has the function `build`. */
  readonly build?: Build;
}

/** Call this after every other function is written, since it lists their objectives, constants and storage. */
function writeLoadAndUninstall(script: Script, load: readonly Line[], uninstall: readonly Line[]): void {
  const objectives = [...script.objectives];
  script.call('load', () => [
    ...objectives.map((name) => ({ text: `scoreboard objectives add ${name} dummy` })),
    ...load,
    ...[...script.constants].map((value) => script.set(script.variable(String(value)), value)),
  ]);
  script.call('uninstall', () => [
    script.call('clear', () => [{ text: `kill ${script.balls('ball')}` }]),
    ...objectives.map((name) => ({ text: `scoreboard objectives remove ${name}` })),
    ...uninstall,
    ...[...script.storageKeys].map((key) => ({ text: `data remove ${script.stored(key)}` })),
    script.tell('@a', `The balls and scores of ${script.namespace} are gone. Now disable or delete its datapack.`),
  ]);
}

function filesOf(script: Script, solidity: Solidity, layout: Layout): Map<string, string> {
  const { namespace } = script;
  const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
  const tag = (owner: string, folder: string, name: string, values: readonly unknown[]) =>
    [`data/${owner}/tags/${folder}/${name}.json`, json({ values })] as const;
  const description = `Bouncing balls, exported by tickfall as ${namespace}`;
  return new Map([
    ['pack.mcmeta', json({ pack: { ...layout.format, description } })],
    ...['load', 'tick'].map((name) => tag('minecraft', layout.functions, name, [script.id(name)])),
    ...[...script.functionTags].map(([name, functions]) =>
      tag(
        namespace,
        layout.functions,
        name,
        functions.map((each) => script.id(each)),
      ),
    ),
    ...[...solidity.tags].map(([name, values]) => tag(namespace, layout.blocks, name, values)),
    ...[...script.functions.keys()].map(
      (name) => [`data/${namespace}/${layout.functions}/${name}.mcfunction`, script.textOf(name)] as const,
    ),
  ]);
}

export function packOf(scenario: Scenario, balls: readonly Ball[], settings: PackSettings): Pack {
  const { layout } = settings;
  const { origin } = scenario.terrain;
  const script = new Script(settings.namespace);
  const solidity = new Solidity(script, overridesForPack(scenario), layout.game);
  const sensors = new SensorWriter(script, scenario.sensors, balls);
  const pairs = new PairWriter(script, origin, balls);

  const tagsOf = (ball: Ball) => [nameOf(ball.kind), ...sensors.tagsOf(ball), ...pairs.tagsOf(ball)];
  const spawner = new SpawnWriter(script, origin, layout.stackOf(settings.item), tagsOf);
  const spawn = spawner.spawn(balls);
  spawner.launch(
    new Map(scenario.groups.flatMap(({ firstId, count }, index) => (count > 0 ? [[index, balls[firstId]]] : []))),
  );
  const throwing = settings.canThrow ? spawner.throwing(balls[0]) : { load: [], tick: [], uninstall: [] };
  writeStrikes(script, origin, balls);

  const kinds = new Map(balls.map(({ kind }) => [nameOf(kind), kind]));
  const ticks = new Map(
    [...kinds].map(([name, kind]) => [name, new TickWriter({ script, origin, solidity, sensors }, kind).line()]),
  );
  const collisions = pairs.lines();
  const hooks = new HookWriter(script, { sensors: sensors.areAny, colliders: pairs.areAny });
  for (const hook of [...HOOKS, ...sensors.hooks]) script.functionTags.set(hook, []);
  const hasLifetimes = balls.some(({ kind }) => kind.hasLifetime);
  const expire = () => {
    const expired = script.balls('ball', `tag=!${script.own('ended')}`, script.scoring({ ticks_left: '..0' }));
    return script.execute([`as ${expired}`], end(script, Cause.Lifetime));
  };
  script.call('tick', () => [
    ...wakeChanged(script),
    ...sensors.senseStarts(),
    ...collisions,
    ...sensors.countIgnoredTickAtRest(),
    ...(hasLifetimes ? [countRestingTick(script, 'ticks_left')] : []),
    ...ticks.values(),
    ...(hasLifetimes ? [expire()] : []),
    ...hooks.lines(),
    ...throwing.tick,
  ]);
  const build = settings.hasTerrain ? defineBuild(script, scenario, layout) : undefined;
  writeLoadAndUninstall(script, [...throwing.load, hooks.probe()], throwing.uninstall);

  const costOfBall = ({ kind, collider }: Ball, isWorst: boolean) => {
    const lines = [
      ...(collider ? collisions : []),
      ticks.get(nameOf(kind)) as Line,
      ...(isWorst ? [hooks.line()] : []),
    ];
    return costOf(script, lines, isWorst);
  };
  return {
    files: filesOf(script, solidity, layout),
    sensorHooks: sensors.hooks.map((hook) => `#${script.id(hook)}`),
    costs: balls.map((ball) => ({ usual: costOfBall(ball, false), worst: costOfBall(ball, true) })),
    spawnCost: costOf(script, [spawn], false),
    build,
  };
}
