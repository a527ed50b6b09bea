// The bar that plays, steps and scrubs.

import { grouped } from '../../../../core/words.js';
import { button, element, setOptions, setText } from '../../../page-kit/dom.js';
import { type Session, TICKS_PER_SECOND } from '../model/session.js';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 10];
/** After a slow frame, time goes on by no more than this. */
const LONGEST_FRAME_MS = 250;

export class Transport {
  isPlaying = false;
  private readonly play = button('Play', () => this.toggle(), { class: 'play', title: 'Space' });
  private readonly speed = setOptions(
    element('select', { 'aria-label': 'Speed', title: '[ and ]' }),
    SPEEDS.map((speed) => `${speed}×`),
    SPEEDS.indexOf(1),
  );
  private readonly scrubber = element('input', { type: 'range', 'aria-label': 'Timeline', min: 0, value: 0 });
  private readonly readout = element('span', { id: 'tick' });
  private readonly total = element('span', { class: 'faint' });
  readonly root = element(
    'footer',
    {},
    this.play,
    button('‹', () => this.step(-1), { 'aria-label': 'Step back', title: 'Comma' }),
    button('›', () => this.step(1), { 'aria-label': 'Step', title: 'Full stop' }),
    this.scrubber,
    element('span', { class: 'clock' }, element('span', { class: 'faint' }, 'tick '), this.readout, this.total),
    this.speed,
  );

  constructor(private readonly sessionOf: () => Session | undefined) {
    this.scrubber.addEventListener('input', () => this.pauseAt(this.scrubber.valueAsNumber));
  }

  toggle(): void {
    const session = this.sessionOf();
    this.isPlaying = !this.isPlaying;
    if (session) session.seek(this.isPlaying && session.time === session.lastTick ? 0 : session.tick);
  }

  pauseAt(tick: number): void {
    this.isPlaying = false;
    this.sessionOf()?.seek(tick);
  }

  step(ticks: number): void {
    this.pauseAt((this.sessionOf()?.tick ?? 0) + ticks);
  }

  changeSpeed(steps: number): void {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.selectedIndex + steps, SPEEDS.length - 1));
  }

  /** Time waits for a simulation that cannot keep up. */
  advance(session: Session, elapsedMs: number): void {
    if (!this.isPlaying || session.timeline.tick !== session.tick) return;
    const seconds = Math.min(elapsedMs, LONGEST_FRAME_MS) / 1000;
    session.seek(session.time + seconds * TICKS_PER_SECOND * SPEEDS[this.speed.selectedIndex]);
    this.isPlaying = session.time < session.lastTick;
  }

  show({ tick, lastTick, timeline }: Session): void {
    setText(this.play, this.isPlaying ? 'Pause' : 'Play');
    Object.assign(this.scrubber, { max: lastTick, value: tick });
    setText(this.readout, grouped(timeline.tick));
    setText(this.total, ` / ${grouped(lastTick)}`);
  }
}
