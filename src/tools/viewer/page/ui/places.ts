// The block under the pointer, the places that the user has picked, and the last throw, each ready to be copied.

import { stringify } from 'yaml';
import { vectorToUnits } from '../../../../core/units.js';
import { perAxis, type UnitBox, type Vector } from '../../../../core/vector.js';
import { button, copyButton, element, setText } from '../../../page-kit/dom.js';
import type { Picture } from '../draw/picture.js';
import type { Spot } from '../draw/pointing.js';
import { freeStartAlong, roundedPoint } from '../model/free-space.js';
import type { Session } from '../model/session.js';
import { entryOf } from '../model/throws.js';

const KINDS = ['block', 'start', 'target'] as const;
type Kind = (typeof KINDS)[number];

/** A start is this far from the face that was picked. Over a floor, that is about where a player throws from. */
const START_GAP_BLOCKS = 1.5;
const MARK_HALF_BLOCKS = 0.12;
export const NO_ROOM = 'There is no room for the entity to start there.';

const textOf = (point: Vector) => `[${point.join(', ')}]`;
const listItemOf = (fields: object) =>
  `- ${stringify(fields, { collectionStyle: 'flow', lineWidth: 0 }).replaceAll('[ ', '[').replaceAll(' ]', ']')}`;

export class Places {
  /** They are in the scenario's coordinates, so they stay when the file is saved. */
  picked: Partial<Record<Kind, Vector>> = {};
  /** What the next click picks, if anything. */
  picking: Kind | undefined;
  readonly readout = element('p', { id: 'pointed', class: 'pointed' });
  private pointed: Spot | undefined;
  private blockName = '';
  private targetBlock: Vector | undefined;
  private entryText = '';
  private readonly rows = KINDS.map((kind) => ({
    kind,
    pick: button(`Pick ${kind}`, () => this.arm(this.picking === kind ? undefined : kind)),
    value: element('code', { id: kind }),
    copy: copyButton('Copy', () => textOf(this.picked[kind] as Vector), { 'aria-label': `Copy ${kind}` }),
  }));
  private readonly launch = element('p', { id: 'throw', class: 'facts' });
  private readonly note = element('p', { class: 'notes', role: 'status' });
  private readonly copyThrow = copyButton('Copy throw', () => this.entryText);
  private readonly copySensor = copyButton('Copy sensor', () => this.sensorText(), {
    title: 'One block, at the target',
  });
  private readonly clear = button('Clear', () => this.forget(), { title: 'Forgets the picked places' });
  readonly root = element(
    'section',
    { class: 'places' },
    element('h2', {}, 'Places'),
    element('div', { class: 'row' }, ...this.rows.map(({ pick }) => pick)),
    this.note,
    ...this.rows.map(({ kind, value, copy }) =>
      element('div', { class: 'place' }, element('span', { class: 'faint' }, kind), value, copy),
    ),
    this.launch,
    element('div', { class: 'row' }, this.copyThrow, this.copySensor, this.clear),
  );
  private marked = '';

  constructor(private readonly picture: Picture) {}

  arm(kind: Kind | undefined): void {
    this.picking = kind;
    this.say(kind ? `Click a block to pick the ${kind}.` : '');
    // On a narrow screen the panel is under the scene.
    if (kind) this.picture.stage.canvas.scrollIntoView({ block: 'nearest' });
  }

  say(note: string): void {
    setText(this.note, note);
  }

  point(spot: Spot | undefined): void {
    this.pointed = spot;
    setText(this.readout, spot ? `${textOf(spot.block)} ${spot.name}` : '');
  }

  /** Picks the block under the pointer, and copies its coordinates. */
  copyPointed(): void {
    if (!this.pointed) return;
    this.pickBlock(this.pointed);
    this.rows[0].copy.click();
  }

  /** Takes the spot as the place that is being picked. Returns whether that makes a new pair of a start and a target. */
  pick({ scenario, timeline }: Session, spot: Spot): boolean {
    const { picking, picked } = this;
    const { point, normal } = spot;
    this.arm(undefined);
    if (picking === 'block') this.pickBlock(spot);
    else if (picking === 'start') {
      picked.start = freeStartAlong(scenario, timeline, [point, normal], START_GAP_BLOCKS);
      if (!picked.start) this.say(NO_ROOM);
    } else {
      picked.target = roundedPoint(point);
      this.targetBlock = perAxis((axis) => Math.floor(point[axis] + normal[axis] / 100));
    }
    return picking !== 'block' && picked.start !== undefined && picked.target !== undefined;
  }

  show({ scenario, timeline }: Session): void {
    for (const { kind, pick, value } of this.rows) {
      const place = this.picked[kind];
      pick.ariaPressed = String(kind === this.picking);
      setText(value, place ? `${textOf(place)} ${kind === 'block' ? this.blockName : ''}`.trim() : '');
    }
    const launch = timeline.throws.at(-1)?.launch;
    const lines = launch
      ? [
          `position: ${textOf(launch.position)}`,
          `speed: ${launch.speed}`,
          `yaw: ${launch.yaw}`,
          `pitch: ${launch.pitch}`,
        ]
      : [];
    setText(this.launch, lines.join('\n'));
    this.entryText = launch ? listItemOf(entryOf(scenario, launch)) : '';
    this.copyThrow.hidden = !launch;
    this.copySensor.hidden = !this.picked.target;
    this.clear.hidden = KINDS.every((kind) => !this.picked[kind]);
    this.mark(scenario.terrain.origin);
  }

  private pickBlock({ block, name }: Spot): void {
    this.picked.block = block;
    this.blockName = name;
  }

  private forget(): void {
    this.picked = {};
    this.arm(undefined);
  }

  private sensorText(): string {
    const min = this.targetBlock as Vector;
    return listItemOf({ name: 'target', min, max: min.map((each) => each + 1) });
  }

  /** Draws a box on each picked place, and on the block under the pointer. */
  private mark(origin: Vector): void {
    const boxAround = (point: Vector, before: number, after: number) => ({
      low: vectorToUnits(
        perAxis((axis) => point[axis] - before),
        origin,
      ),
      high: vectorToUnits(
        perAxis((axis) => point[axis] + after),
        origin,
      ),
    });
    const marks = KINDS.flatMap((kind): { name: string; box: UnitBox }[] => {
      const place = this.picked[kind];
      if (!place) return [];
      const box = kind === 'block' ? boxAround(place, 0, 1) : boxAround(place, MARK_HALF_BLOCKS, MARK_HALF_BLOCKS);
      return [{ name: kind, box }];
    });
    if (this.pointed) marks.push({ name: '', box: boxAround(this.pointed.block, 0, 1) });
    if (JSON.stringify(marks) === this.marked) return;
    this.marked = JSON.stringify(marks);
    this.picture.marks.show(marks);
    this.picture.isStale = true;
  }
}
