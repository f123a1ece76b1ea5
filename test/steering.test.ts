import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cohortOf } from '../src/allocate/cohort.js';
import { verify } from '../src/allocate/verify.js';
import { check, allocate, sweep } from '../src/index.js';
import { awkwardCohort, seeded } from './support/awkward.js';
import { agendaFrom } from './support/reading.js';
import { candidate, exampleRound, workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { exactOnly, inProcess } from './support/solvers.js';
import { IDEA_AGENDA, ideaPool, IDEAS, judgeBy } from './support/texts.js';

const AGENDA = { axes: { family: { cap: 1 } }, quality: { scale: [0, 10], max_loss: 2 } };
const POOLS = {
  ada: { candidates: [candidate('a', 9, 'x'), candidate('b', 1, 'y')] },
  bo: { candidates: [candidate('a', 8, 'x'), candidate('b', 7, 'z')] },
};

test.each([
  [{}, ['kept own_choice a', 'moved cap b'], 0],
  [{ pin: { bo: 'a' } }, ['fallback no_alternative a', 'kept pinned a'], 1],
  [{ pin: { ada: 'b' } }, ['moved pinned b', 'kept own_choice a'], 0],
  [{ forbid: { ada: 'a' } }, ['moved forbidden b', 'kept own_choice a'], 0],
  [{ forbid: { bo: 'b' } }, ['kept own_choice a', 'fallback no_alternative a'], 1],
  [{ forbid: { ada: ['a', 'b'] } }, ['unassigned forbidden null', 'kept own_choice a'], 0],
  [{ cap: { family: 2 } }, ['kept own_choice a', 'moved diversity b'], 0],
])('with %j the rest is solved around it', async (options, outcomes, excess) => {
  const allocation = await allocate({ ...AGENDA, diversity_bonus: 4 }, POOLS, options);
  expectValid('allocation', allocation);
  expect(
    allocation.assignments.map(({ outcome, reason, candidate: id }) => `${outcome} ${reason.code} ${id}`),
  ).toEqual(outcomes);
  expect([allocation.status, allocation.objective.excess]).toEqual(['optimal', excess]);
});

test('any pin or ban is obeyed and proven, and keeping what is best changes nothing', () =>
  fc.assert(
    fc.asyncProperty(awkwardCohort, fc.nat(), async ({ agenda, pools }, seed) => {
      const offers = pools.flatMap(({ agent, candidates }) => candidates.map(({ id }) => [agent, id]));
      fc.pre(offers.length > 0);
      const [agent, id] = offers[seed % offers.length];
      for (const flag of ['pin', 'forbid']) {
        const [exact, highs] = [
          await allocate(agenda, pools, { [flag]: { [agent]: id }, solver: exactOnly }),
          await allocate(agenda, pools, { [flag]: { [agent]: id }, solver: inProcess() }),
        ];
        expect([exact.status, exact.objective.excess]).toEqual(['optimal', highs.objective.excess]);
        expect(exact.assignments.find((one) => one.agent === agent).candidate === id).toBe(flag === 'pin');
      }
      const keep = await allocate(agenda, pools);
      const again = await allocate(
        agenda,
        pools.filter((pool) => pool.agent === agent),
        { keep, only: [agent] },
      );
      const others = ({ assignments }) => assignments.filter((one) => one.agent !== agent);
      expect([again.status, others(again)]).toEqual(['optimal', others(keep)]);
      expect(again.objective.excess).toBeLessThanOrEqual(keep.objective.excess);
    }),
    seeded(100),
  ));

test.each([
  ['--pin adda=cache', 'Did you mean "ada"'],
  ['--forbid ada=blom', 'Did you mean "bloom"'],
  ['--cap mechansim=1', 'Did you mean "mechanism"'],
  ['--pin ada=cache --forbid ada=cache', 'Drop one'],
  ['--pin ada', 'AGENT=CANDIDATE'],
  ['--only ada', 'needs --keep'],
  ['--keep allocation.json --only adda', 'Did you mean "ada"'],
  ['--keep allocation.json --only ada --pin bo=cache', 'add it to --only'],
  ['--keep other.json --only ada -o new.json', 'no such file'],
])('%s cannot run', (flags, message) =>
  expect(exampleRound().run(`allocate agenda.yaml pools ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  }),
);

test('a kept agent holds its idea though its pool is gone, against a newcomer in other words', async () => {
  const keep = await allocate(IDEA_AGENDA, { ada: ideaPool('cache', 'stop') });
  const bo = {
    candidates: [{ id: 'x', title: IDEAS.cache[1], quality: 10 }, ...ideaPool('shard').candidates],
  };
  const { assignments } = await allocate(IDEA_AGENDA, { bo }, { keep, only: ['bo'] });
  expect([assignments[0], assignments[1].candidate]).toEqual([keep.assignments[0], 'shard']);
});

test('kept agents are never grouped anew, and their ideas keep their names', async () => {
  const worded = (title) => ({ candidates: [{ id: 'x', title, quality: 9 }] });
  const pools = { ada: worded(IDEAS.cache[0]), bo: worded(IDEAS.cache[1]), cy: worded(IDEAS.shard[0]) };
  const judge = () => '{"ideas": [{"name": "Partitions", "plans": [3]}]}';
  const keep = await allocate(IDEA_AGENDA, pools, { judge });
  const again = await allocate(IDEA_AGENDA, { dee: ideaPool('shard', 'stop') }, { keep, only: ['dee'] });
  expect([again.objective.excess, again.assignments.slice(0, 3)]).toEqual([0, keep.assignments]);
  expect(again.assignments[3].alternatives[0].labels.idea).toBe('Partitions');
});

test('a newcomer that the judge puts with a kept plan takes no second seat', async () => {
  const keep = await allocate(IDEA_AGENDA, { ada: ideaPool('stop') });
  const options = { keep, only: ['bo'], judge: judgeBy(/stop|Cache/) };
  expect(
    (await allocate(IDEA_AGENDA, { bo: ideaPool('cache', 'shard') }, options)).assignments[1].candidate,
  ).toBe('shard');
});

test('an answer that moves a pinned agent fails its check', () => {
  const cohort = cohortOf(agendaFrom(AGENDA), [], new Map());
  const [a, b] = ['a', 'b'].map((id) => ({ id, quality: 5, labels: [id], rejected: false }));
  const verdict = (steer) =>
    verify(
      { ...cohort, size: 1, agents: [{ agent: 'ada', candidates: [a, b], own: a, start: a, steer }] },
      [b],
      { excess: 0, shortfall: 0, score: 0 },
    );
  expect(
    [undefined, { kind: 'pin', candidate: 'a' }, { kind: 'forbid', candidates: ['b'] }].map(verdict),
  ).toEqual([null, 'ada may not be moved to b', 'ada may not be moved to b']);
});

test('a kept file of another round holds nothing', async () => {
  const keep = await allocate(IDEA_AGENDA, { ada: ideaPool('cache') }, { round: '1' });
  expect(
    await allocate(IDEA_AGENDA, { bo: ideaPool('cache', 'shard') }, { keep, only: ['bo'], round: '2' }),
  ).toMatchObject({
    assignments: [{ agent: 'bo', candidate: 'cache' }],
    diagnostics: [{ severity: 'note', code: 'kept_other_round' }],
  });
});

test('calls at once on one file lose no update and share no seat, even after one was killed', () => {
  const names = Object.keys(IDEAS);
  const { shell, read } = workspace({
    'agenda.json': IDEA_AGENDA,
    ...Object.fromEntries(names.map((name) => [`p/${name}.json`, ideaPool(...names)])),
  });
  const { stdout } = shell(`true & wait; printf '%s %s' $! "$HOSTNAME" > .allocation.json.lock
    for name in ${names.join(' ')}; do cohort allocate agenda.json p --keep allocation.json --only $name >/dev/null & done; wait; ls -A`);
  expect(
    JSON.parse(read('allocation.json'))
      .assignments.map(({ candidate: id }) => id)
      .sort(),
  ).toEqual(names.sort());
  expect(stdout).toBe('agenda.json\nallocation.json\np\n');
});

test('a lock from another container is waited for, aloud, though no process here has its number', () => {
  const { shell } = workspace({ 'agenda.json': IDEA_AGENDA, 'p/ada.json': ideaPool('cache') });
  const { stdout } = shell(`true & wait; printf '%s %s elsewhere' $! "$HOSTNAME" > .allocation.json.lock
    cohort allocate agenda.json p --keep allocation.json --only ada >/dev/null 2>said &
    until [ -s said -o -e allocation.json ]; do sleep 0.1; done
    cat said; ls allocation.json; rm .allocation.json.lock; wait $!; echo $?`);
  expect(stdout).toMatch(/^\.allocation\.json\.lock: note: Waiting .*\n0\n$/);
});

test('a lock from before the machine started is not waited for, though a process now has its number', () => {
  const { shell } = workspace({ 'agenda.json': IDEA_AGENDA, 'p/ada.json': ideaPool('cache') });
  const { stdout, stderr } = shell(`printf '%s %s earlier-boot/1' $$ "$HOSTNAME" > .allocation.json.lock
    touch -t 200001010000 .allocation.json.lock
    cohort allocate agenda.json p --keep allocation.json --only ada >/dev/null; ls -A`);
  expect([stdout, stderr.includes('Waiting')]).toEqual(['agenda.json\nallocation.json\np\n', false]);
});

test('each step of a sweep is what allocate gives, up to where the cap stops binding', () => {
  const { run } = exampleRound();
  const { json } = run('sweep agenda.yaml pools --axis mechanism --format json');
  expectValid('sweep', json);
  const under = (cap) => {
    const { objective, concentration } = run(`allocate agenda.yaml pools --cap mechanism=${cap} -o -`).json;
    return {
      hhi: concentration[0].planned_hhi,
      quality_loss: objective.quality_loss,
      excess: objective.excess,
    };
  };
  expect(json.steps).toMatchObject(json.steps.map((_, index) => ({ cap: index + 1, ...under(index + 1) })));
  expect(json.steps.at(-1)).toMatchObject(under(99));
  expect(run('sweep agenda.yaml pools --axis mechanism').stdout).toMatch(/^2 ← the agenda's cap /m);
});

test('the library sweeps too', async () =>
  expect((await sweep({ ...AGENDA, diversity_bonus: 0 }, POOLS, { axis: 'family' })).steps).toMatchObject([
    { cap: 1, hhi: 0.5, quality_loss: 1 },
    { cap: 2, hhi: 1, quality_loss: 0 },
  ]));

test('three rounds by the manual: agents finish at different times, with a pin and a cap from a sweep', () => {
  const order = ['cache', 'shard', 'stop', 'batch', 'bloom', 'pool'];
  const agents = ['ada', 'bo', 'cy'];
  const { shell, read } = workspace({
    'agenda.json': {
      agents,
      axes: { idea: { from: 'text', cap: 3, weight: 0 } },
      quality: { scale: [0, 10] },
    },
    'ideas.json': { ideas: Object.values(IDEAS).map((texts) => ({ texts })) },
    'agent.cjs': `const brief = require('fs').readFileSync(0, 'utf8');
      const [, task, round] = /^# (.+) for .+, round (.+)/.exec(brief);
      const summary = /title: "(.*)"/.exec(brief)?.[1];
      const answer = task === 'Work order' ? { status: 'completed', summary, helped: !summary.startsWith('Cache') } : ${JSON.stringify(ideaPool(...order))};
      setTimeout(() => console.log(JSON.stringify({ round, ...answer })), process.argv[2]);`,
  });
  const { status, stderr } = shell(`set -euo pipefail; mkdir pools reports measurements; cap=3
    for round in 1 2 3; do
      delay=0 jobs=()
      for name in ${agents.join(' ')}; do
        pin=(); [ $round$name = 3cy ] && pin=(--pin cy=pool)
        (
          cohort brief agenda.json --agent $name --round $round --history measurements | node agent.cjs $delay > pools/.$name
          cohort check agenda.json --round $round --pool - < pools/.$name
          mv pools/.$name pools/$name.json
          cohort allocate agenda.json pools --round $round --history measurements --cap idea=$cap --keep plan-$round.json --only $name -o plan-$round.json "\${pin[@]}"
          cohort brief plan-$round.json --agent $name | node agent.cjs 0 > reports/$name.json
        ) & jobs+=($!) delay=$((delay + 150))
      done
      for job in "\${jobs[@]}"; do wait $job; done
      cohort measure plan-$round.json reports --ideas ideas.json -o measurements/$round.json
      cap=$(cohort sweep agenda.json pools --axis idea --format json | node -p 'JSON.parse(fs.readFileSync(0)).steps.find((step) => step.excess === 0).cap')
    done
    cohort trend measurements --format json > trend.json`);
  expect(status, stderr).toBe(0);
  const built = (round) => JSON.parse(read(`plan-${round}.json`)).assignments.map(({ candidate: id }) => id);
  expect([built(1), built(2).sort(), built(3)[2]]).toEqual([
    ['cache', 'cache', 'cache'],
    ['batch', 'shard', 'stop'],
    'pool',
  ]);
  expect(JSON.parse(read('trend.json')).verdicts).toEqual(['inconclusive', 'healthy', 'healthy']);
});

test('check does not give quality.min away, since its messages go to the agent', () => {
  const { diagnostics } = check(
    { axes: { f: {} }, quality: { min: 7.25 } },
    { pool: { candidates: [{ id: 'a', quality: 1, labels: { f: 'x' } }] } },
  );
  expect(diagnostics.map(({ code }) => code)).toContain('no_usable_candidate');
  expect(JSON.stringify(diagnostics)).not.toContain('7.25');
});
