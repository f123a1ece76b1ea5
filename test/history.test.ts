import { describe, expect, test } from 'vitest';
import { allocate, brief, check, measure, render, trend } from '../src/index.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { IDEA_AGENDA, ideaPool, IDEAS, judgeBy } from './support/texts.js';

const AGENDA = { axes: { family: { weight: 0 } }, quality: { scale: [0, 10] }, history: { tries: 1 } };
const FAILED = {
  status: 'completed',
  summary: IDEAS.cache[0],
  helped: false,
  lesson: 'Queries rarely recur.',
};
const roundOf = (round, ...reports) =>
  measure(IDEA_AGENDA, { ...reports.map((report) => ({ round, ...report })) }, { round });

async function outcomeWith(history, agenda = {}, options = {}, pool = ideaPool('cache', 'shard')) {
  const allocation = await allocate(
    { ...AGENDA, ...agenda },
    { ada: pool },
    { round: '9', history, ...options },
  );
  expectValid('allocation', allocation);
  return { allocation, ...allocation.assignments[0] };
}

test('an idea that did not help is left, and the reason names the round, the text and the lesson', async () => {
  const { outcome, reason, allocation } = await outcomeWith([roundOf('1', FAILED)]);
  expect([outcome, allocation.status]).toEqual(['moved', 'optimal']);
  expect(reason).toMatchObject({ code: 'repeat', round: '1', text: FAILED.summary, lesson: FAILED.lesson });
  expect(reason.message).toMatch(/Cache the parsed.*round 1.*rarely recur/);
});

test('with no alternative it is kept as a fallback, for one excess', async () => {
  const { outcome, reason, allocation } = await outcomeWith(
    [roundOf('1', FAILED)],
    {},
    {},
    ideaPool('cache'),
  );
  expect([outcome, reason.code, allocation.objective.excess]).toEqual(['fallback', 'repeat', 1]);
  expect(brief(allocation, { agent: 'ada', replan: true })).toMatch(
    /\*\*cache\*\*, repeats a closed idea: "Cache the parsed/,
  );
});

test.each([
  ['crashed', [roundOf('1', { ...FAILED, status: 'crashed' })], {}, 'cache'],
  ['was not finished', [roundOf('1', { ...FAILED, status: 'running' })], {}, 'cache'],
  ['has no known outcome', [roundOf('1', { ...FAILED, helped: 'unknown' })], {}, 'cache'],
  ['once helped', [roundOf('1', { ...FAILED, helped: true }), roundOf('2', FAILED)], {}, 'cache'],
  ['is of this round', [roundOf('9', FAILED)], {}, 'cache'],
  ['had one of two tries', [roundOf('1', FAILED), roundOf('1', FAILED)], { history: { tries: 2 } }, 'cache'],
  ['had both tries', [roundOf('1', FAILED), roundOf('2', FAILED)], { history: { tries: 2 } }, 'shard'],
  ['is to be avoided', undefined, { avoid: [IDEAS.cache[1]] }, 'shard'],
  ['a log discarded', [[{ status: 'discard', description: FAILED.summary }]], {}, 'shard'],
  ['a log kept', [[{ status: 'keep', description: FAILED.summary }]], {}, 'cache'],
  ['a log has in this round', [[{ round: 9, status: 'discard', description: FAILED.summary }]], {}, 'cache'],
  [
    'a rebuilt round has',
    [
      ['x', 'y']
        .flatMap((agent) => Array(8).fill({ agent, text: 'Other' }))
        .concat({ agent: 'y', text: 'Other' })
        .with(8, { agent: 'x', status: 'discard', text: FAILED.summary }),
    ],
    {},
    'shard',
  ],
])('after an idea that %s, the agent builds as it should', async (_, history, agenda, candidate) =>
  expect((await outcomeWith(history, agenda)).candidate).toBe(candidate),
);

test('no likeness of words closes a candidate', async () => {
  const [failed, bridge, far] = ['oak pine elm', 'oak pine elm ash birch cedar', 'ash birch cedar'];
  const pool = { candidates: [far, bridge].map((title, at) => ({ id: `c${at}`, title, quality: 9 - at })) };
  const { repeats, alternatives } = await outcomeWith(
    [roundOf('1', { ...FAILED, summary: failed })],
    IDEA_AGENDA,
    {},
    pool,
  );
  expect([repeats, alternatives[0].repeats]).toEqual([undefined, undefined]);
});

test('a judge decides what is a repeat', async () => {
  const history = [roundOf('1', { ...FAILED, summary: 'Memoise lookups' })];
  const judge = () => '{"ideas": [{"plans": [1, 2]}]}';
  expect([
    (await outcomeWith(history)).candidate,
    (await outcomeWith(history, {}, { judge })).candidate,
  ]).toEqual(['cache', 'shard']);
});

const MEMOISED = { ...FAILED, summary: 'Memoise lookups' };
const REMEMBERED = { ...FAILED, summary: 'Remember answers' };

