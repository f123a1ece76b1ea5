// A report needs no summary, and one with the very text of its plan is that plan's idea.
import { expect, test } from 'vitest';
import { allocate, measure } from '../src/index.js';
import { workspace } from './support/run.js';
import { IDEA_AGENDA } from './support/texts.js';

test.each([
  ['status: completed\ntitle: Cache it\n', 'built'],
  ['title: Cache it\nhelped: true\nlesson: None.\n', 'built'],
  ['Done.\n\nstatus: completed\ntitle: Cache it\n', 'built'],
  ['Status: completed\nTitle: Cache it\n', 'built'],
  ['status: completed\ncandidate: c1\n', 'built'],
  ['status: failed\n', 'not_built'],
  ['Status: going well\nNext: more\n', 'no_report'],
  ['Some notes.\n\nstatus: unclear to me\n', 'no_report'],
])('a .md file that holds %j is %s', (text, state) => {
  const { run } = workspace({ 'agenda.json': { ...IDEA_AGENDA, agents: ['ada'] }, 'reports/ada.md': text });
  expect(run('measure agenda.json reports --format json').json.work[0].state).toBe(state);
});

const TITLES = { ada: 'Cache query results', bo: 'Shard the index', cy: 'Pool each socket' };
const each = (valueOf) =>
  Object.fromEntries(Object.entries(TITLES).map(([agent, title]) => [agent, valueOf(title)]));

test.each([
  ['apart from everything', () => [], 0],
  ['with the other reports', (built) => [{ name: 'One patch', plans: built }], 3],
])(
  'where a judge puts a report %s, its plan of the same text decides only if it is alone',
  async (_, ideasOf, drift) => {
    function judge(prompt) {
      const built = prompt.match(/^\{.*"built".*/gm).map((line) => JSON.parse(line).n);
      return JSON.stringify({ question: /"question": "(\w+)"/.exec(prompt)[1], ideas: ideasOf(built) });
    }
    const allocation = await allocate(
      IDEA_AGENDA,
      each((title) => ({ candidates: [{ id: 'c1', title, quality: 9 }] })),
    );
    const changes = each((title) => [{ path: `${title}.js`, lines: 1, added: title }]);
    const filed = { ideas: Object.values(TITLES).map((title) => ({ name: title, texts: [title] })) };
    for (const ideas of [undefined, filed])
      expect(
        measure(
          allocation,
          each((title) => ({ title, summary: title })),
          { changes, judge, ideas },
        ).axes[0].drift,
      ).toHaveLength(drift);
  },
);
