// Replays each log of a folder in order: what would the rounds before it have closed of each round?
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allocate, audit } from '../dist/index.js';
import { printTable } from './harness.js';

async function replayed(content, tries) {
  // A labelled log's `idea` and `direction` are answers, and no agents.
  const [agent] = audit(content).agent_columns.filter((name) => !['idea', 'direction'].includes(name));
  const { experiments } = audit(content, agent ? { field: { agent } } : {});
  let [closed, closedKept] = [0, 0];
  for (const [at, { round, text, outcome }] of experiments.entries()) {
    const history = experiments.slice(0, at).filter((earlier) => round === null || earlier.round !== round);
    const pools = { next: { candidates: [{ id: 'trial', summary: text, quality: 1 }] } };
    const rows = history.map((earlier) => ({ text: earlier.text, outcome: earlier.outcome }));
    const { assignments } = await allocate({ axes: { idea: { from: 'text' } }, history: { tries } }, pools, {
      history: [rows],
    });
    if (!assignments[0].repeats) continue;
    closed++;
    if (outcome === 'helped') closedKept++;
  }
  return [
    experiments.length,
    closed,
    experiments.filter(({ outcome }) => outcome === 'helped').length,
    closedKept,
  ];
}

export async function replay(folder) {
  for (const tries of [1, 2]) {
    const rows = [];
    for (const name of readdirSync(folder))
      rows.push([name, ...(await replayed(readFileSync(join(folder, name), 'utf8'), tries))]);
    const total = [1, 2, 3, 4].map((column) => rows.reduce((sum, row) => sum + row[column], 0));
    printTable(
      `${folder}, replayed with tries: ${tries}`,
      ['log', 'trials', 'closed', 'kept', 'kept and closed'],
      [...rows, ['all', ...total]],
    );
  }
}
