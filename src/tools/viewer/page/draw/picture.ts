// All that is drawn, and when it must be drawn again.

import { Box3, type Vector2, Vector3 } from 'three';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import type { Playback } from '../model/playback.js';
import type { Survey } from '../model/survey.js';
import { layoutOf } from '../terrain/layout.js';
import { Rooms } from '../terrain/rooms.js';
import { viewpointOf } from '../terrain/viewpoint.js';
import { Compass } from './compass.js';
import { disposeOf } from './dispose.js';
import { EntityView } from './entity-view.js';
import { ExplosionView } from './explosion-view.js';
import { boundsOf, surfaceUnder } from './framing.js';
import { Pointer } from './pointing.js';
import { SensorView } from './sensor-view.js';
import { Stage } from './stage.js';
import { TerrainView } from './terrain-view.js';
import { TrailView } from './trail-view.js';

/** Entities cast shadows only in a scene that is light enough to draw twice in each frame. */
const MOST_SHADOWING = { entities: 20_000, quads: 300_000 };
const MOST_FRAMED_SENSORS = 8;
const MOST_GROWTH = 3;

export class Picture {
  readonly stage: Stage;
  readonly sensors = new SensorView();
  /** The places that the user has picked. */
  readonly marks = new SensorView();
  readonly compass = new Compass();
  readonly trails = new TrailView();
  /** The heights between which a cut shows anything new. */
  heights = { low: 0, high: 0 };
  /** Whether the entities start in a closed room. Undefined if the terrain is too large to tell. */
  isIndoors: boolean | undefined;
  /** The cut that is needed to see the entities, or else Infinity. */
  neededCutY = Infinity;
  isStale = true;
  private readonly explosions = new ExplosionView();
  private readonly entities = new EntityView();
  private terrain: TerrainView | undefined;
  private rooms: Rooms | undefined;
  private bounds = new Box3();
  private framedDiagonal = 0;
  private framedPlaces: Vector3[] = [];
  private haveShadowsChanged = true;

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas, () => {
      this.isStale = true;
    });
    this.stage.scene.add(this.entities, this.trails, this.sensors, this.marks, this.explosions);
  }

  /** Whether the camera still suits the scene, which has neither left it nor grown far beyond it. */
  get isInSight(): boolean {
    const diagonal = this.bounds.getSize(new Vector3()).length();
    return this.bounds.distanceToPoint(this.stage.focus) < diagonal && diagonal < MOST_GROWTH * this.framedDiagonal;
  }

  get isWhole(): boolean {
    return this.terrain?.isWhole ?? true;
  }

  load({ terrain, sensors }: Scenario, { starts, visited, reach, briskSpeed }: Survey): void {
    const layout = layoutOf(terrain.grid, starts[0] ?? [0, 0, 0]);
    const { built } = layout;
    if (this.terrain) disposeOf(this.terrain.removeFromParent());
    this.terrain = new TerrainView(terrain, layout);
    this.stage.scene.add(this.terrain);
    this.sensors.show(sensors);
    this.rooms = Rooms.of(terrain, built);
    this.isIndoors = this.rooms && starts.filter((start) => this.rooms?.isEnclosed(start)).length > starts.length / 2;
    this.heights = { low: Math.max(built?.low[1] ?? 0, terrain.grid.groundY - 1) + 1, high: built?.high[1] ?? 0 };
    this.entities.uniforms.briskSpeed.value = briskSpeed;
    const framedSensors = sensors.length < MOST_FRAMED_SENSORS ? new Box3().expandByObject(this.sensors) : new Box3();
    const surfaceY = surfaceUnder(visited, terrain.grid, built);
    // The camera would rather look from behind the throw.
    const start = starts
      .reduce((sum, each) => sum.add(new Vector3(...each)), new Vector3())
      .divideScalar(starts.length || 1);
    const toward = start.sub(boundsOf(reach, built, surfaceY, framedSensors, false).getCenter(new Vector3())).toArray();
    const { toCamera, cutY, areAllBuried } = viewpointOf(
      terrain,
      visited,
      toward,
      this.isIndoors ? this.rooms : undefined,
    );
    this.bounds = boundsOf(reach, built, surfaceY, framedSensors, areAllBuried);
    this.framedPlaces = [...starts, ...visited]
      .map((each) => new Vector3(...each))
      .filter((each) => this.bounds.containsPoint(each));
    this.neededCutY = cutY;
    this.stage.light(this.bounds, new Vector3(...toCamera));
  }

  frame(): void {
    this.framedDiagonal = this.bounds.getSize(new Vector3()).length();
    this.stage.frame(this.bounds, this.framedPlaces);
  }

  cut(cutY: number, opensRooms: boolean): void {
    this.terrain?.cut({ cutY, rooms: opensRooms ? this.rooms : undefined });
  }

  pointerAt(at: Vector2): Pointer {
    return new Pointer(this.stage, this.terrain as TerrainView, at);
  }

  /** Meshes terrain until the deadline, and returns whether there was any left to mesh. */
  buildTerrain(deadlineMs: number): boolean {
    const hasWorked = this.terrain?.build(deadlineMs) ?? false;
    this.isStale ||= hasWorked;
    this.haveShadowsChanged ||= hasWorked;
    return hasWorked;
  }

  showEntities(playback: Playback): void {
    this.entities.show(playback);
    this.isStale = true;
  }

  draw(playback: Playback, blend: number): void {
    const { entities, stage } = this;
    if (!this.isStale && blend === entities.uniforms.blend.value) return;
    const castShadow =
      playback.timeline.count <= MOST_SHADOWING.entities && (this.terrain?.quadCount ?? 0) <= MOST_SHADOWING.quads;
    const haveShadowsChanged = this.haveShadowsChanged || castShadow || entities.castShadow;
    entities.castShadow = castShadow;
    entities.uniforms.blend.value = blend;
    entities.uniforms.pixelsHigh.value = stage.canvas.height;
    this.trails.pixels.set(stage.canvas.width, stage.canvas.height);
    this.trails.show(playback, blend);
    const { explosions, tick } = playback.timeline;
    this.explosions.show(explosions.upTo(tick), tick - 1 + blend);
    stage.draw(haveShadowsChanged);
    this.sensors.placeLabels(stage.camera);
    this.marks.placeLabels(stage.camera);
    this.compass.show(stage.camera);
    this.isStale = this.haveShadowsChanged = false;
  }
}
