# yaml-language-server: $schema=../scenario.schema.json
# The arena under the classic command-block rule.
version: 1
ticks: 1000
world:
  import:
    - { file: arena.schem, at: [0, 0, 0] }
entities:
  - preset: classic
    count: 1000000
    position: { min: [1, 1, 1], max: [127, 63, 127] }
    velocity: { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] }
