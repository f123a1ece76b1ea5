// What texts cost: an axis of ideas, an audit and a history.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cohortOf, textWriter } from './cohorts.js';
import { cohort, medians, onDisk, readJson } from './harness.js';
import { ratio } from './targets.js';

function writeLog(folder, rows) {
  const write = textWriter(rows / 3);
  const row = (_, at) =>
    [at, `agent-${at % 10}`, at % 7 ? 'discard' : 'keep', write().summary.replaceAll('\n', ' ')].join('\t');
  writeFileSync(
    join(folder, `${rows}.tsv`),
    ['id\tagent\tstatus\tdescription', ...Array.from({ length: rows }, row)].join('\n'),
  );
}

export function texts() {
  const large = cohortOf('caps', 200, { texts: true });
  onDisk(large, 'json', (folder) => {
    const axes = { ...large.agenda.axes, idea: { from: 'text', cap: 1 } };
    writeFileSync(join(folder, 'ideas.json'), JSON.stringify({ ...large.agenda, axes }));
    const took = medians(folder, 5, {
      labels: cohort('allocate', 'agenda.json', 'candidates'),
      ideas: cohort('allocate', 'ideas.json', 'candidates'),
    });
    const { status } = readJson(folder, 'allocation.json');
    ratio(
      `200 agents with a text axis, ${status}, over none`,
      took.ideas,
      took.labels,
      3,
      status === 'optimal',
    );
  });

  onDisk(cohortOf('caps', 10, { texts: true }), 'json', (folder) => {
    for (const rows of [1000, 10_000]) writeLog(folder, rows);
    const took = medians(folder, 5, {
      small: cohort('audit', '1000.tsv'),
      large: cohort('audit', '10000.tsv'),
      history: cohort('allocate', 'agenda.json', 'candidates', '--history', '10000.tsv'),
    });
    ratio('audit, 10000 over 1000 rows', took.large, took.small, 15);
    ratio('allocate with a history of 10000, over its audit', took.history, took.large, 2);
  });
}
