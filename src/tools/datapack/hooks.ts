// The function tags that other packs add to.
//
// A tick only notes its events, in the ball's scores. The hooks run once every ball has had its tick. So a hook finds no
// variable in use, and what it does to any ball counts from the next tick, in whatever order the game visits the balls.

import { AXES, AXIS_NAMES, type Axis } from '../../core/vector.js';
import { FACE_NAMES } from '../../engine/entities/codes.js';
import { dropSign } from './arithmetic.js';
import { ANY_VALUE, is, isNot, type Line, RETURN, type Script } from './script.js';

/** The hooks of every pack. Each sensor adds one. */
export const HOOKS = ['on_bounce', 'on_land', 'on_end'];

const PROBE = 'internal/hooks/probe';

/** The faces of a block have the kernel's numbers. These two are for other events. */
export const NO_FACE = -1;
const FACE_OF_BALL = FACE_NAMES.length;

export enum Cause {
  Sensor = 1,
  Lifetime,
  Lost,
}

/** A ball enters sensors before it moves, as a new one may, and on its way. Each is the score that holds the key of a list. */
export type EntryTime = 'entered_at_start' | 'entered_on_way';

const hitScoreOn = (axis: Axis) => `hit_${AXIS_NAMES[axis]}`;

/** A point inside a block hits on every axis, but only motion makes a bounce. */
export function noteBounce(script: Script, axis: Axis, velocity: string): Line[] {
  return [
    script.execute([isNot(velocity, 0)], script.apply(script.ofBall(hitScoreOn(axis)), '=', velocity)),
    script.tag('add', 'eventful'),
  ];
}

/** This follows `noteBounce`. A ball that slides inside a block lands in every tick, and only the first counts. */
export function noteLanding(script: Script): Line[] {
  const [landing, hit] = [script.ofBall('landing'), script.ofBall(hitScoreOn(1))];
  return [
    script.execute([isNot(script.ofBall('landed'), 1)], script.set(landing, 0)),
    script.when(hit, ANY_VALUE, script.apply(landing, '=', hit)),
  ];
}

/** Of several balls that it meets in one tick, the fastest gives the speed. */
export function noteMeeting(script: Script, speed: string): Line[] {
  return [script.apply(script.ofBall('hit_ball'), '>', speed), script.tag('add', 'eventful')];
}

/** Keeps the list `entered` of the storage for the ball. Each item has a `hook`, a `face` and a `speed`. */
export function noteEntries(script: Script, time: EntryTime): Line {
  const key = script.variable('entry_key');
  const keep = () => [
    { text: `data modify ${script.stored('entries.key$(key)')} set from ${script.stored('entered')}` },
  ];
  const body = () => [
    ...script.add(key, 1),
    script.pass('key', script.apply(script.ofBall(time), '=', key)),
    script.call('internal/hooks/keep_entries', keep),
    script.tag('add', 'eventful'),
  ];
  return script.execute([`if data ${script.stored('entered[0]')}`], script.call(`internal/hooks/note_${time}`, body));
}

/** For a tick that does not stand. */
export function retractEvents(script: Script, hasSensors: boolean): Line[] {
  const notes = [...AXES.map(hitScoreOn), 'landing', ...(hasSensors ? ['entered_on_way'] : [])];
  return notes.map((name) => script.reset(script.ofBall(name)));
}

/** The ball takes no more part, and is killed after its hooks. */
export function end(script: Script, cause: Cause): Line {
  const body = () => [
    script.set(script.ofBall('cause'), cause),
    script.tag('add', 'resting'),
    script.tag('add', 'ended'),
    script.tag('add', 'eventful'),
  ];
  return script.call(`internal/hooks/note_end_${Cause[cause].toLowerCase()}`, body, 'seldom');
}

export class HookWriter {
  private readonly face: string;
  private readonly speed: string;
  private readonly isInterpreted: string;

  constructor(
    private readonly script: Script,
    private readonly has: { readonly sensors: boolean; readonly colliders: boolean },
  ) {
    this.face = script.ofBall('face');
    this.speed = script.ofBall('speed');
    this.isInterpreted = script.variable('is_interpreted');
  }

  /**
   * In the game, `execute if function #tag` stops at the first function that returns, so one pack's hook could silence
   * another's. The game therefore gets `function #tag`. The interpreter that checks packs lacks that, but its `if function`
   * runs the whole tag. This line of the pack's load tells the two apart by that very difference.
   */
  probe(): Line {
    const { script } = this;
    const steps = [RETURN, script.set(this.isInterpreted, 1)].map(
      (line, index) => script.call(`${PROBE}_${index}`, () => [line]).callee as string,
    );
    script.functionTags.set(PROBE, steps);
    return script.call(PROBE, () => [script.execute([`if function #${script.id(PROBE)}`], RETURN)]);
  }

