// What sensors do to a ball, as in assembly/rules/sensors/triggers.ts.
//
// Commands cannot sort. So the sensors near a move are asked again and again for the next entry, by time and then by name.

import { OnEnter } from '../../../../assembly/abi/sensor.js';
import { AXES, type UnitBox } from '../../../core/vector.js';
import { ON_ENTER_CODES } from '../../../engine/entities/codes.js';
import type { Sensor } from '../../../engine/simulation/sensors.js';
import type { Ball } from '../balls.js';
import { passPlace } from '../display.js';
import { Cause, end, noteEntries } from '../hooks.js';
import { countRestingTick, stick } from '../rest.js';
import { is, isNot, type Line, RETURN, type Script } from '../script.js';
import { Verdict, verdictOf } from '../verdict.js';
import { resourceNamesOf } from './names.js';
import { boundMove, compare, copyTime, findPassage, setTime, shortenMove, type Time, timeNamed } from './passage.js';
import { type Leaf, reachablePartOf, returnIfFar, visitNear } from './tree.js';

enum Question {
  /** Which sensor that stops balls does the move enter? */
  Catch,
  /** Which sensors does it enter? */
  Entries,
  /** Which sensors is a new ball in? */
  Start,
  /** Is the ball in the sensor that it has ignored until now? */
  Ignored,
}

const ALL_LAYERS = -1;
const NO_SENSOR = -1;

/** A sensor that a move enters. A sensor's number is its place in the order of names. */
interface Entry extends Time {
  readonly sensor: string;
  readonly answer: string;
}

export class SensorWriter {
  /** The name of each sensor's function tag, in the order of `sensors`. */
  readonly hooks: readonly string[];
  readonly areAny: boolean;
  readonly canStop: boolean;
  private readonly areIgnoredForATime: boolean;
  private readonly masks = new Set<number>();
  private readonly leaves: readonly Leaf[];

  constructor(
    private readonly script: Script,
    sensors: readonly Sensor[],
    balls: readonly Ball[],
  ) {
    const names = resourceNamesOf(sensors.map(({ name }) => name));
    this.hooks = names.map((name) => `on_enter/${name}`);
    this.leaves = sensors.flatMap((sensor, number) => {
      const box = sensor.box && reachablePartOf(sensor.box);
      return box ? this.leafOf(sensor, box, number, names[number]) : [];
    });
    this.areAny = this.leaves.length > 0;
    this.canStop = this.areAny && sensors.some(({ onEnter }) => onEnter !== 'report');
    this.areIgnoredForATime = this.areAny && balls.some(({ settings }) => 'ignore_ticks' in settings);
  }

  /** The tags that a new ball needs. */
  tagsOf({ layers }: Ball): string[] {
    const matching = [...this.masks].filter((mask) => (mask & layers) !== 0);
    return this.areAny ? ['unsensed', ...matching.map((mask) => `in_mask_${mask}`)] : [];
  }

  /** Before the balls move, those that are new or that stop ignoring a sensor enter the sensors that they are in. */
  senseStarts(): Line[] {
    const { script } = this;
    if (!this.areAny) return [];
    const call = script.call('internal/sensors/start', () => this.start(), 'seldom');
    const starters = [
      script.balls('unsensed'),
      ...(this.areIgnoredForATime ? [script.balls('ball', script.scoring({ ignore_ticks: '..0' }))] : []),
    ];
    return starters.map((balls) => script.execute([`as ${balls}`], call));
  }

  /** These follow the stage Step. They may shorten the move, and set the verdict. */
  senseMove(): Line[] {
    const { script } = this;
    if (!this.areAny) return [];
    const body = () => [
      ...returnIfFar(script, this.leaves),
      script.call('internal/sensors/cross', () => this.cross(), 'seldom'),
    ];
    return [script.when(verdictOf(script), Verdict.Done, script.call('internal/sensors/move', body))];
  }

  /** `answer` is a score that holds an `OnEnter`. */
  obey(answer: string): Line[] {
    const { script } = this;
    if (!this.canStop) return [];
    return [
      script.when(answer, OnEnter.Stick, stick(script)),
      script.when(answer, OnEnter.Remove, end(script, Cause.Sensor)),
    ];
  }

  /** For the ball that has just had its tick. */
  countIgnoredTick(): Line[] {
    if (!this.areIgnoredForATime) return [];
    const ticks = this.script.ofBall('ignore_ticks');
    return this.script.add(ticks, -1).map((line) => this.script.when(ticks, '1..', line));
  }

  countIgnoredTickAtRest(): Line[] {
    return this.areIgnoredForATime ? [countRestingTick(this.script, 'ignore_ticks')] : [];
  }

  private entryNamed(name: string): Entry {
    const { script } = this;
    return {
      ...timeNamed(script, name),
      sensor: script.variable(`${name}_sensor`),
      answer: script.variable(`${name}_answer`),
    };
  }

  private leafOf({ onEnter, mask = ALL_LAYERS }: Sensor, box: UnitBox, number: number, name: string): Leaf {
    const { script } = this;
    const entry = this.entryNamed('entry');
    if (mask !== ALL_LAYERS) this.masks.add(mask);
    const conditions = [
      ...(mask === ALL_LAYERS ? [] : [script.isTagged(`in_mask_${mask}`)]),
      ...(onEnter === 'report' ? [isNot(script.variable('question'), Question.Catch)] : []),
    ];
    const body = () => [
      ...AXES.map((axis) => script.set(script.vector('low_')[axis], box.low[axis])),
      ...AXES.map((axis) => script.set(script.vector('high_')[axis], box.high[axis])),
      script.set(entry.sensor, number),
      script.set(entry.answer, ON_ENTER_CODES[onEnter]),
      { text: `data modify ${script.stored('sensor')} set value {hook:"${name}"}` },
      script.call('internal/sensors/consider', () => this.consider()),
    ];
    return { box, conditions, visit: script.call(`internal/sensors/sensor_${number}`, body) };
  }

