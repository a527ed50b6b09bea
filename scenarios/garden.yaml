# yaml-language-server: $schema=../scenario.schema.json
# A fountain of balls over a tiled roof, a fence, slime and ice. Made for `tickfall view`.
version: 1
seed: 3
ticks: 400
world:
  ground: 4
  fill:
    - { from: [-128, 3, -128], to: [127, 3, 127], block: grass_block }
    # The house
    - { from: [0, 4, 0], to: [8, 7, 6], block: smooth_sandstone }
    - { from: [1, 4, 1], to: [7, 7, 5], block: air }
    - { from: [0, 4, 6], to: [0, 7, 6], block: spruce_log }
    - { from: [8, 4, 6], to: [8, 7, 6], block: spruce_log }
    - { from: [2, 5, 6], to: [3, 6, 6], block: glass }
    - { from: [8, 5, 2], to: [8, 6, 4], block: glass }
    - { from: [6, 4, 6], to: [6, 5, 6], block: air }
    - { from: [-1, 8, -1], to: [9, 8, -1], block: "brick_stairs[facing=south]" }
    - { from: [-1, 8, 7], to: [9, 8, 7], block: "brick_stairs[facing=north]" }
    - { from: [0, 8, 0], to: [8, 8, 6], block: spruce_planks }
    - { from: [-1, 9, 0], to: [9, 9, 0], block: "brick_stairs[facing=south]" }
    - { from: [-1, 9, 6], to: [9, 9, 6], block: "brick_stairs[facing=north]" }
    - { from: [0, 9, 1], to: [8, 9, 5], block: spruce_planks }
    - { from: [-1, 10, 1], to: [9, 10, 1], block: "brick_stairs[facing=south]" }
    - { from: [-1, 10, 5], to: [9, 10, 5], block: "brick_stairs[facing=north]" }
    - { from: [0, 10, 2], to: [8, 10, 4], block: spruce_planks }
    - { from: [-1, 11, 2], to: [9, 11, 2], block: "brick_stairs[facing=south]" }
    - { from: [-1, 11, 4], to: [9, 11, 4], block: "brick_stairs[facing=north]" }
    - { from: [0, 11, 3], to: [8, 11, 3], block: spruce_planks }
    - { from: [-1, 12, 3], to: [9, 12, 3], block: brick_slab }
    - { from: [1, 9, 1], to: [1, 13, 1], block: cobblestone }
    # The garden
    - { from: [6, 3, 7], to: [6, 3, 15], block: dirt_path }
    - { from: [-4, 4, 15], to: [5, 4, 15], block: "oak_fence[east=true,west=true]" }
    - { from: [7, 4, 15], to: [18, 4, 15], block: "oak_fence[east=true,west=true]" }
    - { from: [12, 3, 1], to: [17, 3, 6], block: slime_block }
    - { from: [-3, 3, 9], to: [3, 3, 13], block: ice }
    - { from: [-8, 8, 2], to: [-4, 9, 6], block: oak_leaves }
    - { from: [-7, 10, 3], to: [-5, 11, 5], block: oak_leaves }
    - { from: [-6, 4, 4], to: [-6, 9, 4], block: oak_log }
    - { from: [11, 4, 11], to: [11, 4, 11], block: cauldron }
    - { from: [9, 4, 8], to: [9, 4, 8], block: hay_block }
sensors:
  - { name: doorway, min: [6, 4, 6], max: [7, 6, 7] }
entities:
  - count: 600
    position: [11.5, 5, 11.5]
    speed: { min: 0.7, max: 1.05 }
    yaw: { min: 60, max: 230 }
    pitch: { min: -86, max: -73 }
    size: 0.3
    restitution: 0.55
    bounceFriction: 0.2
    groundDrag: 0.3
