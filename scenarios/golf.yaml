# yaml-language-server: $schema=../scenario.schema.json
# A command-block ball that is to end up in a pit.
version: 1
game: "1.21.7"
ticks: 400
world:
  ground: 64
  blocks:
    no_collision: { shape: none } # the ball passes through grass, torches and open gates
  fill:
    - { from: [12, 62, 7], to: [13, 63, 9], block: air }
sensors:
  - { name: pit, min: [12, 62, 7], max: [14, 63, 10] }
entities:
  - preset: classic
    position: [0.5, 65.5, 8.5]
    speed: 0.3
    yaw: -90
    pitch: -40
    gravity: 0.02
    restitution: 0.6
    restSpeed: 0.04 # each bounce gains a tick of gravity, so with less it never lands
    groundDrag: 0.1
sweep:
  vary:
    speed: { from: 0.2, to: 0.6, step: 0.01 }
    pitch: { from: -70, to: -10, step: 2 }
  target: pit
  repeats: 20
  spread: { speed: 0.01, pitch: 1 }
