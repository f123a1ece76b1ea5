// node bench/twins.js FOLDER: precision and recall of the twins, over pairs of candidates.
// FOLDER has pools in candidates/, and same-idea.json, a list of groups of "agent/candidate".
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { measure } from '../dist/index.js';
import { printTable } from './harness.js';

const folder = process.argv[2];
const read = (...path) => parse(readFileSync(join(folder, ...path), 'utf8'));
const pairsIn = (groups) =>
  new Set(
    groups.flatMap((group) => group.flatMap((a) => group.filter((b) => a < b).map((b) => `${a} ${b}`))),
  );

const truth = pairsIn(read('same-idea.json'));
const reports = readdirSync(join(folder, 'candidates'))
  .map((name) => read('candidates', name))
  .flatMap(({ agent, candidates }) =>
    candidates.map(({ id, title, summary }) => ({ agent: `${agent}/${id}`, title, summary })),
  );

const rows = [0.25, 0.3, 0.35, 0.4, 0.45].map((threshold) => {
  const found = pairsIn(
    measure({ axes: { any: {} }, twins: { threshold } }, reports).twins.map(({ agents }) => agents),
  );
  const right = [...found].filter((pair) => truth.has(pair)).length;
  return [threshold, found.size, (right / found.size).toFixed(2), (right / truth.size).toFixed(2)];
});
printTable(
  `${reports.length} candidates, ${truth.size} pairs with the same idea`,
  ['threshold', 'pairs found', 'precision', 'recall'],
  rows,
);
