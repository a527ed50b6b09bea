# yaml-language-server: $schema=../scenario.schema.json
# Lengths are blocks, times are ticks (20 a second), and angles are degrees. Y is up.
version: 1
seed: 1 # all randomness follows from this
ticks: 400

world:
  ground: 4 # every block below y = 4 is stone
  # import: # a schematic, litematic, structure, region or .vox file, with its lowest corner at `at`
  #   - { file: house.schem, at: [0, 4, 0] }
  fill: # boxes of blocks, with both corners
    - { from: [12, 4, -2], to: [12, 8, 2], block: oak_planks }
    - { from: [11, 4, 0], to: [11, 4, 0], block: cauldron }
  # blocks: # with this, a classic ball passes through grass, torches and all else that has no collision shape
  #   no_collision: { shape: none }

sensors: # boxes that notice entities. Their corners are points, and not blocks
  - { name: bucket, min: [11.2, 4.25, 0.2], max: [11.8, 4.9, 0.8] }

entities:
  # One throw. Yaw 0 faces +z and -90 faces +x. A negative pitch is up.
  - preset: ball # or snowball, ender_pearl, arrow, item, tnt and more. A datapack needs classic
    position: [0.5, 5.5, 0.5] # the middle of its bottom face
    speed: 0.8 # blocks per tick
    yaw: -90
    pitch: -45
    restitution: 0.4 # each field overrides the preset

  # A group, in which each draws its own values from the ranges.
  - count: 1000
    position: { min: [2, 10, -4], max: [10, 16, 4] }
    velocity: { min: [-0.1, 0, -0.1], max: [0.1, 0.2, 0.1] }
    # collideEntities: true # they would also meet each other

sweep: # for the sweep command: throws the first entity once for each combination
  vary:
    speed: { from: 0.5, to: 1.2, step: 0.01 }
    pitch: { from: -80, to: 0, step: 1 }
  target: bucket
