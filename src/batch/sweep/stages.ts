// Sorts launches by the scenes in which they fly.

import { InputError } from '../../core/errors.js';
import { type IdRange, valuesIn } from '../../engine/entities/groups.js';
import type { ScenarioContent } from '../../engine/simulation/scene.js';
import { companyOf } from '../../formats/scenario/sweep/launch.js';
import type { Scenes } from '../../formats/scenario/sweep/scenes.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';
import type { LaunchWorld } from './scene-snapshot.js';

/** A scene, as one or more launches need it. */
export interface Stage extends ScenarioContent {
  /** The id of the watched entity. */
  readonly watchedId: number;
  /** The entities that may change its flight. With any, each launch needs a world of its own. */
  readonly company: IdRange | undefined;
  /** The watched entity is spawned from its entry, and not from the fields of a launch. */
  readonly spawnsWatched: boolean;
}

export interface Launches {
  readonly count: number;
  valuesOf(launch: number): readonly unknown[];
  repeatOf(launch: number): number;
}

export class Stages {
  private readonly mayCollide: boolean;
  private sole: Stage | undefined;

  /** Without `scenes`, all launches fly alone in `world`. */
  constructor(
    private readonly variation: Variation,
    readonly world: LaunchWorld,
    private readonly ticks: number,
    private readonly scenes: Scenes | undefined,
  ) {
    const collides = (values: unknown[]) => variation.fieldsOf(values).collideEntities;
    this.mayCollide = variation.isSingle && [...variation.extremes()].some(collides);
  }

  of(values: readonly unknown[], repeat: number): Stage {
    const { variation, scenes, world } = this;
    const { watch, isSingle } = variation;
    if (!scenes)
      return {
        ...world,
        ticks: this.ticks,
        groups: [],
        entityCount: 0,
        watchedId: 0,
        company: undefined,
        spawnsWatched: false,
      };
    try {
      const scene = scenes.of(variation.scenarioOf(values, repeat));
      const ticks = variation.changes('ticks') ? scene.ticks : this.ticks;
      const watched = scene.groups[watch];
      if (!watched) throw new InputError(`has no entry ${watch} to watch.`, { field: ['entities'] });
      const collides = isSingle ? this.mayCollide : valuesIn(watched, 'layers')[0] !== 0;
      const company = companyOf(scene.groups, ticks, watch, collides);
      return { ...scene, ticks, watchedId: watched.firstId, company, spawnsWatched: !isSingle };
    } catch (error) {
      throw variation.changesScene ? variation.faultAt(values, error, repeat) : error;
    }
  }

  /** Yields each stage with its launches, in rising order. */
  *sort(launches: Launches): Generator<[Stage, Int32Array]> {
    const { variation } = this;
    const stageOf = (launch: number) => this.of(launches.valuesOf(launch), launches.repeatOf(launch));
    if (!variation.changesScene) {
      this.sole ??= stageOf(0);
      yield [this.sole, new Int32Array(launches.count).map((_, launch) => launch)];
      return;
    }
    const byScene = new Map<string, number[]>();
    for (let launch = 0; launch < launches.count; launch++) {
      const name = variation.sceneNameOf(launches.valuesOf(launch), launches.repeatOf(launch));
      if (!byScene.has(name)) byScene.set(name, []);
      byScene.get(name)?.push(launch);
    }
    for (const [, sharing] of [...byScene].sort(([a], [b]) => (a < b ? -1 : 1)))
      yield [stageOf(sharing[0]), Int32Array.from(sharing)];
  }
}
