# Wooded hills, from generated ground and built-in models alone. Lengths are metres, and angles degrees.
#
#     strew scatter forest.yaml -o forest.glb -o forest.png --ground
strew: 1
seed: 7

ground:
  hills: {size: 640, height: [0, 130], wavelength: 380, seed: 1}
  step: 2

masks: # weights from 0 to 1; a narrow range makes patches with sharp edges
  woods: {noise: 90, octaves: 3, range: [0.45, 0.56], seed: 1}
  drifts: {noise: 16, range: [0.55, 0.8]}

layers:
  pines: # on the high ground
    models: [{file: builtin:pine, tilt: 2}]
    density: 0.03 # per square metre, where every rule is fully met
    spacing: 4 # no two are closer
    altitude: {range: [55, 130], fade: 16}
    slope: {range: [0, 30], fade: 8}
    mask: woods
    avoid: {oaks: 5} # other layers or shapes, with the distance to keep
    scale: [0.7, 1.35]
    edge_scale: 0.5 # the wood's edge is young
    footprint: 0.4 # sunk until no side of the trunk hangs in the air

  oaks: # in the valleys
    models:
      - {file: builtin:oak, weight: 7, tilt: 4}
      - {file: builtin:oak, name: autumn-oak, color: "#d98a1c", tilt: 4}
    spacing: 7.5
    altitude: {range: [0, 40], fade: 14}
    slope: [0, 28]
    mask: woods
    scale: [0.7, 1.2]
    edge_scale: 0.5
    footprint: 0.6

  bushes: # a few around each oak
    models: [builtin:bush]
    around: {layer: oaks, count: [0, 3], distance: [2.5, 8]}
    scale: [0.8, 2]
    align: 0.5 # halfway between upright and leaning with the ground

  rocks: # where it is steep
    models: [{file: builtin:rock, tilt: 20}]
    density: 0.012
    slope: {range: [36, 90], fade: 12}
    avoid: {pines: 3, oaks: 3}
    scale: {x: [0.8, 3], y: [0.6, 2], z: [0.8, 3]}
    align: 1
    offset: -0.2

  flowers: # in the clearings, with a bush here and there
    models:
      - {file: builtin:flower, weight: 90}
      - {file: builtin:bush, scale: 0.7}
    density: 1.2
    slope: {range: [0, 18], fade: 6}
    mask: drifts
    avoid: {pines: {distance: 5, fade: 5}, oaks: {distance: 6, fade: 5}}
    scale: [1.5, 2.6]
