// What a person is shown: an audit that fits one screen, whole names, and progress.
import { expect, test } from 'vitest';
import { audit, measure, render } from '../src/index.js';
import { repository } from './support/repository.js';
import { BIN } from './support/run.js';

const word = (number) => `${'bcdfghklmnprstvz'[number % 16]}o${'bcdfghklmnprstvz'[number >> 4]}ument`;
const textOf = (idea) => `Rewrite the ${word(idea)} of ${word(idea + 100)} as ${word(idea + 200)}`;

test.each([60, 80, 120])(
  'a large audit takes at most 60 lines at %i columns, and says where the rest is',
  (width) => {
    const rows = Array.from({ length: 400 }, (_, at) => ({
      agent: `a${at % 8}`,
      description: textOf(at % 50),
      status: 'discard',
    }));
    const result = audit(rows);
    const shown = render(result, { width });
    expect(shown.trimEnd().split('\n').length).toBeLessThanOrEqual(60);
    expect(shown).toMatch(/^400 experiments.*Repeated and similar ideas.*--format\s+html/s);
    expect(result.ideas.filter(({ name }) => !render(result, 'html').includes(name))).toEqual([]);
  },
);

test('names that differ only in their last word are whole in JSON, TSV and pages', () => {
  const names = ['source', 'publisher'].map(
    (last) => `Sort the list of installed packages on the settings page by ${last}`,
  );
  const ideas = { ideas: names.map((text) => ({ texts: [text] })) };
  const audited = audit(
    names.map((description) => ({ description })),
    { ideas },
  );
  const measured = measure(
    { axes: { idea: { from: 'text' } } },
    { ada: { summary: names[0] }, bo: { summary: names[1] } },
    { ideas },
  );
  const textOfPage = render(measured, 'html')
    .replace(/<title>[^<]*/g, '')
    .replace(/(<[^>]*>)+/g, ' ');
  for (const name of names) {
    expect(render(audited, 'tsv')).toContain(`\t${name}\t`);
    expect(measured.ideas.groups.map((group) => group.name)).toContain(name);
    expect(textOfPage).toContain(name);
  }
});

test.each([
  ['audit', /Reading branches: 0 of 1/],
  ['tried Pool', /Searching 2 branches and commits/],
])('%s shows progress on a terminal only after its first second', (command, status) => {
  const terminal = (uptime) => `process.stderr.isTTY = true; process.uptime = () => ${uptime};`;
  const { shell } = repository("branch one a.js 'Pool the sockets'", {
    'quick.cjs': terminal(0.5),
    'slow.cjs': terminal(1.5),
  });
  const [quick, slow] = ['quick', 'slow'].map(
    (name) => shell(`node -r ./${name}.cjs ${BIN} ${command}`).stderr,
  );
  expect([quick, slow]).toEqual(['', expect.stringMatching(status)]);
  expect(slow).toMatch(/\r +\r$/);
});
