// Labelled data, and how a grouping of it scores. Each file is JSON Lines with text and idea, where an idea of null
// is like no other. A file of rounds also has round, and truth: collapsed, varied, or something in between.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export function labelled(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => {
      const lines = readFileSync(join(folder, name), 'utf8').split('\n');
      return { name, rows: lines.filter((line) => line.trim()).map((line) => JSON.parse(line)) };
    });
}

export const roundsIn = ({ rows }) =>
  [...new Set(rows.map(({ round }) => round))].map((name) => rows.filter(({ round }) => round === name));

/** The rows as a log that gives no label away. */
export const asLog = (rows, round) => rows.map(({ text }, id) => ({ id, text, ...(round && { round }) }));

export function added(scores) {
  const total = {};
  for (const score of scores)
    for (const [key, value] of Object.entries(score)) total[key] = (total[key] ?? 0) + value;
  return total;
}

/** `audit` is of these rows, in their order. Precision and recall are over pairs. */
export function scoreOf(rows, { experiments, verdict, sure = true }) {
  const pairs = rows.flatMap((row, a) =>
    rows.slice(0, a).map((other, b) => {
      const found = experiments[a].idea !== null && experiments[a].idea === experiments[b].idea;
      const same = row.idea !== null && row.idea === other.idea;
      return { found, same, right: found && same };
    }),
  );
  const { truth } = rows[0];
  const isRight = verdict === { collapsed: 'collapsed', varied: 'healthy' }[truth];
  return added([{ [truth]: 1, [`${truth} ${verdict}`]: 1, rightAndSure: isRight && sure }, ...pairs]);
}

/** Of the rows that name an earlier one under `key`, how many name a true one, and how many true repeats there are. */
export function rowScoreOf(rows, { experiments }, key) {
  return added(
    rows.map(({ idea }, at) => {
      const named = experiments[at][key] ?? null;
      const isTrue = (other) => idea !== null && other.idea === idea;
      return {
        found: named !== null,
        right: named !== null && isTrue(rows[named]),
        same: rows.slice(0, at).some(isTrue),
      };
    }),
  );
}

export const precision = ({ right, found }) => right / found;
export const recall = ({ right, same }) => right / same;
