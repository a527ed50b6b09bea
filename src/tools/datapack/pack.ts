// Makes the files of a pack from its balls.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { toBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES, lengthOf, type Vector } from '../../core/vector.js';
import type { BlockOverrides } from '../../engine/voxels/overrides.js';
import type { Ball, Kind } from './balls.js';
import { type Cost, comment, type Line, Script } from './script.js';
import { Solidity } from './solidity.js';
import { isInRange, TickWriter } from './tick.js';
import type { Layout } from './versions.js';

/** In blocks per tick, for a throw where the first entity starts at rest. */
const DEFAULT_THROW_SPEED = 0.5;
const THROW_CRITERION = 'minecraft.used:minecraft.carrot_on_a_stick';
const DISPLAY_TYPE = 'minecraft:item_display';

export interface Pack {
  /** The text of each file, by its path. */
  readonly files: ReadonlyMap<string, string>;
  /** The cost of one tick for each ball. */
  readonly costs: readonly { readonly usual: Cost; readonly worst: Cost }[];
  readonly spawnCost: Cost;
}

/** The name spells out the kind, so that a ball from an earlier export never gets a tick that needs other scores. */
function nameOf({ order, truncates, acceleratedAxes, draggedAxes, hasGroundDrag, hasLifetime }: Kind): string {
  const axesOf = (prefix: string, axes: Kind['draggedAxes']) =>
    axes.length > 0 && prefix + axes.map((axis) => AXIS_NAMES[axis]).join('');
  const traits = [
    axesOf('a', acceleratedAxes),
    axesOf('d', draggedAxes),
    truncates && 'truncate',
    hasGroundDrag && 'ground',
    hasLifetime && 'lifetime',
  ];
  return [order.toLowerCase(), ...traits.filter(Boolean)].join('_');
}

class PackWriter {
  readonly script: Script;
  readonly solidity: Solidity;
  /** By the kind's name. */
  readonly kinds = new Map<string, { readonly tag: string; readonly tick: Line }>();

  constructor(
    namespace: string,
    private readonly layout: Layout,
    private readonly origin: Vector,
    overrides: BlockOverrides | undefined,
  ) {
    this.script = new Script(namespace);
    this.solidity = new Solidity(this.script, overrides, layout.game);
  }

  kindOf({ kind }: Ball): { readonly tag: string; readonly tick: Line } {
    const name = nameOf(kind);
    const known = this.kinds.get(name) ?? {
      tag: this.script.own(name),
      tick: this.script.execute(
        [`as @e[type=${DISPLAY_TYPE},tag=${this.script.own(name)}]`, 'at @s'],
        new TickWriter(this.script, this.solidity, kind, this.origin, `internal/${name}`).call(),
      ),
    };
    this.kinds.set(name, known);
    return known;
  }

  spawn(balls: readonly Ball[]): Line[] {
    const { script, origin } = this;
    const skipped = script.variable('skipped');
    const ofBall = (ball: Ball, id: number): Line[] => {
      const place = AXES.map((axis) => toBlocks(ball.position[axis], origin[axis]));
      const loaded = `loaded ${Math.floor(place[0])} 0 ${Math.floor(place[2])}`;
      const motion = AXES.flatMap((axis) => [
        script.set(script.ofBall(`p${AXIS_NAMES[axis]}`), ball.position[axis]),
        script.set(script.ofBall(`v${AXIS_NAMES[axis]}`), ball.velocity[axis]),
      ]);
      return [
        script.execute([`if ${loaded}`], this.summon(ball, place.map((blocks) => blocks.toFixed(5)).join(' '))),
        script.execute([`unless ${loaded}`], script.set(skipped, 1)),
        this.asNewBall(`internal/entity_${id}`, [script.set(script.ofBall('id'), id), ...motion, ...this.settle(ball)]),
      ];
    };
    const complaint = { text: `tellraw @a "${script.id('spawn')} left out the balls whose chunks are not loaded."` };
    return [script.set(skipped, 0), ...balls.flatMap(ofBall), script.when(skipped, 1, complaint)];
  }

