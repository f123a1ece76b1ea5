// The ideas file, the judge that fills it in, and the caller as the judge.
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  allocate,
  answer,
  ask,
  audit,
  brief,
  check,
  InputError,
  measure,
  render,
  trend,
} from '../src/index.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA, ideaPool, IDEAS, judgeBy } from './support/texts.js';

const [CACHE, MEMO, BLOOM] = ['Cache query results in memory', 'Memoise the lookups', IDEAS.bloom[0]];
const FILE = `# Ours.
ideas:
  - name: Result cache # the usual one
    texts: [${CACHE}, ${MEMO}]
  - name: Bloom filter
    texts:
      # Tried in May.
      - ${BLOOM}
`;
const ideas = parse(FILE);
const rowsOf = (texts) => texts.map((text, at) => ({ agent: `a${at}`, text }));
const reportsOf = (texts) => texts.map((summary, at) => ({ agent: `a${at}`, summary }));
const namesIn = (texts, options = { ideas }) =>
  audit(rowsOf(texts), options).experiments.map(({ idea }) => idea);
const entry = (name, ...texts) => ({ name, texts });

/** A command that joins the texts which have the same first word, and counts its calls. */
const JUDGE = {
  'judge.cjs': `const fs = require('fs'), prompt = fs.readFileSync(0, 'utf8'), groups = {};
    fs.appendFileSync('calls', 'x');
    if (fs.readFileSync('calls').length > Number(process.argv[2])) process.exit(1);
    for (const { n, text } of prompt.match(/^\\{.*/gm).map((line) => JSON.parse(line))) (groups[text.split(' ')[0]] ??= []).push(n);
    console.log(JSON.stringify({ question: /"question": "(\\w+)"/.exec(prompt)[1], ideas: Object.entries(groups).map(([name, plans]) => ({ name, plans })) }));`,
};

