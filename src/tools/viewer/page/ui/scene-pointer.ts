// What the pointer does in the scene: it names blocks, picks places, selects entities and throws.

import { Vector2 } from 'three';
import type { Vector } from '../../../../core/vector.js';
import type { Picture } from '../draw/picture.js';
import { freeStartAlong } from '../model/free-space.js';
import type { Session } from '../model/session.js';
import { bindPointer } from './input.js';
import { NO_ROOM, type Places } from './places.js';
import type { Transport } from './transport.js';

export class ScenePointer {
  /** Where the pointer is, and what the block under it was last looked up for. */
  private readonly hover: { at?: Vector2; lookedUpFor: string } = { lookedUpFor: '' };

  constructor(
    private readonly sessionOf: () => Session | undefined,
    private readonly picture: Picture,
    private readonly places: Places,
    private readonly transport: Transport,
  ) {
    bindPointer(
      picture.stage.canvas,
      (at, isShifted) => this.click(at, !isShifted),
      (at) => {
        this.hover.at = at;
      },
    );
  }

  private click(at: Vector2, maySelect: boolean): void {
    const [session, places] = [this.sessionOf(), this.places];
    if (!session) return;
    const pointer = this.picture.pointerAt(at);
    if (places.picking) {
      const spot = pointer.spotIn(session.timeline);
      if (spot && places.pick(session, spot)) this.throwAt(undefined);
      return;
    }
    const id = maySelect ? pointer.entityIn(session.timeline) : undefined;
    if (id === undefined) this.throwAt(at);
    else session.select(id);
  }

  /** Throws at the picked target, or else at the middle of the scene. */
  throwByKey(): void {
    this.throwAt(this.places.picked.target ? undefined : new Vector2());
  }

  /** Throws at a place on the canvas, or else at the picked target. Without a picked start, it comes from the camera's side. */
  private throwAt(at: Vector2 | undefined): void {
    const [session, places] = [this.sessionOf(), this.places];
    if (!session) return;
    const { scenario, timeline } = session;
    const aim = this.picture.pointerAt(at ?? new Vector2()).aimIn(timeline);
    const to = at ? aim.to : (places.picked.target as Vector);
    const from = places.picked.start ?? freeStartAlong(scenario, timeline, [to, aim.toCamera], aim.wayBlocks);
    const isThrown = from !== undefined && session.throwBall(from, to);
    places.say(isThrown ? '' : NO_ROOM);
    this.transport.isPlaying ||= isThrown;
  }

  /** Finding a block is slow in a large terrain, so it is done only when the pointer, the camera or the terrain has changed. */
  showPointed({ timeline }: Session, hasTerrainChanged: boolean): void {
    const { hover, picture } = this;
    const wanted = `${hover.at?.toArray()} ${picture.stage.camera.position.toArray()}`;
    if (hasTerrainChanged || wanted !== hover.lookedUpFor)
      this.places.point(hover.at && picture.pointerAt(hover.at).spotIn(timeline));
    hover.lookedUpFor = wanted;
  }
}
