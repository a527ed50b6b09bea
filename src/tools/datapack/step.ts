// The stage Step of the scoreboard rule, as commands: the probes, the bounces and the move.

import { MAX_POSITION_UNITS, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { AXES, AXIS_NAMES, type Axis, perAxis, type Vector } from '../../core/vector.js';
import { dropSign, scaled } from './arithmetic.js';
import { type Kind, nameOf } from './balls.js';
import { HALF_UNIT_BLOCKS, isInRange, passPlace, positionedAt, UNIT } from './display.js';
import { noteBounce, noteLanding } from './hooks.js';
import { comment, type Line, RETURN, type Scores, type Script } from './script.js';
import type { Solidity } from './solidity.js';
import { decide, loseUnlessWithin, Verdict } from './verdict.js';

export class StepWriter {
  private readonly position: Scores;
  private readonly velocity: Scores;
  private readonly folder: string;

  constructor(
    private readonly script: Script,
    private readonly solidity: Solidity,
    private readonly kind: Kind,
    private readonly origin: Vector,
  ) {
    this.position = script.vector('p');
    this.velocity = script.vector('v');
    this.folder = `internal/${nameOf(kind)}`;
  }

  /** These leave the end of the move in the variables px, py and pz, and pass it on to be shown. */
  lines(): Line[] {
    const { script, position, velocity } = this;
    const scrape = () =>
      [0, 2].flatMap((axis) => scaled(script, velocity[axis], script.ofBall('kept_on_ground'), true));
    const start = script.vectorOfBall('p');
    return [
      ...(this.kind.hasGroundDrag
        ? [script.when(script.ofBall('landed'), 1, script.call('internal/scrape', scrape, 'contact'))]
        : []),
      comment('Move as if nothing were in the way.'),
      ...AXES.flatMap((axis) => [
        script.pass(`s${AXIS_NAMES[axis]}`, script.apply(position[axis], '=', start[axis]), UNIT),
        script.pass(`d${AXIS_NAMES[axis]}`, script.apply(position[axis], '+=', velocity[axis]), UNIT),
      ]),
      script.call(`${this.folder}/check_move`, () => [
        this.returnIfFree(),
        script.call(`${this.folder}/step`, () => this.stepByProbes(), 'contact'),
      ]),
    ];
  }

  /** Makes all three probes in one command. In most ticks they find nothing, and the plain move stands. */
  private returnIfFree(): Line {
    const probeOn = (probed: Axis) =>
      AXES.map((axis) => `~$(${axis === probed ? 'd' : 's'}${AXIS_NAMES[axis]})`).join(' ');
    const conditions = [
      // With half a unit added, no rounding of a double can carry a point over the edge of a block.
      positionedAt(perAxis((axis) => this.origin[axis] + HALF_UNIT_BLOCKS)),
      ...isInRange(this.position),
      ...['s', 'd'].flatMap((x) => ['s', 'd'].map((z) => `if loaded ~$(${x}x) 0 ~$(${z}z)`)),
      ...AXES.flatMap((axis) => this.solidity.isSurelyPassable(probeOn(axis))),
    ];
    return { ...this.script.execute(conditions, RETURN), endsFlight: true };
  }

  private stepByProbes(): Line[] {
    const { script, position, velocity } = this;
    return [
      ...script.applyEach(position, '=', script.vectorOfBall('p')),
      ...this.passBlock(1, false),
      ...this.passBlock(2, false),
      ...AXES.flatMap((axis) => this.probe(axis)),
      comment('Move.'),
      ...script.applyEach(position, '+=', velocity),
      ...position.map((score) => loseUnlessWithin(script, score, MAX_POSITION_UNITS)),
      ...passPlace(script, position),
      ...this.passBlock(0, false),
      ...this.passBlock(2, false),
      script.call('internal/check_loaded', () => [this.waitUnlessLoaded()]),
    ];
  }

  private passBlock(axis: Axis, isAhead: boolean): Line[] {
    const { script, origin } = this;
    const block = script.variable('block');
    const [first, ...others] = [
      script.apply(block, '=', this.position[axis]),
      ...(isAhead ? [script.apply(block, '+=', this.velocity[axis])] : []),
      script.apply(block, '/=', UNITS_PER_BLOCK),
      ...(origin[axis] === 0 ? [] : [script.apply(block, '+=', origin[axis])]),
    ];
    return [first, ...others.slice(0, -1), script.pass(AXIS_NAMES[axis], others[others.length - 1])];
  }

  private waitUnlessLoaded(): Line {
    return decide(this.script, 'unless loaded $(x) 0 $(z)', Verdict.Waits);
  }

  private probe(axis: Axis): Line[] {
    const { script } = this;
    const name = AXIS_NAMES[axis];
    const bounce = () => script.call(`${this.folder}/bounce_${name}`, () => this.bounce(axis), 'contact');
    return [
      comment(`Look one tick ahead on ${name}.`),
      ...this.passBlock(axis, true),
      script.call(`${this.folder}/probe_${name}`, () => [
        this.waitUnlessLoaded(),
        ...this.solidity.whenSolid(bounce()),
      ]),
      ...(axis === 2 ? [] : this.passBlock(axis, false)),
    ];
  }

  private bounce(axis: Axis): Line[] {
    const { script, kind, velocity } = this;
    const restitution = this.solidity.restitution();
    const shareOn = (each: Axis) => (each === axis ? restitution.score : script.ofBall('kept_in_bounce'));
    const speed = script.variable('speed');
    const landing = () => [
      script.apply(speed, '=', velocity[axis]),
      dropSign(script, speed),
      script.execute(
        [`if score ${speed} <= ${script.ofBall('rest_speed')}`],
        script.call(`${this.folder}/land`, () => this.land(), 'contact'),
      ),
    ];
    return [
      ...noteBounce(script, axis, velocity[axis]),
      ...restitution.lines,
      script.apply(velocity[axis], '*=', -1),
      ...AXES.flatMap((each) => scaled(script, velocity[each], shareOn(each), kind.truncates)),
      ...(axis === 1 ? landing() : []),
    ];
  }

  private land(): Line[] {
    const { script, kind } = this;
    const [height, gravity] = [this.position[1], script.variable('ay')];
    const keepGravity = script.execute(
      [`unless score ${gravity} matches 0`],
      script.apply(script.ofBall('saved_ay'), '=', gravity),
    );
    return [
      ...(kind.truncates
        ? script.add(height, UNITS_PER_BLOCK - 1).map((line) => script.when(height, '..-1', line))
        : []),
      script.apply(height, '/=', UNITS_PER_BLOCK),
      script.apply(height, '*=', UNITS_PER_BLOCK),
      ...script.add(height, 1),
      script.set(this.velocity[1], 0),
      ...(kind.acceleratedAxes.includes(1) ? [keepGravity, script.set(gravity, 0)] : []),
      ...noteLanding(script),
    ];
  }
}
