# Small recipes that between them use every key, in every form.
strew: 1
seed: 7
ground:
  heightmap: valley.png
  channel: g
  step: [2, 3]
  origin: [-10, -10]
  diagonal: anti
  height: [0, 100]
  holes: pits
  classes: {image: fuel.png, channel: r}
masks:
  pits: {noise: 10, octaves: 2, seed: 5, threshold: 0.9}
  canopy: {image: canopy.png, channel: b, range: [0, 200], invert: false}
layers:
  trees:
    models: builtin:cube
    density: 0.1
    pattern: halton
    slope: {range: [0, 30], fade: [1, 5]}
    altitude: {range: [0, 60], fade: 10}
    mask: [canopy]
    classes: [100, 3]
    cutoff: [0.1, 1]
---
strew: 1
ground: {flat: 3}
region: [0, 0, 30, 30]
layers:
  orchard:
    models:
      - file: builtin:cube
        name: crate
        weight: 2
        scale: {x: [1, 2], y: 1, z: 2}
        tilt: 5
        rotation: [0, 90, 0]
        metallic: 0
        roughness: 0.5
        color: "#80ff00"
      - {file: builtin:cube, color: [1, 0.5, 0]}
    grid: {step: [3, 4], angle: 15, jitter: 0.5}
    scale: [0.5, 1]
    yaw: [0, 90]
    align: 0.5
    offset: -0.25
    footprint: 0.5
---
strew: 1
ground:
  hills: {size: [0.2, 0.1], height: [5, 6], wavelength: 30, seed: 3}
  step: 5
cover:
  layers: [grass, rock]
  splat: [splat.png]
  rules:
    - {layer: rock, strength: 0.5, slope: [20, 90], altitude: [0, 100], noise: {size: 5, range: [0.2, 0.8], seed: 1}}
    - {layer: grass, noise: 8}
layers:
  tufts: {models: [builtin:cube], density: 1, pattern: grid, cover: grass, scale: 2, yaw: 45}
---
strew: 1
ground:
  heightmap: valley.r16
  size: [3, 2]
  band: 1
  height: [0, 1]
  classes: {image: fuel.png, band: 2}
masks:
  timber: {image: fuel.png, band: 1, classes: 100}
layers:
  trees: {models: builtin:cube, density: 50, mask: timber}
---
strew: 1
ground: {heightmap: valley.png, encoding: terrarium}
layers:
  trees: {models: apple.obj, density: 0.1}
