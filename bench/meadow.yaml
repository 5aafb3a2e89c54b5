# Ten instances a square metre, for timing the writers.
strew: 1
ground:
  hills: {size: 1000}
  step: 4
layers:
  grass:
    models: [builtin:grass]
    density: 10
    scale: [0.8, 1.2]
    align: 1
