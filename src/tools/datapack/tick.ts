// One tick of one kind of ball: the scoreboard rule of docs/physics.md, as commands.
//
// A tick works on variables, and writes them back only if all the blocks that it looked at were loaded. So a ball
// waits at an unloaded chunk, and then takes the path that it would have had.

import { MAX_POSITION_UNITS, MAX_SPEED_UNITS, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { toBlocks } from '../../core/units.js';
import { AXES, AXIS_NAMES, type Axis, type Vector } from '../../core/vector.js';
import { dragged, scaled } from './arithmetic.js';
import { type Kind, keptScoreOn } from './balls.js';
import { comment, type Line, type Script } from './script.js';
import type { Solidity } from './solidity.js';

enum Verdict {
  Done,
  Waits,
  Lost,
}

const within = (most: number) => `${-most}..${most}`;

/** Shows the ball at the variables px, py and pz. Nothing is ever read back from where it is shown. */
function show(script: Script, origin: Vector): Line[] {
  const from = `positioned ${origin.map((blocks) => blocks.toFixed(1)).join(' ')}`;
  return [
    ...AXIS_NAMES.map((name) => script.pass(`d${name}`, script.variable(`p${name}`), toBlocks(1).toFixed(5))),
    script.call('internal/show', () => [script.execute([from], { text: 'tp @s ~$(dx) ~$(dy) ~$(dz)' })]),
  ];
}

export function isInRange(script: Script): string[] {
  return AXIS_NAMES.map((name) => `if score ${script.variable(`p${name}`)} matches ${within(MAX_POSITION_UNITS)}`);
}

export class TickWriter {
  private readonly verdict: string;
  /** The scores that a tick may change. */
  private readonly changing: readonly string[];

  /** `folder` is where its functions go. */
  constructor(
    private readonly script: Script,
    private readonly solidity: Solidity,
    private readonly kind: Kind,
    private readonly origin: Vector,
    private readonly folder: string,
  ) {
    this.verdict = script.variable('verdict');
    this.changing = [
      ...['p', 'v'].flatMap((prefix) => AXIS_NAMES.map((name) => prefix + name)),
      ...kind.draggedAxes.map((axis) => `r${AXIS_NAMES[axis]}`),
      ...(kind.acceleratedAxes.includes(1) ? ['ay'] : []),
      ...(kind.hasGroundDrag ? ['landed'] : []),
    ];
  }

  /** The line that runs a tick, as the ball. */
  call(): Line {
    const { script, verdict } = this;
    const stages: Record<string, () => Line[]> = {
      A: () => this.accelerate(),
      D: () => this.drag(),
      S: () => this.step(),
    };
    return script.call(`${this.folder}/tick`, () => [
      ...this.changing.map((name) => script.apply(script.variable(name), '=', script.ofBall(name))),
      script.set(verdict, Verdict.Done),
      ...[...this.kind.order].flatMap((stage) => stages[stage]()),
      script.when(
        verdict,
        Verdict.Done,
        script.call(`${this.folder}/keep`, () => this.keep()),
      ),
      script.when(verdict, Verdict.Lost, { text: 'kill @s' }),
    ]);
  }

  private of(prefix: string, axis: Axis): string {
    return this.script.variable(prefix + AXIS_NAMES[axis]);
  }

  private loseUnlessWithin(score: string, most: number): Line {
    const { script, verdict } = this;
    const isOut = [`unless score ${score} matches ${within(most)}`, `if score ${verdict} matches ${Verdict.Done}`];
    return script.execute(isOut, script.set(verdict, Verdict.Lost));
  }

  private accelerate(): Line[] {
    const { script } = this;
    return this.kind.acceleratedAxes.flatMap((axis) => [
      comment(`Accelerate on ${AXIS_NAMES[axis]}.`),
      script.apply(this.of('v', axis), '+=', axis === 1 ? this.of('a', axis) : script.ofBall(`a${AXIS_NAMES[axis]}`)),
      this.loseUnlessWithin(this.of('v', axis), MAX_SPEED_UNITS),
    ]);
  }

  private drag(): Line[] {
    const { script } = this;
    return this.kind.draggedAxes.flatMap((axis) => [
      comment(`Drag on ${AXIS_NAMES[axis]}.`),
      ...dragged(script, this.of('v', axis), script.ofBall(keptScoreOn(axis)), this.of('r', axis)),
    ]);
  }

  private step(): Line[] {
    const { script } = this;
    const scrape = () =>
      ([0, 2] as const).flatMap((axis) => scaled(script, this.of('v', axis), script.ofBall('kept_on_ground'), true));
    return [
      ...(this.kind.hasGroundDrag
        ? [script.when(script.variable('landed'), 1, script.call('internal/scrape', scrape, false))]
        : []),
      ...this.passBlock(1, false),
      ...this.passBlock(2, false),
      ...AXES.flatMap((axis) => this.probe(axis)),
      comment('Move.'),
      ...AXES.flatMap((axis) => [
        script.apply(this.of('p', axis), '+=', this.of('v', axis)),
        this.loseUnlessWithin(this.of('p', axis), MAX_POSITION_UNITS),
      ]),
      ...this.passBlock(0, false),
      ...this.passBlock(2, false),
      script.call('internal/check_loaded', () => [this.waitUnlessLoaded()]),
    ];
  }

  /** Passes whole blocks, since a scaled double falls into the wrong block on a negative boundary. */
  private passBlock(axis: Axis, isAhead: boolean): Line[] {
    const { script } = this;
    const block = script.variable('block');
    return [
      script.apply(block, '=', this.of('p', axis)),
      ...(isAhead ? [script.apply(block, '+=', this.of('v', axis))] : []),
      script.apply(block, '/=', UNITS_PER_BLOCK),
      ...script.add(block, this.origin[axis]),
      script.pass(AXIS_NAMES[axis], block),
    ];
  }

  private waitUnlessLoaded(): Line {
    const { script, verdict } = this;
    return script.execute(
      ['unless loaded $(x) 0 $(z)', `if score ${verdict} matches ${Verdict.Done}`],
      script.set(verdict, Verdict.Waits),
    );
  }

  private probe(axis: Axis): Line[] {
    const { script } = this;
    const name = AXIS_NAMES[axis];
    const bounce = () => script.call(`${this.folder}/bounce_${name}`, () => this.bounce(axis), false);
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
    const { script, kind } = this;
    const restitution = this.solidity.restitution();
    const shareOn = (each: Axis) => (each === axis ? restitution.score : script.ofBall('kept_in_bounce'));
    const speed = script.variable('speed');
    const isSlow = `if score ${speed} <= ${script.ofBall('rest_speed')}`;
    const landing = () => [
      script.apply(speed, '=', this.of('v', axis)),
      script.when(speed, '..-1', script.apply(speed, '*=', -1)),
      script.execute(
        [isSlow],
        script.call(`${this.folder}/land`, () => this.land(), false),
      ),
    ];
    return [
      ...restitution.lines,
      script.apply(this.of('v', axis), '*=', -1),
      ...AXES.flatMap((each) => scaled(script, this.of('v', each), shareOn(each), kind.truncates)),
      ...(axis === 1 ? landing() : []),
    ];
  }

  private land(): Line[] {
    const { script } = this;
    const height = this.of('p', 1);
    return [
      ...(this.kind.truncates
        ? script.add(height, UNITS_PER_BLOCK - 1).map((line) => script.when(height, '..-1', line))
        : []),
      script.apply(height, '/=', UNITS_PER_BLOCK),
      script.apply(height, '*=', UNITS_PER_BLOCK),
      ...script.add(height, 1),
      script.set(this.of('v', 1), 0),
      script.set(this.of('a', 1), 0),
      script.set(script.variable('landed'), 1),
    ];
  }

  private keep(): Line[] {
    const { script } = this;
    const ageing = () => [
      ...script.add(script.ofBall('ticks_left'), -1),
      script.when(script.ofBall('ticks_left'), '..0', { text: 'kill @s' }),
    ];
    return [
      ...this.changing.map((name) => script.apply(script.ofBall(name), '=', script.variable(name))),
      ...show(script, this.origin),
      ...(this.kind.hasLifetime ? ageing() : []),
    ];
  }
}
