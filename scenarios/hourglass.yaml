# yaml-language-server: $schema=../scenario.schema.json
# Grains run through the neck of an hourglass at a steady rate, however many lie above it.
# Each one enters the sensor under the neck, so --events has the tick at which it left.
version: 1
seed: 7
ticks: 1600
world:
  ground: 0
  fill:
    - { from: [-1, 0, -1], to: [5, 21, 5], block: glass }
    # The lower bulb, the neck and the upper bulb.
    - { from: [0, 0, 0], to: [4, 3, 4], block: air }
    - { from: [1, 4, 1], to: [3, 4, 3], block: air }
    - { from: [2, 5, 2], to: [2, 5, 2], block: air }
    - { from: [1, 6, 1], to: [3, 20, 3], block: air }
sensors:
  - { name: neck, min: [1, 4, 1], max: [4, 4.5, 4] }
entities:
  - count: 2000
    position: { min: [1, 6, 1], max: [4, 14, 4] }
    restitution: 0.2
    collideEntities: true
