# yaml-language-server: $schema=../scenario.schema.json
# A million launches of the default ball from the middle of the arena, at a bucket.
version: 1
ticks: 200
world:
  import:
    - { file: arena.schem, at: [0, 0, 0] }
sensors:
  - { name: bucket, min: [90, 0, 60], max: [94, 24, 64] }
entities:
  - { position: [64.5, 30, 64.5] }
sweep:
  vary:
    speed: { from: 0.5, to: 3, count: 100 }
    yaw: { from: -180, to: 176.4, count: 100 }
    pitch: { from: -80, to: 0, count: 100 }
  target: bucket