  /** The lines that end the pack's tick. */
  lines(): Line[] {
    const { script, has } = this;
    const landers = script.balls('eventful', script.scoring({ landing: ANY_VALUE }));
    const forget = () => [
      { text: `data remove ${script.stored('entries')}` },
      script.set(script.variable('entry_key'), 0),
    ];
    return [
      { text: `scoreboard players set ${landers} ${script.own('landed')} 1` },
      this.line(),
      ...(has.sensors
        ? [script.when(script.variable('entry_key'), '1..', script.call('internal/hooks/forget', forget, 'seldom'))]
        : []),
    ];
  }

  /** The one of those lines that runs the hooks of each ball. */
  line(): Line {
    const { script } = this;
    return script.execute(
      [`as ${script.balls('eventful')}`],
      script.call('internal/hooks/run', () => this.ofBall(), 'contact'),
    );
  }

  /** In the kernel's order of events. */
  private ofBall(): Line[] {
    const { script, has } = this;
    const bounceOn = (axis: Axis) => this.whenNoted(hitScoreOn(axis), (hit) => this.impact(axis, hit, 'on_bounce'));
    const entries = (time: EntryTime) => (has.sensors ? [this.whenNoted(time, (key) => this.enter(key), true)] : []);
    const meeting = (hit: string) => [
      script.set(this.face, FACE_OF_BALL),
      script.apply(this.speed, '=', hit),
      script.reset(hit),
      ...this.run('on_bounce'),
    ];
    const ending = () => this.run('on_end');
    return [
      script.tag('remove', 'eventful'),
      script.tag('add', 'hooked'),
      ...entries('entered_at_start'),
      ...(has.colliders ? [this.whenNoted('hit_ball', meeting)] : []),
      bounceOn(0),
      bounceOn(1),
      this.whenNoted('landing', (hit) => this.impact(1, hit, 'on_land')),
      bounceOn(2),
      ...entries('entered_on_way'),
      this.ifAlive(script.isTagged('ended'), script.call('internal/hooks/end', ending, 'seldom')),
      script.execute([script.isTagged('ended')], { text: 'kill @s' }),
      script.tag('remove', 'hooked'),
    ];
  }

  /** `@s` still selects a ball that a hook has killed, and `@e` does not. */
  private ifAlive(condition: string, line: Line): Line {
    const { script } = this;
    return script.execute([condition, 'at @s', `if entity ${script.balls('hooked', 'distance=..1')}`], line);
  }

  private whenNoted(name: string, body: (note: string) => Line[], isSeldom = false): Line {
    const note = this.script.ofBall(name);
    const call = this.script.call(`internal/hooks/${name}`, () => body(note), isSeldom ? 'seldom' : 'contact');
    return this.ifAlive(is(note, ANY_VALUE), call);
  }

  /** These must end their function. */
  private run(hook: string): Line[] {
    const { script, isInterpreted } = this;
    const call = `function #${script.id(hook)}`;
    return [
      script.execute([isNot(isInterpreted, 1)], { text: call }),
      script.execute([is(isInterpreted, 1), `if ${call}`], RETURN),
    ];
  }

  /** `hit` holds the velocity that the ball arrived with on the axis. */
  private impact(axis: Axis, hit: string, hook: string): Line[] {
    const { script, face, speed } = this;
    return [
      script.set(face, 2 * axis + 1),
      script.when(hit, '1..', script.set(face, 2 * axis)),
      script.apply(speed, '=', hit),
      dropSign(script, speed),
      script.reset(hit),
      ...this.run(hook),
    ];
  }

  private enter(key: string): Line[] {
    const { script } = this;
    const first = 'entered[0]';
    const fetch = () => [
      { text: `data modify ${script.stored('entered')} set from ${script.stored('entries.key$(key)')}` },
    ];
    const next = (): Line =>
      script.call('internal/hooks/enter_next', () => [
        script.read(this.face, script.stored(`${first}.face`)),
        script.read(this.speed, script.stored(`${first}.speed`)),
        { text: `data modify ${script.stored('hook')} set from ${script.stored(`${first}.hook`)}` },
        { text: `data remove ${script.stored(first)}` },
        script.call('internal/hooks/enter', () => this.run('on_enter/$(hook)')),
        this.ifAlive(`if data ${script.stored(first)}`, next()),
      ]);
    return [script.pass('key', key), script.reset(key), script.call('internal/hooks/fetch_entries', fetch), next()];
  }
}