test.each([
  ['once helped', [MEMOISED, { ...REMEMBERED, helped: true }], {}, 'cache'],
  ['had one of two tries', [MEMOISED], { history: { tries: 2 } }, 'cache'],
  ['had both tries', [MEMOISED, REMEMBERED], { history: { tries: 2 } }, 'shard'],
  ['is to be avoided', [], { avoid: [MEMOISED.summary] }, 'shard'],
])(
  'under a judge, after an idea that %s, the agent builds as it should',
  async (_, reports, agenda, built) => {
    const judge = judgeBy(/Cache|Memoise|Remember/);
    const history = reports.map((report, round) => roundOf(String(round), report));
    expect((await outcomeWith(history, { ...IDEA_AGENDA, ...agenda }, { judge })).candidate).toBe(built);
    expect(judge.prompts).toHaveLength(1);
  },
);

test('the list of closed ideas follows the judge', async () => {
  const history = [roundOf('1', MEMOISED), roundOf('2', REMEMBERED)];
  const closed = async (options) => (await outcomeWith(history, {}, options)).allocation.history.closed_ideas;
  expect([await closed({}), await closed({ judge: judgeBy(/Memoise|Remember/) })]).toEqual([2, 1]);
});

test('a nearer text that helped leaves no warning', async () => {
  const [title, failed, helped] = ['oak pine elm ash birch cedar', 'elm ash birch cedar', ['oak pine elm']];
  const pool = { candidates: [{ id: 'c', title, quality: 9 }] };
  const rows = (texts, status) => texts.map((text) => ({ text, status }));
  const repeats = async (...logs) => (await outcomeWith([logs.flat()], {}, {}, pool)).resembles?.text;
  expect(await repeats(rows([failed], 'discard'))).toBe(failed);
  expect(await repeats(rows([failed], 'discard'), rows(helped, 'keep'))).toBeUndefined();
});

describe('with --keep and no --history', () => {
  const newcomer = async (history, agenda = AGENDA) => {
    const keep = await allocate(agenda, { ada: ideaPool('cache') }, { history });
    return { keep, ...(await allocate(agenda, { bo: ideaPool('cache', 'shard') }, { keep, only: ['bo'] })) };
  };

  test('the recorded history still closes ideas, and a kept agent keeps its mark', async () => {
    const twice = [roundOf('1', FAILED), roundOf('2', FAILED)];
    const { keep, assignments, history, objective } = await newcomer(twice, {
      ...AGENDA,
      history: { tries: 2 },
    });
    expect([history, objective.excess, assignments[0]]).toEqual([keep.history, 1, keep.assignments[0]]);
    expect(assignments[1].alternatives[0].repeats).toEqual(keep.assignments[0].repeats);
    expect(assignments[1].candidate).toBe('shard');
  });

  test('a kept repeat goes on costing one excess, though nothing closes it now', async () => {
    const keep = await allocate({ ...AGENDA, avoid: [IDEAS.cache[1]] }, { ada: ideaPool('cache') });
    expect((await allocate(AGENDA, { bo: ideaPool('shard') }, { keep, only: ['bo'] })).objective.excess).toBe(
      1,
    );
  });

  test('the file lists every closed idea, and a note names --history where an earlier release listed only some', async () => {
    const failures = [...'bcdfghjklmnpqrstvwxyz'].map((letter) => ({
      status: 'discard',
      text: `${letter}oo ${letter}um`,
    }));
    const { keep } = await newcomer([failures], { ...AGENDA, ...IDEA_AGENDA });
    expect(keep.history.closed).toHaveLength(21);
    keep.history.closed.pop();
    const { diagnostics } = await allocate(IDEA_AGENDA, { bo: ideaPool('shard') }, { keep, only: ['bo'] });
    expect(diagnostics).toMatchObject([
      { severity: 'note', message: expect.stringMatching(/20 of its 21.*--history/) },
    ]);
  });
});

test('trend keeps the groups that each measurement stored', () => {
  const stored = (summaries, judge) =>
    measure(IDEA_AGENDA, { ...summaries.map((summary) => ({ summary })) }, { judge });
  const joined = stored(['Alpha one', 'Beta two', 'Gamma three', 'Omega four'], judgeBy(/./));
  expect(trend([joined, stored([...IDEAS.shard, 'Beta two'], judgeBy())]).ideas).toMatchObject([
    { new: 1, repeated: 0 },
    { new: 2, repeated: 1 },
  ]);
});

test('a planning brief lists what did not help, within bounds, and never what did', () => {
  const word = (n) => [...n.toString(5)].map((digit) => 'bcdfg'[digit]).join('a');
  const many = Array.from({ length: 300 }, (_, n) => ({
    status: 'discard',
    text: `${word(n)}x ${word(n)}y `.repeat(99),
    lesson: 'Long. '.repeat(999),
  }));
  const text = brief(AGENDA, {
    history: [many, roundOf('1', FAILED, { ...FAILED, summary: IDEAS.shard[0], helped: true })],
  });
  expect(text).toContain(`- "${FAILED.summary}", with the lesson "${FAILED.lesson}"`);
  expect([text.includes('Shard'), text.length < 14_000]).toEqual([false, true]);
});

