// Joins the session, the picture and the controls, once in each frame.

import { element } from '../../page-kit/dom.js';
import type { ViewData } from '../view-data.js';
import { Picture } from './draw/picture.js';
import { Session } from './model/session.js';
import { openSource } from './model/source.js';
import { CounterList } from './ui/counters.js';
import { Heading } from './ui/heading.js';
import { bindKeys } from './ui/input.js';
import { Inspector } from './ui/inspector.js';
import { Places } from './ui/places.js';
import { ScenePointer } from './ui/scene-pointer.js';
import { Sight } from './ui/sight.js';
import { Transport } from './ui/transport.js';
import { tuner } from './ui/tuner.js';

/** Meshing, stepping and plotting each get this long in a frame. Catching up gets longer, as nothing moves then. */
const FRAME_BUDGET_MS = 12;
const CATCHING_UP_BUDGET_MS = 60;
const LONGEST_BUDGET_MS = 1500;

const HINT = 'Drag to orbit · click to throw · click a ball to plot it · C copies the block';
const PARTIAL_NOTE = 'The terrain is too large to draw whole. What is far away is left out, and still counts.';

export class App {
  private session: Session | undefined;
  private readonly canvas = element('canvas', {
    tabindex: 0,
    role: 'img',
    'aria-label': 'The scene. Arrows orbit, and T throws a ball.',
  });
  private readonly picture = new Picture(this.canvas);
  private readonly transport = new Transport(() => this.session);
  private readonly inspector = new Inspector(() => this.session);
  private readonly heading = new Heading();
  private readonly sight = new Sight(this.picture);
  private readonly places = new Places(this.picture);
  private readonly pointer = new ScenePointer(() => this.session, this.picture, this.places, this.transport);
  private readonly counters = new CounterList();
  private readonly tunerSlot = element('div');
  private readonly root = element(
    'main',
    { 'aria-busy': 'true' },
    element(
      'aside',
      {},
      this.heading.root,
      this.places.root,
      this.inspector.root,
      this.tunerSlot,
      this.sight.root,
      this.counters.root,
    ),
    element(
      'div',
      { class: 'scene' },
      this.canvas,
      this.picture.sensors.labels,
      this.picture.marks.labels,
      this.picture.compass.root,
      element('div', { class: 'captions' }, element('p', { class: 'hint' }, HINT), this.places.readout),
      this.transport.root,
    ),
  );
  private shown = '';
  private wasMeshing = false;
  private lastFrameMs = 0;
  private workEndedMs = performance.now();

  constructor(private readonly run: (work: Promise<void>) => void) {
    const { transport, picture, places } = this;
    document.body.prepend(this.root);
    bindKeys({
      ' ': () => transport.toggle(),
      ',': () => transport.step(-1),
      '.': () => transport.step(1),
      Home: () => transport.pauseAt(0),
      End: () => transport.pauseAt(Infinity),
      '[': () => transport.changeSpeed(-1),
      ']': () => transport.changeSpeed(1),
      t: () => this.pointer.throwByKey(),
      c: () => places.copyPointed(),
      f: () => picture.frame(),
      Escape: () => {
        this.session?.select(undefined);
        places.arm(undefined);
        this.canvas.focus();
      },
      ArrowLeft: () => picture.stage.orbit(-1, 0, 0),
      ArrowRight: () => picture.stage.orbit(1, 0, 0),
      ArrowUp: () => picture.stage.orbit(0, 1, 0),
      ArrowDown: () => picture.stage.orbit(0, -1, 0),
      '+': () => picture.stage.orbit(0, 0, 1),
      '=': () => picture.stage.orbit(0, 0, 1),
      '-': () => picture.stage.orbit(0, 0, -1),
    });
    addEventListener('hashchange', () => this.followAddress());
    picture.stage.renderer.setAnimationLoop((nowMs) => this.session && this.showFrame(this.session, nowMs));
  }

  /** The time and the selection stay as they were, and so does the camera unless the scene has left it. */
  async load(view: ViewData): Promise<void> {
    const session = await Session.open(await openSource(view));
    const earlier = this.session;
    this.session = session;
    this.shown = '';
    this.picture.load(session.scenario, session.survey);
    this.sight.refresh(session.scenario.terrain.origin[1]);
    this.tunerSlot.replaceChildren(tuner(session, this.run));
    this.heading.showNotes(view.name, view.warnings);
    session.seek(earlier?.time ?? 0);
    session.select(earlier?.selectedId ?? (session.scenario.entityCount === 1 ? 0 : undefined));
    if (!earlier || !this.picture.isInSight) this.picture.frame();
    if (earlier) return;
    this.transport.isPlaying = !matchMedia('(prefers-reduced-motion)').matches;
    this.followAddress();
  }

  /** Goes to the tick and the entity in the URL, as in #tick=120&entity=7. */
  private followAddress(): void {
    const wishes = new URLSearchParams(location.hash.slice(1));
    if (wishes.has('tick')) this.transport.pauseAt(Math.round(Number(wishes.get('tick'))) || 0);
    if (wishes.has('entity')) this.session?.select(Number(wishes.get('entity')));
  }

  private showFrame(session: Session, nowMs: number): void {
    const { picture, transport } = this;
    const { playback, timeline } = session;
    transport.advance(session, nowMs - this.lastFrameMs);
    this.lastFrameMs = nowMs;
    // Where drawing is slow, more is done between two drawings.
    const drawingMs = performance.now() - this.workEndedMs;
    const catchingUpMs = Math.min(Math.max(CATCHING_UP_BUDGET_MS, 2 * drawingMs), LONGEST_BUDGET_MS);
    const deadline = (isLong: boolean) => performance.now() + (isLong ? catchingUpMs : FRAME_BUDGET_MS);
    const isMeshing = picture.buildTerrain(deadline(true));
    const isCatchingUp = !transport.isPlaying || Math.abs(session.tick - timeline.tick) > 10;
    const hasArrived = playback.approach(session.tick, deadline(isCatchingUp));
    const hasPlot = session.recordHeights(deadline(!transport.isPlaying));
    const isMoving = transport.isPlaying || !hasArrived;
    const state = `${session.revision} ${timeline.tick} ${isMoving}`;
    if (state !== this.shown) {
      picture.showEntities(playback);
      this.heading.show(session, isMoving);
      this.counters.show(timeline.counters);
    }
    this.shown = state;
    const { name, warnings } = session.source.view;
    if (this.wasMeshing && !isMeshing && !picture.isWhole) this.heading.showNotes(name, [...warnings, PARTIAL_NOTE]);
    this.pointer.showPointed(session, this.wasMeshing && !isMeshing);
    this.places.show(session);
    this.wasMeshing = isMeshing;
    transport.show(session);
    this.inspector.show(session);
    this.workEndedMs = performance.now();
    picture.draw(playback, hasArrived ? 1 - (session.tick - session.time) : 1);
    this.root.ariaBusy = String(isMeshing || !hasArrived || !hasPlot);
  }
}
