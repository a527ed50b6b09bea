// The families of blocks whose shape is plain from a name or from properties, for blocks of a mod or a newer game.

export interface Family {
  /** As a message calls it. */
  readonly name: string;
  /** A block of the game that has the family's states and shapes. */
  readonly model: string;
  /** What a member's name looks like, unless many other blocks have such names too. */
  readonly namePattern?: RegExp;
  /** Properties that together show the family, whatever the name. */
  readonly telltales?: readonly string[];
}

function family(name: string, model: string, ending = name.replaceAll(' ', '_'), telltales?: string): Family {
  return { name, model, namePattern: new RegExp(`(^|[_:/.])(${ending})\\d*$`), telltales: telltales?.split(' ') };
}

/** The first that fits counts. */
export const FAMILIES: readonly Family[] = [
  { name: 'potted plant', model: 'flower_pot', namePattern: /(^|:)potted_/ },
  family('slab', 'oak_slab', 'slab', 'type waterlogged'),
  family('stairs', 'oak_stairs', 'stairs?', 'facing half shape'),
  family('fence gate', 'oak_fence_gate', 'fence_?gate', 'facing in_wall open'),
  family('fence', 'oak_fence'),
  family('wall', 'cobblestone_wall', 'wall', 'north east south west up'),
  family('pane', 'glass_pane', 'pane|bars'),
  family('trapdoor', 'oak_trapdoor', 'trap_?door', 'facing half open powered'),
  family('door', 'oak_door', 'door', 'facing half hinge open'),
  family('carpet', 'white_carpet'),
  family('button', 'oak_button'),
  family('pressure plate', 'oak_pressure_plate'),
  family('sapling', 'oak_sapling'),
  family('wall hanging sign', 'oak_wall_hanging_sign'),
  family('sign', 'oak_sign'),
  family('banner', 'white_banner'),
  family('torch', 'torch'),
  family('ladder', 'ladder'),
  family('chain', 'iron_chain'),
  { name: 'rail', model: 'rail', telltales: ['shape'] },
  { name: 'bed', model: 'white_bed', telltales: ['facing', 'occupied', 'part'] },
];

/** These are not shaped as the family that their last word names. */
export const MISLEADING_NAME = /vertical|double_?(\w+_)?slab/;