test('a brief parts a title from its summary', () =>
  expect(
    brief(AGENDA, { history: [roundOf('1', { ...FAILED, title: 'Cache parsed plans', summary: 'An LRU' })] }),
  ).toContain('"Cache parsed plans. An LRU"'));

test('a folder may be empty or hold measurements of the release, and a damaged file stops the run', () => {
  const { run, write } = workspace(
    { 'agenda.json': AGENDA, 'p/ada.json': ideaPool('cache'), 'none/.keep': '' },
    'stored',
  );
  expect(run('allocate agenda.json p --history none --history v1 -o -').json.history).toMatchObject({
    experiments: 0,
  });
  for (const damage of [JSON.stringify(roundOf('1', FAILED)).slice(0, 200), 'garbage', '']) {
    write({ 'none/1.json': damage });
    for (const path of ['none', 'none/1.json'])
      expect(run(`allocate agenda.json p --history ${path}`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('none/1.json'),
      });
  }
});

test('the logs in a folder are read, and what is left out is named', () => {
  const { run } = workspace({
    'agenda.json': { ...AGENDA, ...IDEA_AGENDA },
    'p/ada.json': ideaPool('cache', 'shard', 'stop'),
    'h/1.json': roundOf('1', { summary: IDEAS.pool[0], helped: true }),
    'h/a.log.tsv': `status\ttext\ndiscard\t${IDEAS.cache[0]}`,
    'h/b.json': [{ status: 'discard', text: IDEAS.shard[0] }],
    'h/pool.json': ideaPool('stop'),
    'h/report.json': { ...FAILED, summary: IDEAS.stop[0] },
    'h/timings.csv': 'ms,count\n1,2',
  });
  expect(run('allocate agenda.json p --history h -o -').json).toMatchObject({
    history: { experiments: 3 },
    assignments: [{ candidate: 'stop' }],
    diagnostics: [{ severity: 'warning', message: expect.stringContaining('timings.csv and report.json') }],
  });
});

test('a history that can close nothing gets a warning, which --strict counts', () => {
  const { run } = workspace({
    'agenda.json': IDEA_AGENDA,
    'p/ada.json': ideaPool('cache'),
    'log.csv': 'text\nCache it',
  });
  for (const command of ['allocate agenda.json p --strict', 'brief agenda.json'])
    expect(run(`${command} --history log.csv`)).toMatchObject({
      status: command.includes('--strict') ? 1 : 0,
      stderr: expect.stringContaining('log.csv: warning: This closes no idea'),
    });
});

test('check asks for helped and a lesson, and fails nothing over them', () =>
  expect(check(IDEA_AGENDA, { report: { summary: 'Some work', helped: null } })).toMatchObject({
    ok: true,
    diagnostics: [{ code: 'unanswered', message: expect.stringContaining('Add "lesson"') }],
  }));

test('trend counts new and repeated ideas, and what helped, and concludes nothing from so few', async () => {
  const plan = await allocate(IDEA_AGENDA, { ada: ideaPool('cache'), bo: ideaPool('cache', 'shard') });
  const measured = (round, summary) =>
    measure(plan, { ada: { round, ...FAILED }, bo: { summary, helped: true } }, { round });
  const result = trend([measured('1', IDEAS.shard[0]), measured('2', IDEAS.batch[0])]);
  expectValid('trend', result);
  expect(result).toMatchObject({
    ideas: [
      { new: 2, repeated: 0 },
      { new: 1, repeated: 1 },
    ],
    helped: { kept: { helped: 0, not_helped: 2 }, moved: { helped: 2, not_helped: 0 } },
  });
  expect(render(result)).toContain('too small to compare');
});

test('the history that an allocation recorded is applied in the order in which it happened', async () => {
  const failed = (round, name) => roundOf(round, { ...FAILED, summary: IDEAS[name][0] });
  const history = [failed('1', 'cache'), failed('2', 'batch'), failed('3', 'bloom')];
  const { allocation: keep } = await outcomeWith(history);
  const { allocation } = await outcomeWith(undefined, {}, { keep, only: ['ada'] });
  const lastOf = (one) => one.history.closed.map(({ round }) => round);
  expect(lastOf(allocation)).toEqual(['3', '2', '1']);

  // Of two that are one idea by now, the later one is named.
  const ideas = { ideas: [{ texts: [IDEAS.cache[0], IDEAS.bloom[0]] }] };
  expect((await outcomeWith(undefined, {}, { keep, only: ['ada'], ideas })).reason.round).toBe('3');
});
