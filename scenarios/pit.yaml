# yaml-language-server: $schema=../scenario.schema.json
# Two thousand balls that collide with each other fall into a pit, and settle in a pile.
version: 1
seed: 7
ticks: 400
world:
  ground: 0
  fill:
    - { from: [-1, 0, -1], to: [5, 40, 5], block: glass }
    - { from: [0, 0, 0], to: [4, 40, 4], block: air }
entities:
  - count: 2000
    position: { min: [0, 1, 0], max: [5, 20, 5] }
    collideEntities: true
