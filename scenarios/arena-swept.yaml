# yaml-language-server: $schema=../scenario.schema.json
# The main job: a million balls in a closed room of 128 x 64 x 128 blocks, with hills and 200 pillars.
version: 1
ticks: 1000
world:
  import:
    - { file: arena.schem, at: [0, 0, 0] }
entities:
  - count: 1000000
    position: { min: [1, 1, 1], max: [127, 63, 127] }
    velocity: { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] }
    gravity: 0.002
    restitution: 0.95
    size: 0.25
    bounceFriction: 0
