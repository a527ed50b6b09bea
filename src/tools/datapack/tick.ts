// One tick of one kind of ball: the scoreboard rule of docs/physics.md, as commands.
//
// A tick works on variables, and writes them back only if all the blocks that it looked at were loaded. So a ball
// waits at an unloaded chunk, and then takes the path that it would have had.

import { MAX_SPEED_UNITS } from '../../../assembly/abi/units.js';
import { AXIS_NAMES, type Vector } from '../../core/vector.js';
import { dragged } from './arithmetic.js';
import { type Kind, keptScoreOn, nameOf } from './balls.js';
import { show } from './display.js';
import { Cause, end, retractEvents } from './hooks.js';
import { rest } from './rest.js';
import { comment, type Line, type Script } from './script.js';
import type { SensorWriter } from './sensors/triggers.js';
import type { Solidity } from './solidity.js';
import { StepWriter } from './step.js';
import { loseUnlessWithin, Verdict, verdictOf } from './verdict.js';

/** What the ticks of all kinds share. */
export interface Surroundings {
  readonly script: Script;
  readonly origin: Vector;
  readonly solidity: Solidity;
  readonly sensors: SensorWriter;
}

export class TickWriter {
  private readonly script: Script;
  private readonly folder: string;
  /** The scores that a tick may change, besides the position. */
  private readonly changing: readonly string[];

  constructor(
    private readonly surroundings: Surroundings,
    private readonly kind: Kind,
  ) {
    this.script = surroundings.script;
    this.folder = `internal/${nameOf(kind)}`;
    this.changing = [
      ...AXIS_NAMES.map((name) => `v${name}`),
      ...kind.draggedAxes.map((axis) => `r${AXIS_NAMES[axis]}`),
      ...(kind.acceleratedAxes.includes(1) ? ['ay'] : []),
    ];
  }

  /** The line that runs a tick for each ball of the kind that is awake. */
  line(): Line {
    const { script } = this;
    const awake = script.balls(nameOf(this.kind), `tag=!${script.own('resting')}`);
    return script.execute(
      [`as ${awake}`, 'at @s'],
      script.call(`${this.folder}/tick`, () => this.tick()),
    );
  }

  private tick(): Line[] {
    const { script, kind, folder } = this;
    const { solidity, origin, sensors } = this.surroundings;
    const verdict = verdictOf(script);
    const [early, late] = kind.order
      .split('S')
      .map((stages) => [...stages].flatMap((stage) => (stage === 'A' ? this.accelerate() : this.drag())));
    const unlessStopped = () => [
      script.when(
        verdict,
        Verdict.Done,
        script.call(`${folder}/after_step`, () => late),
      ),
    ];
    const discard = () => [
      ...retractEvents(script, sensors.areAny),
      script.when(verdict, Verdict.Lost, end(script, Cause.Lost)),
    ];
    return [
      ...this.changing.map((name) => script.apply(script.variable(name), '=', script.ofBall(name))),
      script.set(verdict, Verdict.Done),
      ...early,
      ...new StepWriter(script, solidity, kind, origin).lines(),
      ...sensors.senseMove(),
      ...(sensors.canStop && late.length > 0 ? unlessStopped() : late),
      script.when(
        verdict,
        `..${Verdict.Removed}`,
        script.call(`${folder}/keep`, () => this.keep()),
      ),
      script.when(verdict, `${Verdict.Waits}..`, script.call('internal/discard', discard, 'seldom')),
    ];
  }

  private accelerate(): Line[] {
    const { script } = this;
    const velocity = script.vector('v');
    return this.kind.acceleratedAxes.flatMap((axis) => [
      comment(`Accelerate on ${AXIS_NAMES[axis]}.`),
      script.apply(velocity[axis], '+=', axis === 1 ? script.variable('ay') : script.ofBall(`a${AXIS_NAMES[axis]}`)),
      loseUnlessWithin(script, velocity[axis], MAX_SPEED_UNITS),
    ]);
  }

  private drag(): Line[] {
    const { script } = this;
    return this.kind.draggedAxes.flatMap((axis) => [
      comment(`Drag on ${AXIS_NAMES[axis]}.`),
      ...dragged(script, script.vector('v')[axis], script.ofBall(keptScoreOn(axis)), script.vector('r')[axis]),
    ]);
  }

  /** A ball rests after a tick that began without motion and left it where it was, since every later tick would do the same. */
  private restIfUnchanged(): Line {
    const { script } = this;
    const motion = [
      ...AXIS_NAMES.map((name) => `v${name}`),
      ...this.kind.acceleratedAxes.map((axis) => `a${AXIS_NAMES[axis]}`),
    ];
    const conditions = [
      `if entity @s[${script.scoring(Object.fromEntries(motion.map((name) => [name, 0])))}]`,
      `if score ${script.variable('py')} = ${script.ofBall('py')}`,
    ];
    return script.execute(conditions, rest(script));
  }

  private keep(): Line[] {
    const { script, kind } = this;
    const { origin, sensors } = this.surroundings;
    return [
      this.restIfUnchanged(),
      ...script.applyEach(script.vectorOfBall('p'), '=', script.vector('p')),
      ...this.changing.map((name) => script.apply(script.ofBall(name), '=', script.variable(name))),
      show(script, origin),
      ...(kind.hasLifetime ? script.add(script.ofBall('ticks_left'), -1) : []),
      ...sensors.countIgnoredTick(),
      ...sensors.obey(verdictOf(script)),
    ];
  }
}
