// Balls that collide, as in assembly/pairs/points.ts. Before the balls' ticks, their meetings are counted, then answered, and
// only then are velocities changed. So the order in which the game visits them does not matter.
//
// Each pair is worked out once, by its faster ball, since the law gives the other exactly the opposite change.

import { MAX_SPEED_UNITS } from '../../../../assembly/abi/units.js';
import { toBlocks } from '../../../core/units.js';
import type { Vector } from '../../../core/vector.js';
import { largest } from '../arithmetic.js';
import type { Ball } from '../balls.js';
import { showScores } from '../display.js';
import { noteMeeting } from '../hooks.js';
import { wake } from '../rest.js';
import { type Frequency, type Line, RETURN, type Script } from '../script.js';
import { findMeeting, lossOfMeeting } from './law.js';

/** Balls that meet are within their radii and both moves on each axis. The distance is at most √3 times that. */
const DIAGONAL = 1.75;

export class PairWriter {
  readonly areAny: boolean;
  /** The layers and the mask of each sort of collider, by the tag of those that can meet it. */
  private readonly sorts = new Map<string, { readonly layers: number; readonly mask: number }>();
  private readonly greatestRadiusUnits: number = 0;

  constructor(
    private readonly script: Script,
    private readonly origin: Vector,
    balls: readonly Ball[],
  ) {
    for (const { layers, collider } of balls) {
      if (!collider) continue;
      this.sorts.set(`meets_${layers}_${collider.mask}`, { layers, mask: collider.mask });
      this.greatestRadiusUnits = Math.max(this.greatestRadiusUnits, collider.radiusUnits);
    }
    this.areAny = this.sorts.size > 0;
  }

  /** The tags that a new ball needs. */
  tagsOf({ layers, collider }: Ball): string[] {
    if (!collider) return [];
    const met = [...this.sorts].filter(([, other]) => layers & other.mask && other.layers & collider.mask);
    return ['collider', ...met.map(([tag]) => tag)];
  }

  /** Their cost is that of a ball which has no other near it, or at worst meets one. */
  lines(): Line[] {
    const { script } = this;
    if (!this.areAny) return [];
    const awake = `as ${script.balls('collider', `tag=!${script.own('resting')}`)}`;
    const pass = (name: string, body: () => Line[], frequency: Frequency) =>
      script.call(`internal/pairs/${name}`, body, frequency);
    return [
      script.execute(
        [awake, 'at @s'],
        pass('prepare', () => this.prepare(), 'flight'),
      ),
      script.execute(
        [awake, 'at @s'],
        pass('count', () => this.count(), 'flight'),
      ),
      script.execute(
        [`as ${script.balls('answering')}`, 'at @s'],
        pass('answer', () => this.answer(), 'contact'),
      ),
      script.execute(
        [`as ${script.balls('meeting')}`],
        pass('apply', () => this.apply(), 'contact'),
      ),
    ];
  }

  private prepare(): Line[] {
    const { script } = this;
    const search = script.ofBall('search');
    const turn = script.variable('turn');
    return [
      // Selectors go by the display, and a user's command may have moved the ball since it was shown.
      ...showScores(script, this.origin),
      ...largest(script, search, script.vectorOfBall('v')),
      ...script.add(search, this.greatestRadiusUnits + 1),
      // This settles which of two equally fast balls works out their pair. It only has to differ, so it may wrap.
      ...script.add(turn, 1),
      script.apply(script.ofBall('turn'), '=', turn),
    ];
  }

  /** Runs `meeting` as each slower ball that this one meets. */
  private forEachMeeting(name: string, meeting: () => Line[]): Line[] {
    const { script } = this;
    const first = (score: string) => script.variable(`first_${score}`);
    const compared = (score: string, relation: string) =>
      `if score ${script.ofBall(score)} ${relation} ${first(score)}`;
    const test = () => [
      script.execute([compared('search', '>')], RETURN),
      script.execute([compared('search', '='), compared('turn', '>=')], RETURN),
      findMeeting(script),
      script.when(script.variable('meets'), 0, RETURN),
      ...meeting(),
    ];
    const others = script.balls(
      'meets_$(layers)_$(mask)',
      `tag=!${script.own('ended')}`,
      `tag=!${script.own('first')}`,
      'distance=..$(distance)',
    );
    const search = () => [
      script.execute([`as ${others}`], script.call(`internal/pairs/${name}_pair`, test, 'contact')),
    ];
    return [
      ...['p', 'v'].flatMap((prefix) =>
        script.applyEach(script.vector(`first_${prefix}`), '=', script.vectorOfBall(prefix)),
      ),
      ...['radius', 'turn'].map((score) => script.apply(first(score), '=', script.ofBall(score))),
      script.pass(
        'distance',
        script.apply(first('search'), '=', script.ofBall('search')),
        toBlocks(2 * DIAGONAL).toFixed(6),
      ),
      ...['layers', 'mask'].map((score) => script.pass(score, script.ofBall(score))),
      script.tag('add', 'first'),
      script.call(`internal/pairs/${name}_near`, search),
      script.tag('remove', 'first'),
    ];
  }

  private count(): Line[] {
    const { script } = this;
    const [found, meetings] = [script.variable('found'), script.ofBall('meetings')];
    const countOne = () => [...script.add(found, 1), ...script.add(meetings, 1), script.tag('add', 'meeting')];
    const countOwn = () => [
      script.apply(meetings, '+=', found),
      script.tag('add', 'meeting'),
      script.tag('add', 'answering'),
    ];
    return [
      script.set(found, 0),
      ...this.forEachMeeting('count', countOne),
      script.when(found, '1..', script.call('internal/pairs/count_own', countOwn, 'contact')),
    ];
  }

  private answer(): Line[] {
    const { script } = this;
    const [loss, firstLoss, ownLoss] = [
      script.vector('loss_'),
      script.vector('first_loss_'),
      script.vectorOfBall('loss_'),
    ];
    const [closing, fastest] = [script.variable('closing'), script.variable('fastest')];
    const answerOne = () => [
      ...lossOfMeeting(script),
      ...script.applyEach(firstLoss, '+=', loss),
      ...script.applyEach(ownLoss, '-=', loss),
      script.apply(fastest, '>', closing),
      ...noteMeeting(script, closing),
    ];
    return [
      script.tag('remove', 'answering'),
      ...[...firstLoss, fastest].map((score) => script.set(score, 0)),
      ...['restitution', 'meetings'].map((score) =>
        script.apply(script.variable(`first_${score}`), '=', script.ofBall(score)),
      ),
      ...this.forEachMeeting('answer', answerOne),
      ...script.applyEach(ownLoss, '+=', firstLoss),
      ...noteMeeting(script, fastest),
    ];
  }

  private apply(): Line[] {
    const { script } = this;
    const [velocity, loss] = [script.vectorOfBall('v'), script.vectorOfBall('loss_')];
    return [
      script.tag('remove', 'meeting'),
      wake(script),
      // A ball that has landed has no gravity to bring it down again.
      script.when(script.ofBall('landed'), 1, script.set(loss[1], 0)),
      ...script.applyEach(velocity, '-=', loss),
      ...script.applyEach(velocity, '<', MAX_SPEED_UNITS),
      ...script.applyEach(velocity, '>', -MAX_SPEED_UNITS),
      ...[...loss, script.ofBall('meetings')].map((score) => script.set(score, 0)),
    ];
  }
}
