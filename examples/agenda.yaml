agents: [ada, bo, cy, dee]
require: [round]
axes:
  mechanism:
    cap: 1
    categories: [caching, indexing, batching, pruning, profiling]
quality: { scale: [0, 10] }