  /** These commands run as a player, at that player's position. */
  throwBall(first: Ball): Line[] {
    const { script, origin } = this;
    const speed = toBlocks(Math.round(lengthOf(first.velocity))) || DEFAULT_THROW_SPEED;
    const read = (prefix: string) =>
      AXES.map((axis) =>
        script.execute([`store result score ${script.variable(prefix + AXIS_NAMES[axis])}`], {
          text: `data get entity @s Pos[${axis}] ${UNITS_PER_BLOCK}`,
        }),
      );
    const copies = ['p', 'v'].flatMap((prefix) =>
      AXIS_NAMES.map((name) => script.apply(script.ofBall(prefix + name), '=', script.variable(prefix + name))),
    );
    const launch = [
      comment(
        'A score cannot hold a far coordinate or a sine, so the new ball is put where its own position tells them.',
      ),
      { text: `tp @s ${origin.map((blocks) => `~${0 - blocks}`).join(' ')}` },
      ...read('p'),
      script.execute(['positioned 0.0 0.0 0.0'], { text: `tp @s ^ ^ ^${speed.toFixed(5)}` }),
      ...read('v'),
      { text: 'tp @s ~ ~ ~' },
      script.set(script.variable('in_range'), 0),
      script.execute(isInRange(script), script.set(script.variable('in_range'), 1)),
      ...copies,
      ...this.settle(first),
      script.when(script.variable('in_range'), 0, {
        text: `tellraw @p "This is too far from the origin of ${script.namespace} to throw."`,
      }),
      script.when(script.variable('in_range'), 0, { text: 'kill @s' }),
    ];
    return [this.summon(first, '~ ~ ~'), this.asNewBall('internal/launch', launch)];
  }

  tick(first: Ball): Line[] {
    const { script } = this;
    const throwers = `@a[scores={${script.own('used')}=1..}]`;
    const throwing = script.call('internal/throw', () => this.throwBall(first), false);
    return [
      ...[...this.kinds.values()].map(({ tick }) => tick),
      script.execute([`as ${throwers}`, 'at @s', 'anchored eyes', 'positioned ^ ^ ^', 'anchored feet'], throwing),
      { text: `scoreboard players set ${throwers} ${script.own('used')} 0` },
    ];
  }

  /** Call this after every other function is written. */
  load(): Line[] {
    const { script } = this;
    return [
      ...[...script.objectives].map((name) => ({ text: `scoreboard objectives add ${name} dummy` })),
      { text: `scoreboard objectives add ${script.own('used')} ${THROW_CRITERION}` },
      ...[...script.constants].map((value) => script.set(script.variable(String(value)), value)),
    ];
  }

  uninstall(): Line[] {
    const { script } = this;
    return [
      script.call('clear', () => [{ text: `kill @e[type=${DISPLAY_TYPE},tag=${script.own('ball')}]` }]),
      ...[...script.objectives, script.own('used')].map((name) => ({ text: `scoreboard objectives remove ${name}` })),
      ...['', 'd'].flatMap((prefix) =>
        AXIS_NAMES.map((name) => ({ text: `data remove storage ${script.id('args')} ${prefix}${name}` })),
      ),
      {
        text: `tellraw @a "The balls and scores of ${script.namespace} are gone. Now disable or delete its datapack."`,
      },
    ];
  }

  private summon(ball: Ball, place: string): Line {
    const { script } = this;
    const tags = [script.own('ball'), script.own('new'), this.kindOf(ball).tag].map((tag) => `"${tag}"`);
    const looks = `item:${this.layout.stackOf('minecraft:apple')},item_display:"ground",billboard:"center",teleport_duration:1`;
    return { text: `summon ${DISPLAY_TYPE} ${place} {Tags:[${tags}],${looks}}` };
  }

  private asNewBall(name: string, lines: readonly Line[]): Line {
    const { script } = this;
    const body = () => [{ text: `tag @s remove ${script.own('new')}` }, ...lines];
    return script.execute([`as @e[type=${DISPLAY_TYPE},tag=${script.own('new')}]`], script.call(name, body));
  }

  private settle({ settings }: Ball): Line[] {
    return Object.entries(settings).map(([name, value]) => this.script.set(this.script.ofBall(name), value));
  }
}

export function packOf(
  balls: readonly Ball[],
  origin: Vector,
  overrides: BlockOverrides | undefined,
  namespace: string,
  layout: Layout,
): Pack {
  const writer = new PackWriter(namespace, layout, origin, overrides);
  const { script } = writer;
  const spawn = script.call('spawn', () => writer.spawn(balls));
  script.call('tick', () => writer.tick(balls[0]));
  script.call('load', () => writer.load());
  script.call('uninstall', () => writer.uninstall());
  const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
  const files = new Map([
    [
      'pack.mcmeta',
      json({ pack: { ...layout.format, description: `Bouncing balls, exported by tickfall as ${namespace}` } }),
    ],
    ...['load', 'tick'].map(
      (name) => [`data/minecraft/tags/${layout.functions}/${name}.json`, json({ values: [script.id(name)] })] as const,
    ),
    ...[...writer.solidity.tags].map(
      ([name, values]) => [`data/${namespace}/tags/${layout.blocks}/${name}.json`, json({ values })] as const,
    ),
    ...[...script.functions.keys()].map(
      (name) => [`data/${namespace}/${layout.functions}/${name}.mcfunction`, script.textOf(name)] as const,
    ),
  ]);
  const costOf = (ball: Ball, isWorst: boolean) => script.costOf([writer.kindOf(ball).tick], isWorst);
  return {
    files,
    costs: balls.map((ball) => ({ usual: costOf(ball, false), worst: costOf(ball, true) })),
    spawnCost: script.costOf([spawn], false),
  };
}