describe('the ideas file', () => {
  test('joins, parts and names texts, by their whole or their title, and is sure', () => {
    expectValid('ideas', ideas);
    expect(namesIn([`  ${CACHE.toUpperCase()}`, `${MEMO}\nWith a long summary`, BLOOM])).toEqual([
      'Result cache',
      'Result cache',
      'Bloom filter',
    ]);
    const apart = {
      ideas: [entry('A', IDEAS.shard[0]), entry('B', IDEAS.shard[1]), entry('C', `${IDEAS.shard[0]}\nLater`)],
    };
    const result = audit(rowsOf([...IDEAS.shard, `${IDEAS.shard[0]}\nLater`]), {
      ideas: apart,
      judge: judgeBy(/./),
    });
    expectValid('audit', result);
    expect(result).toMatchObject({ method: 'file', sure: true, unsure: [], ideas: { length: 3 } });
  });

  test('counts only as much of a text as results store', () => {
    const long = `${'Some  words '.repeat(300)}`;
    for (const listed of [audit([{ text: long }]).experiments[0].text, long.replaceAll('  ', ' ')])
      expect(namesIn([`${long} and an ending`], { ideas: { ideas: [entry('Long', listed)] } })).toEqual([
        'Long',
      ]);
  });

  test('lets an unlisted text join an entry, even by a text that is not in the run, and never two', () => {
    expect(namesIn([MEMO, 'Add an in-memory cache of query results', 'Minify styles'])).toEqual([
      'Result cache',
      'Result cache',
      'Minify styles',
    ]);
    const apart = { ideas: [entry('A', 'oak pine elm ash'), entry('B', 'oak pine elm yew')] };
    expect(
      namesIn(['oak pine elm ash', 'oak pine elm yew', 'oak pine elm yew fir'], { ideas: apart }),
    ).toEqual(['A', 'B', 'B']);
  });

  test('never parts the same patch by its texts', () => {
    const changes = Object.fromEntries(
      ['a0', 'a1'].map((agent) => [agent, [{ path: 'x', lines: 1, added: 'const a = f(b, c, d);' }]]),
    );
    const count = (options) =>
      measure(IDEA_AGENDA, reportsOf([CACHE, BLOOM]), { changes, ...options }).ideas.groups.length;
    expect([count({}), count({ ideas })]).toEqual([1, 1]);
  });

  test('holds in allocate, measure, trend, brief and check', async () => {
    const pool = (...titles) => ({ candidates: titles.map((title, id) => ({ id, title, quality: 9 - id })) });
    const plan = await allocate(IDEA_AGENDA, { a0: pool(CACHE), a1: pool(MEMO, BLOOM) }, { ideas });
    expect(plan.assignments.map(({ labels }) => labels.idea)).toEqual(['Result cache', 'Bloom filter']);
    expect(measure(plan, reportsOf([MEMO, CACHE]), { ideas }).axes[0].drift).toEqual([
      { agent: 'a1', from: 'Bloom filter', to: 'Result cache' },
    ]);
    const rounds = [CACHE, MEMO].map((summary, round) =>
      measure(IDEA_AGENDA, { a: { summary, helped: round === 0 } }, { round: `${round}` }),
    );
    expect(trend(rounds, { ideas }).ideas[1]).toMatchObject({ new: 0, repeated: 1 });
    expect(
      [{}, { ideas }].map((options) =>
        brief({ ...IDEA_AGENDA, history: { tries: 1 } }, { history: rounds, ...options }).includes(MEMO),
      ),
    ).toEqual([true, false]);
    expect(check(IDEA_AGENDA, { pool: pool(CACHE, MEMO), ideas }).diagnostics).toMatchObject([
      { code: 'one_idea' },
    ]);
  });

  test.each([
    [`${FILE}  - texts: [${MEMO.toLowerCase()}]\n`, /:9:\d+: error: .*entry 1, at line 4/],
    ['ideas:\n  - name: A\n    text: [x]\n', /:3:5: error: Unknown key "text"/],
    ['ideas:\n  - texts:\n    - perf: cache it\n', /:3:\d+: error: .*in quotes/],
    ['ideas:\n  - texts:\n    - Fix issue #12\n', /:3:\d+: error: .*#12/],
    ['{"ideas": [{"texts": ["a"', /:1:\d+: error: .*cut off/],
    ['{"ideas": [] // none yet\n}', /: error: .*plain JSON/],
  ])('%j is refused, and left as it is', (content, message) => {
    const { run, read } = workspace({
      ...JUDGE,
      'log.json': rowsOf([CACHE, 'Other']),
      'ideas.yaml': content,
      calls: '',
    });
    expect(run(['audit', 'log.json', '--ideas', 'ideas.yaml', '--judge', 'node judge.cjs'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect([read('ideas.yaml'), read('calls')]).toEqual([content, '']);
  });

  test('is printed from a result, and gives the same groups back', () => {
    const texts = [...IDEAS.shard, 'perf: "odd" #text\n- yes', 'no'];
    const { run, write } = workspace({
      'log.json': rowsOf(texts),
      'm.json': measure(IDEA_AGENDA, reportsOf(texts)),
      'twins.json': measure({ axes: { family: {} } }, reportsOf(texts)),
    });
    const { stdout } = run('audit log.json --format ideas -o audit.json');
    expect(parse(stdout).ideas.map((one) => one.texts)).toEqual([IDEAS.shard, [texts[2]], [texts[3]]]);
    for (const stored of ['audit.json', 'm.json', 'twins.json']) {
      write({ 'ideas.yaml': run(`show ${stored} --format ideas`).stdout });
      expect(run('audit log.json --ideas ideas.yaml -o -').json).toMatchObject({
        method: 'file',
        ideas: [{ count: 2 }, {}, {}],
      });
    }
    expect(run('audit log.json --ideas ideas.yaml -o ideas.yaml').status).toBe(2);
  });

  test('never gets a text that only its patch can place', () => {
    const changes = Object.fromEntries(
      [0, 1].map((at) => [`a${at}`, [{ path: 'x', lines: 1, added: `line ${at}` }]]),
    );
    const args = [IDEA_AGENDA, reportsOf(['wip', 'wip', CACHE, BLOOM]), { changes }];
    expect(parse(render(measure(...args), 'ideas')).ideas.flatMap(({ texts }) => texts)).toEqual([
      CACHE,
      BLOOM,
    ]);
    expect(ask('measure', ...args).works.flatMap(({ text, patch }) => (patch ? [] : text))).toEqual([
      CACHE,
      BLOOM,
    ]);
  });
});

describe('a judge with a file', () => {
  const LOG = rowsOf([CACHE, 'Memoise the parser', 'Shard by hour', 'Shard by tenant', 'Prune: "it" #1']);

  test.each([
    ['ideas.yaml', FILE],
    ['ideas.yaml', FILE.replaceAll('\n', '\r\n')],
    ['ideas.json', JSON.stringify(ideas)],
  ])('adds to %s, moves nothing, keeps comments, and is then asked no more', (name, content) => {
    const { run, read } = workspace({ ...JUDGE, 'log.json': LOG, [name]: content });
    const audited = (...flags) =>
      run(['audit', 'log.json', '--ideas', name, '-o', '-', ...flags]).json.experiments;
    const first = audited('--judge', 'node judge.cjs');
    expect([audited('--judge', 'node judge.cjs'), audited(), read('calls')]).toEqual([first, first, 'x']);
    expect((name.endsWith('json') ? JSON.parse : parse)(read(name)).ideas).toEqual([
      entry('Result cache', CACHE, MEMO, 'Memoise the parser'),
      ideas.ideas[1],
      entry('Prune:', LOG[4].text),
      entry('Shard', 'Shard by hour', 'Shard by tenant'),
    ]);
    for (const comment of content.match(/#.*\r?\n/g) ?? []) expect(read(name)).toContain(comment);
  });

  test.each(['', '# None yet.\n', 'ideas: []\n', 'ideas: # None yet.\n', undefined])(
    'starts from %j',
    (content) => {
      const { run, read } = workspace({
        ...JUDGE,
        'log.json': LOG,
        ...(content !== undefined && { 'i.yaml': content }),
      });
      run(['audit', 'log.json', '--ideas', 'i.yaml', '--judge', 'node judge.cjs']);
      expect([parse(read('i.yaml')).ideas.length, read('i.yaml').includes('None yet')]).toEqual([
        4,
        /None/.test(content),
      ]);
    },
  );

  test('keeps what was paid for when it fails, shows progress, and writes no guess', () => {
    const { run, read } = workspace({ ...JUDGE, 'log.json': LOG });
    const { stderr } = run([
      'audit',
      'log.json',
      '--ideas',
      'i.yaml',
      '--judge',
      'node judge.cjs 1',
      '--judge-batch',
      '3',
    ]);
    expect(stderr).toMatch(/about 3 of 5 open[^]*of 2 open[^]*warning: The judge failed/);
    expect(parse(read('i.yaml')).ideas.flatMap(({ texts }) => texts)).toHaveLength(3);
  });

  test('loses no answer where several runs write at once', () => {
    const names = Object.keys(IDEAS);
    const logs = names.map((name) => [`${name}.json`, rowsOf(IDEAS[name])]);
    const { shell, read } = workspace({ ...JUDGE, ...Object.fromEntries(logs) });
    shell(
      `for name in ${names.join(' ')}; do cohort audit $name.json --ideas i.yaml --judge 'node judge.cjs' & done; wait`,
    );
    expect(
      parse(read('i.yaml'))
        .ideas.flatMap(({ texts }) => texts)
        .sort(),
    ).toEqual(Object.values(IDEAS).flat().sort());
  });

  test('puts the new texts of a group that spans two entries under the first, with a note', () =>
    expect(audit(rowsOf([BLOOM, 'Alpha one']), { ideas, judge: judgeBy(/./) })).toMatchObject({
      experiments: [{ idea: 'Bloom filter' }, { idea: 'Result cache' }],
      diagnostics: [{ severity: 'note', code: 'judge_spans_entries' }],
    }));
});

describe('batches', () => {
  const word = (n) => [...n.toString(5)].map((digit) => 'bcdfg'[digit]).join('a');
  const textsOf = (count, from = 0) =>
    Array.from(
      { length: count },
      (_, at) => `${word(from + at)}x ${word((from + at) % 97)}y ${word((from + at) % 97)}z`,
    );
  function settle(texts, file) {
    const sizes = [];
    for (let next; (next = ask('audit', rowsOf(texts), { ideas: file, judgeBatch: 20 }));) {
      sizes.push(next.texts.length);
      const groups = [...new Set(next.texts.map((text) => text.split(' ')[1]))];
      file = answer(next, judgeBy(...groups.map((name) => new RegExp(` ${name} `)))(next.prompt), file);
    }
    return { sizes, file };
  }

  test('stay within the limit, grow in step with the texts, find every pair, and need one call for a new round', () => {
    const [few, many] = [settle(textsOf(50)), settle(textsOf(500))];
    expect(Math.max(...many.sizes)).toBe(20);
    expect([few.sizes.length, many.sizes.length, many.file.ideas.length]).toEqual([4, 49, 97]);
    expect(settle(textsOf(508), many.file).sizes).toHaveLength(1);
  });

  test('reach any experiment of a long history', async () => {
    const history = [[MEMO, ...textsOf(600)].map((text) => ({ status: 'discard', text }))];
    const title = 'Memoise in a table';
    const pools = { ada: { candidates: [{ id: 'c', title, quality: 1 }] } };
    expect(
      (
        await allocate({ ...IDEA_AGENDA, history: { tries: 1 } }, pools, {
          history,
          judge: judgeBy(/Memoise/),
        })
      ).assignments[0].repeats.text,
    ).toBe(MEMO);
  });
});

describe('the caller as the judge', () => {
  const space = () =>
    workspace({ ...JUDGE, 'agenda.json': IDEA_AGENDA, 'p/ada.json': ideaPool('cache', 'shard', 'stop') });
  const ALLOCATE = 'cohort allocate agenda.json p --ideas i.yaml --judge-batch 2';

  test('asks and answers until nothing is printed, and does nothing else', () => {
    const { status, stdout } = space().shell(`set -e
      while prompt=$(${ALLOCATE} --ask); [ -n "$prompt" ]; do node judge.cjs <<<"$prompt" | ${ALLOCATE} --answer -; done; ls -A; cat calls`);
    expect([status, stdout]).toEqual([0, 'agenda.json\ncalls\ni.yaml\njudge.cjs\np\nxx']);
  });

  test.each([
    [`echo '{"ideas": []}' | ${ALLOCATE} --answer -`, 'has no "question"'],
    [`echo '{"question": "q1", "ideas": []}' | ${ALLOCATE} --answer -`, 'the open one is'],
    [`${ALLOCATE} --ask | ${ALLOCATE} --answer -`, 'not taken'],
    [`${ALLOCATE} --answer nothing.json`, 'no such file'],
    ['cohort allocate agenda.json p --ask', 'needs --ideas'],
    [`${ALLOCATE} --ask --judge cat`, 'cannot be used with'],
  ])('%s is exit 2, and changes nothing', (command, message) =>
    expect(space().shell(`${command}; echo $?; ls -A`)).toMatchObject({
      stdout: '2\nagenda.json\njudge.cjs\np\n',
      stderr: expect.stringContaining(message),
    }),
  );

  test('is refused a stale answer in the library too', () =>
    expect(() => answer(ask('audit', rowsOf([CACHE, MEMO])), { question: 'q1', ideas: [] })).toThrow(
      InputError,
    ));
});

test('the judge is shown the known ideas that are most like the new text', () => {
  const related = ['Cache the parsed queries on disk', 'Cache the thumbnails', 'Log the slow queries'];
  const filed = { ideas: related.map((text) => ({ texts: [text] })) };
  const { texts } = ask('audit', [{ text: IDEAS.cache[0] }], { ideas: filed, judgeBatch: 2 });
  expect(texts).toEqual([IDEAS.cache[0], related[0]]);
});

test('similar patches do not join works that a judge kept apart', () => {
  const shared = Array.from({ length: 8 }, (_, at) => `const step${at} = prepare(input, ${at});`);
  const changed = (line) => [{ path: 'a.js', lines: 9, added: [...shared, line].join('\n') }];
  const changes = { ada: changed('shard(index);'), bo: changed('pool(sockets);') };
  const reports = { ada: { summary: IDEAS.shard[0] }, bo: { summary: IDEAS.pool[0] } };
  const groups = (options) => measure(IDEA_AGENDA, reports, { changes, ...options }).ideas.groups.length;
  expect([groups({}), groups({ ideas: '', judge: judgeBy(/Shard/, /Pool/) })]).toEqual([1, 2]);
});
