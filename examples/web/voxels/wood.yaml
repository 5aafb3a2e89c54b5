# The wood that the page flies through. Built-in models only hold places here: the page puts a voxel model of its own at
# each, by its name, which is MODEL-PALETTE.
strew: 1
seed: 5
ground:
  hills: {size: 400, height: [0, 28], wavelength: 150, seed: 2}
region: [68, 100, 292, 340]
water: 7

masks:
  glades: {noise: 30, range: [0.1, 0.3]}
  drifts: {noise: 6, range: [0.5, 0.7]}

shapes: # the page reads these files too
  paths: {file: paths.geojson, curve: smooth}
  flight: {file: flight.geojson, curve: smooth}

layers:
  pines: # on the high ground
    models:
      - {file: builtin:pine, name: pine-dark, tilt: 2}
      - {file: builtin:pine, name: pine-blue, tilt: 2, scale: &mirrored {x: -1, y: 1, z: 1}}
    spacing: 4.4
    altitude: {range: [15, .inf], fade: 6}
    avoid: {paths: 4, flight: 4.5, broadleaves: 4}
    scale: [0.7, 1.3]
    edge_scale: 0.6

  broadleaves: # by the water
    models:
      - {file: builtin:oak, name: oak-green, weight: 2, tilt: 4}
      - {file: builtin:oak, name: oak-amber, weight: 2, tilt: 4, scale: *mirrored}
      - {file: builtin:oak, name: oak-red, tilt: 4}
      - {file: builtin:oak, name: birch-gold, weight: 2, tilt: 5}
      - {file: builtin:oak, name: birch-green, tilt: 5, scale: *mirrored}
    spacing: 5.5
    altitude: {range: [7.3, 14], fade: [0, 7]}
    mask: glades
    avoid: {paths: 3.5, flight: 6.5}
    scale: [0.7, 1.15]

  bushes:
    models:
      - {file: builtin:bush, name: bush-green, weight: 4}
      - {file: builtin:bush, name: bush-red}
    density: 0.05
    water: {margin: 0.2}
    avoid: {paths: 3.4}
    scale: [0.6, 1.4]

  rocks: # along the waterline
    models: [{file: builtin:rock, name: rock-green, tilt: 20}]
    density: 0.06
    water: ignore
    altitude: [6.6, 7.2]
    avoid: {paths: 3}
    scale: {x: [0.5, 1.5], y: [0.5, 1.2], z: [0.5, 1.5]}

  reeds:
    models: [{file: builtin:grass, name: reeds-green}]
    density: 0.8
    water: ignore
    altitude: [6.7, 7.05]
    mask: drifts
    avoid: {paths: 2.5}

  flowers:
    models:
      - {file: builtin:flower, name: flowers-gold}
      - {file: builtin:flower, name: flowers-lilac}
    density: 0.7
    altitude: [7.2, 12]
    mask: drifts
    avoid: {paths: 2.4}

  lamps:
    models: [{file: builtin:lamp, name: lamp-green}]
    along: paths
    every: 11
    side: 2.1
    alternate: true
