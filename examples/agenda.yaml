task: Make the search service faster.
agents: [ada, bo, cy, dee]
require: [round]
axes:
  idea: { from: text, cap: 1 }
  area:
    cap: 2
    paths: { api: api/, engine: engine/, storage: storage/ }
quality: { scale: [0, 10] }
built: [completed]
metric: { key: p95_ms, better: lower, noise: 2% }
history: { tries: 1 }
gates: { max_share: 0.7 }
