# yaml-language-server: $schema=../scenario.schema.json
# Water carries items over ice into a bubble column, which lifts them eight blocks.
version: 1
seed: 1
ticks: 200
world:
  ground: 64
  fill:
    - { from: [-1, 64, -1], to: [10, 74, 1], block: glass }
    - { from: [0, 64, 0], to: [8, 64, 0], block: packed_ice }
    # Fluids stay as they are placed, so each cell of the stream is given the level that it has in the game.
    - { from: [0, 65, 0], to: [0, 65, 0], block: water }
    - { from: [1, 65, 0], to: [1, 65, 0], block: "water[level=1]" }
    - { from: [2, 65, 0], to: [2, 65, 0], block: "water[level=2]" }
    - { from: [3, 65, 0], to: [3, 65, 0], block: "water[level=3]" }
    - { from: [4, 65, 0], to: [4, 65, 0], block: "water[level=4]" }
    - { from: [5, 65, 0], to: [5, 65, 0], block: "water[level=5]" }
    - { from: [6, 65, 0], to: [6, 65, 0], block: "water[level=6]" }
    - { from: [7, 65, 0], to: [7, 65, 0], block: "water[level=7]" }
    - { from: [8, 65, 0], to: [8, 65, 0], block: oak_wall_sign } # it holds the column's water back
    - { from: [9, 64, 0], to: [9, 64, 0], block: soul_sand }
    - { from: [9, 65, 0], to: [9, 72, 0], block: "bubble_column[drag=false]" }
    - { from: [9, 73, 0], to: [9, 73, 0], block: air }
sensors: # it stands for a hopper at the top
  - { name: top, min: [9, 73, 0], max: [10, 74, 1], onEnter: remove }
entities:
  # Twenty items are dropped at the source, each at some time in the first five seconds.
  - preset: item
    count: 20
    position: { min: [0.2, 65.2, 0.2], max: [0.8, 65.6, 0.8] }
    delay: { min: 0, max: 100 }