  /** Makes the sensor's entry the `next`, if it comes after the `last` and before any other that has been found. */
  private consider(): Line[] {
    const { script } = this;
    const [entry, last, next] = ['entry', 'last', 'next'].map((name) => this.entryNamed(name));
    const [question, lateness] = [script.variable('question'), script.variable('lateness')];
    const exit = timeNamed(script, 'exit');
    const isIgnored = `score ${entry.sensor} = ${script.ofBall('ignored')}`;
    const startsInside = script
      .vectorOfBall('p')
      .flatMap((start, axis) => [
        `if score ${start} >= ${script.vector('low_')[axis]}`,
        `if score ${start} <= ${script.vector('high_')[axis]}`,
      ]);
    const returnIf = (...conditions: string[]) => script.execute(conditions, RETURN);
    return [
      returnIf(isNot(question, Question.Ignored), `if ${isIgnored}`),
      returnIf(is(question, Question.Ignored), `unless ${isIgnored}`),
      returnIf(is(question, `..${Question.Entries}`), ...startsInside),
      ...findPassage(script),
      // The true line missed this sensor, or the move would have ended at it. Only the rounded line grazes it.
      returnIf(
        is(question, Question.Entries),
        isNot(entry.answer, OnEnter.Report),
        `if score ${exit.distance} < ${exit.travel}`,
      ),
      ...compare(script, entry, last),
      returnIf(is(lateness, '..-1')),
      returnIf(is(lateness, 0), `if score ${entry.sensor} <= ${last.sensor}`),
      ...compare(script, entry, next),
      returnIf(is(lateness, '1..')),
      returnIf(is(lateness, 0), isNot(next.sensor, NO_SENSOR), `if score ${entry.sensor} > ${next.sensor}`),
      ...copyTime(script, next, entry),
      script.apply(next.sensor, '=', entry.sensor),
      script.apply(next.answer, '=', entry.answer),
      { text: `data modify ${script.stored('next')} set from ${script.stored('sensor')}` },
      script.pass('next.face', script.variable('entry_face')),
      script.pass('next.speed', script.variable('entry_speed')),
    ];
  }

  private ask(question: Question): Line[] {
    const { script } = this;
    const last = this.entryNamed('last');
    return [
      script.set(script.variable('question'), question),
      ...setTime(script, last, 0),
      script.set(last.sensor, NO_SENSOR),
    ];
  }

  private findNext(): Line[] {
    const { script } = this;
    const next = this.entryNamed('next');
    return [...setTime(script, next, 1), script.set(next.sensor, NO_SENSOR), visitNear(script, this.leaves)];
  }

  /** Adds the entries to the list `entered`, and keeps their strongest answer as the verdict. */
  private list(question: Question): Line[] {
    const { script } = this;
    const [last, next] = [this.entryNamed('last'), this.entryNamed('next')];
    const listRest = (): Line =>
      script.call('internal/sensors/list', () => [
        ...this.findNext(),
        script.when(next.sensor, NO_SENSOR, RETURN),
        { text: `data modify ${script.stored('entered')} append from ${script.stored('next')}` },
        script.apply(verdictOf(script), '>', next.answer),
        ...copyTime(script, last, next),
        script.apply(last.sensor, '=', next.sensor),
        listRest(),
      ]);
    return [...this.ask(question), listRest()];
  }

  private clearList(): Line {
    return { text: `data modify ${this.script.stored('entered')} set value []` };
  }

  private cross(): Line[] {
    const { script } = this;
    const next = this.entryNamed('next');
    const stopShort = () => [...shortenMove(script, next), ...passPlace(script, script.vector('p')), boundMove(script)];
    const findCatch = () => [
      ...this.ask(Question.Catch),
      ...this.findNext(),
      script.execute([isNot(next.sensor, NO_SENSOR)], script.call('internal/sensors/stop_short', stopShort)),
    ];
    return [
      boundMove(script),
      ...(this.canStop ? findCatch() : []),
      this.clearList(),
      ...this.list(Question.Entries),
      noteEntries(script, 'entered_on_way'),
    ];
  }

  private start(): Line[] {
    const { script } = this;
    const verdict = verdictOf(script);
    const endIgnoring = () => [
      ...this.list(Question.Ignored),
      ...['ignored', 'ignore_ticks'].map((name) => script.reset(script.ofBall(name))),
    ];
    const ifIgnoringEnds = () =>
      script.execute(
        [is(script.ofBall('ignore_ticks'), '..0'), isNot(verdict, Verdict.Removed)],
        script.call('internal/sensors/end_ignoring', endIgnoring),
      );
    return [
      script.execute([script.isTagged('ended')], RETURN),
      ...script.applyEach(script.vector('p'), '=', script.vectorOfBall('p')),
      boundMove(script),
      this.clearList(),
      script.set(verdict, Verdict.Done),
      script.execute(
        [script.isTagged('unsensed')],
        script.call('internal/sensors/list_start', () => this.list(Question.Start)),
      ),
      script.tag('remove', 'unsensed'),
      ...(this.areIgnoredForATime ? [ifIgnoringEnds()] : []),
      noteEntries(script, 'entered_at_start'),
      ...this.obey(verdict),
    ];
  }
}
