task: Make the search read its documents less often, without changing what it finds.
agents: [ada, bo, cy]
axes:
  idea: { from: text, cap: 1 }
quality: { scale: [0, 10] }
metric: { key: reads, better: lower }
commands:
  test: node test.mjs
  benchmark: node bench.mjs
protect: [test.mjs, bench.mjs]
history: { tries: 1 }
gates: { max_share: 0.7 }
