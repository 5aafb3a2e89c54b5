# Wooded hills, from generated ground and built-in models alone. Lengths are metres, and angles degrees.
#
#     strew scatter forest.yaml -o forest.glb -o forest.png --ground
strew: 1
seed: 7

ground:
  hills: {size: 400, height: [0, 70], wavelength: 260, seed: 3}
  step: 2

masks: # weights from 0 to 1; a narrow range makes patches with sharp edges
  woods: {noise: 90, octaves: 3, range: [0.42, 0.52], seed: 1}
  clearings: {noise: 90, octaves: 3, range: [0.38, 0.48], seed: 1, invert: true} # the same noise, the other way up
  drifts: {noise: 16, range: [0.55, 0.8]}

layers:
  pines: # on the high ground
    models: [{file: builtin:pine, tilt: 2}]
    density: 0.03 # per square metre, where every rule is fully met
    pattern: halton # evenly spread
    altitude: {range: [34, 70], fade: 10}
    slope: {range: [0, 30], fade: 8}
    mask: woods
    scale: [0.6, 1.25]
    footprint: 0.4 # sunk until no side of the trunk hangs in the air

  oaks: # in the valleys
    models:
      - {file: builtin:oak, weight: 5, tilt: 4}
      - {file: builtin:oak, name: autumn-oak, color: [1, 0.5, 0.3], tilt: 4}
    density: 0.01
    pattern: halton
    altitude: {range: [0, 26], fade: 8}
    slope: [0, 28]
    mask: woods
    scale: [0.6, 1.15]
    footprint: 0.6

  bushes:
    models: [builtin:bush]
    density: 0.012
    slope: [0, 35]
    mask: drifts
    scale: [0.8, 2]
    align: 0.5 # halfway between upright and leaning with the ground

  rocks: # where it is steep
    models: [{file: builtin:rock, tilt: 20}]
    density: 0.012
    slope: {range: [30, 90], fade: 12}
    scale: {x: [0.8, 3], y: [0.6, 2], z: [0.8, 3]}
    align: 1
    offset: -0.2

  flowers:
    models: [builtin:flower]
    density: 0.6
    slope: [0, 20]
    mask: [clearings, drifts] # multiplied
    scale: [1.2, 2]
