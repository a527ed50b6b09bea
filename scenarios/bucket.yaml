# yaml-language-server: $schema=../scenario.schema.json
# Which throws end up in the cauldron, and which of those forgive an error?
version: 1
ticks: 300
world:
  ground: 4
  fill:
    - { from: [12, 4, 8], to: [12, 4, 8], block: cauldron }
    - { from: [13, 4, 6], to: [13, 8, 10], block: oak_planks }
sensors:
  - { name: bucket, min: [12.2, 4.25, 8.2], max: [12.8, 4.9, 8.8] }
entities:
  - { position: [1.5, 5.5, 8.5], speed: 0.8, yaw: -90, pitch: -45, restitution: 0.4 }
sweep:
  vary:
    speed: { from: 0.5, to: 1.2, count: 36 }
    pitch: { from: -80, to: 0, step: 2 }
  target: bucket
  repeats: 50
  spread: { speed: 0.02, yaw: 1, pitch: 1 }
