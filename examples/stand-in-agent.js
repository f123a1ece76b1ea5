// A scripted stand-in for an agent. It calls no model: it reads a brief's heading, and answers from
// the tables below, with the faults that real agents have.
//
//   ada   is faultless
//   bo    rates a candidate with a word until it is told not to, and offers again what did not help
//   cy    has one idea only, until it is asked to replan, and crashes at work in round 1
//   dee   claims a gain that is within noise, and times out in round 2
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const brief = readFileSync(0, 'utf8');
const [, task, agent, round] = /^# (.+) for (.+), round (.+)/.exec(brief);
const answer = (document) =>
  console.log(`Here it is:\n\`\`\`json\n${JSON.stringify({ round, ...document }, null, 2)}\n\`\`\``);

/** Each plan's area, title, p95 in ms once it is built, and what went wrong. */
const PLANS = {
  caching: ['api', 'Cache the results of popular queries', 310],
  indexing: ['storage', 'Shard the index by tenant', 430, 'One tenant holds most of the documents.'],
  pruning: ['engine', 'Stop scoring once the top ten are settled', 365],
  batching: ['storage', 'Fetch documents in batches of 64', 396],
  profiling: ['engine', 'Profile the slowest requests', 400],
};
const RATINGS = {
  ada: { caching: 9, profiling: 3 },
  bo: { caching: 8, indexing: brief.includes('Mend your') ? 7 : 'high', profiling: 6 },
  cy: task === 'Replanning brief' ? { caching: 8, pruning: 7 } : { caching: 8 },
  dee: { caching: 7, batching: 6 },
};

if (task !== 'Work order') {
  const candidate = ([id, quality]) => ({ id, title: PLANS[id][1], quality, labels: { area: PLANS[id][0] } });
  answer({ candidates: Object.entries(RATINGS[agent]).map(candidate) });
} else if (agent === 'dee' && round === '2') {
  process.exitCode = 1;
} else {
  const candidate = /^candidate: (\w+)/m.exec(brief)[1];
  const [area, summary, p95, setback] = PLANS[candidate];
  mkdirSync(area, { recursive: true });
  writeFileSync(`${area}/${candidate}.txt`, `${summary}\n`);
  const status = agent === 'cy' && round === '1' ? 'crashed' : 'completed';
  const helped = status === 'completed' && !setback;
  const p95_ms = status === 'completed' ? p95 : 0;
  answer({ status, candidate, summary, p95_ms, helped, lesson: setback ?? null, labels: { area } });
}
