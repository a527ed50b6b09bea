// The functions that make balls: at the scenario's places, at a caller's place, and from a player's eyes.

import { toBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES, lengthOf, perAxis, type Vector } from '../../core/vector.js';
import { readVelocity, refuse, refuseTooFast } from './arguments.js';
import type { Ball } from './balls.js';
import { isInRange, positionedAt, readHeading, readPlace, showScores } from './display.js';
import { is, type Line, RETURN, type Script } from './script.js';

/** In blocks per tick, for a throw where the first entity starts at rest. */
const DEFAULT_THROW_SPEED = 0.5;
/** Further from the origin than this, a coordinate would not fit a score. */
const READABLE_BLOCKS = 21_000;
const THROW_CRITERION = 'minecraft.used:minecraft.carrot_on_a_stick';

export class SpawnWriter {
  /** `stack` is the item that shows a ball, as SNBT. */
  constructor(
    private readonly script: Script,
    private readonly origin: Vector,
    private readonly stack: string,
    private readonly tagsOf: (ball: Ball) => readonly string[],
  ) {}

  spawn(balls: readonly Ball[]): Line {
    const { script, origin } = this;
    const skipped = script.variable('skipped');
    const ofBall = (ball: Ball, id: number): Line[] => {
      const place = AXES.map((axis) => toBlocks(ball.position[axis], origin[axis]));
      const loaded = `loaded ${Math.floor(place[0])} 0 ${Math.floor(place[2])}`;
      const motion = AXES.flatMap((axis) => [
        script.set(script.vectorOfBall('p')[axis], ball.position[axis]),
        script.set(script.vectorOfBall('v')[axis], ball.velocity[axis]),
      ]);
      return [
        script.execute([`if ${loaded}`], this.summon(ball, place.map((blocks) => blocks.toFixed(5)).join(' '))),
        script.execute([`unless ${loaded}`], script.set(skipped, 1)),
        this.asNewBall(`internal/entity_${id}`, [script.set(script.ofBall('id'), id), ...motion, ...this.settle(ball)]),
      ];
    };
    const complaint = script.tell('@a', `${script.id('spawn')} left out the balls whose chunks are not loaded.`);
    return script.call('spawn', () => [
      script.set(skipped, 0),
      ...balls.flatMap(ofBall),
      script.when(skipped, 1, complaint),
    ]);
  }

  /** `firstBalls` has the first ball of each entry of `entities`, by the entry's index. */
  launch(firstBalls: ReadonlyMap<number, Ball>): void {
    const { script } = this;
    const name = script.id('launch');
    const indexes = [...firstBalls.keys()];
    const choices = indexes.length === 1 ? `which is ${indexes[0]}` : `from ${indexes[0]} to ${indexes.at(-1)}`;
    const ofEntry = ([index, ball]: readonly [number, Ball]) => {
      const start = script.call(`internal/launch/entry_${index}`, () => [
        ...this.startHere(ball, `entry_${index}_ball`, []),
        { text: 'return 1' },
      ]);
      return script.execute([`if data ${script.stored(`chosen.kind_${index}`)}`], {
        text: `return run ${start.text}`,
      });
    };
    // The entries have a function of their own, so that the game need not parse them again for each call.
    const choose = () => [
      ...[...firstBalls].map(ofEntry),
      script.tell('@a', `The kind for ${name} is the index of an entry of the scenario's entities, ${choices}.`),
      { text: 'return fail' },
    ];
    script.call('launch', () => [
      { text: `data modify ${script.stored('chosen')} set value {"kind_$(kind)":1}` },
      ...readVelocity(script),
      ...refuseTooFast(script, 'launch'),
      ...refuse(script, ['unless loaded ~ 0 ~'], `${name} cannot start a ball in a chunk that is not loaded.`),
      { text: `return run ${script.call('internal/launch/choose', choose).text}` },
    ]);
  }

  /** The lines that let a carrot on a stick throw a ball like `first`, for the pack's load, tick and uninstall. */
  throwing(first: Ball): Record<'load' | 'tick' | 'uninstall', Line[]> {
    const { script } = this;
    const used = script.own('used');
    const throwers = `@a[scores={${used}=1..}]`;
    const speed = toBlocks(Math.round(lengthOf(first.velocity))) || DEFAULT_THROW_SPEED;
    const body = () => this.startHere(first, 'thrown_ball', [readHeading(script, speed.toFixed(5))]);
    const atEyes = [`as ${throwers}`, 'at @s', 'anchored eyes', 'positioned ^ ^ ^', 'anchored feet'];
    return {
      load: [{ text: `scoreboard objectives add ${used} ${THROW_CRITERION}` }],
      tick: [
        script.execute(atEyes, script.call('internal/throw', body)),
        { text: `scoreboard players set ${throwers} ${used} 0` },
      ],
      uninstall: [{ text: `scoreboard objectives remove ${used}` }],
    };
  }

  /** Starts a ball where the command runs, with the variables vx, vy and vz as `aim` leaves them. */
  private startHere(ball: Ball, name: string, aim: readonly Line[]): Line[] {
    const { script } = this;
    const place = script.call('internal/launch/place', () => this.place());
    return [
      this.summon(ball, '~ ~ ~'),
      this.asNewBall(`internal/launch/${name}`, [...this.settle(ball), ...aim, place]),
    ];
  }

  private place(): Line[] {
    const { script, origin } = this;
    const isNear = script.variable('is_near');
    const position = script.vector('p');
    const tooFar = script.tell('@p', `This is too far from the origin of ${script.namespace} to start a ball.`);
    const isRoughlyNear = [
      positionedAt(perAxis((axis) => origin[axis] - READABLE_BLOCKS)),
      `if entity @s[${AXIS_NAMES.map((name) => `d${name}=${2 * READABLE_BLOCKS}`)}]`,
    ];
    return [
      { text: 'tp @s ~ ~ ~' },
      script.set(isNear, 0),
      script.execute(isRoughlyNear, script.set(isNear, 1)),
      script.execute([`positioned ${origin.map((blocks) => `~${0 - blocks}`).join(' ')}`], readPlace(script, 'p')),
      script.execute([is(isNear, 1), ...isInRange(position)], script.set(isNear, 2)),
      ...[tooFar, { text: 'kill @s' }, RETURN].map((line) => script.when(isNear, '..1', line)),
      ...script.applyEach(script.vectorOfBall('p'), '=', position),
      ...script.applyEach(script.vectorOfBall('v'), '=', script.vector('v')),
      ...showScores(script, origin),
    ];
  }

  private summon(ball: Ball, place: string): Line {
    const tags = ['ball', 'new', ...this.tagsOf(ball)].map((tag) => `"${this.script.own(tag)}"`);
    const looks = `item:${this.stack},item_display:"ground",billboard:"center",teleport_duration:1`;
    return { text: `summon minecraft:item_display ${place} {Tags:[${tags}],${looks}}` };
  }

  private asNewBall(name: string, lines: readonly Line[]): Line {
    const { script } = this;
    return script.execute(
      [`as ${script.balls('new')}`],
      script.call(name, () => [script.tag('remove', 'new'), ...lines]),
    );
  }

  private settle({ settings }: Ball): Line[] {
    return Object.entries(settings).map(([name, value]) => this.script.set(this.script.ofBall(name), value));
  }
}
