# yaml-language-server: $schema=../scenario.schema.json
# Ten thousand balls thrown up from one spot, over stone, ice and slime.
version: 1
seed: 7
ticks: 600
world:
  ground: 4
  fill:
    - { from: [2, 3, -20], to: [20, 3, 20], block: ice }
    - { from: [-20, 3, -20], to: [-3, 3, 20], block: slime_block }
entities:
  - count: 10000
    position: [0, 5, 0]
    speed: { min: 0.6, max: 1 }
    yaw: { min: -180, max: 180 }
    pitch: { min: -88, max: -70 }
    restitution: 0.5
