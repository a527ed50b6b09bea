# yaml-language-server: $schema=../scenario.schema.json
# A TNT cannon. Four charges explode in water, and throw a fifth TNT 25 blocks out of the barrel.
version: 1
ticks: 130
world:
  ground: 64
  fill:
    - { from: [-1, 64, -1], to: [4, 65, 1], block: obsidian }
    - { from: [0, 65, 0], to: [4, 65, 0], block: air } # the barrel, which is open toward +x
    - { from: [0, 65, 0], to: [0, 65, 0], block: water } # in the game, it keeps the charges from breaking blocks
    - { from: [3, 65, 0], to: [3, 65, 0], block: stone_slab } # it raises the shot, so that the push points upward
entities:
  - { preset: tnt, position: [0.5, 65, 0.5], count: 4 }
  # The shot is lit 30 ticks after the charges, so it explodes that long after they have thrown it.
  - { preset: tnt, position: [3.5, 65.5, 0.5], delay: 30 }
