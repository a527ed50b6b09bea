// For each limit, `use(most)` must give `gives`, which is `most` unless stated, and `use(most + step)` must throw an
// InputError that matches `refusal`. `prepare` writes the files first, in another process.
import { MAP_LIMITS } from './maps.js';
import { SCENARIO_LIMITS } from './scenarios.js';
import { VARYING_LIMITS } from './varying.js';
import { WORLD_LIMITS } from './worlds.js';

export const LIMITS = { ...WORLD_LIMITS, ...SCENARIO_LIMITS, ...VARYING_LIMITS, ...MAP_LIMITS };
