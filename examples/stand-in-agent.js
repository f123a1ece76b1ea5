// A scripted stand-in for an agent. It calls no model: it reads a brief's heading, and answers from
// the table below, with the faults that real agents have.
//
//   ada   is faultless
//   bo    rates a candidate with a word, until cohort check tells it not to
//   cy    has one idea only, until it is asked to replan, and then crashes at work
//   dee   times out in round 2, which leaves its report of round 1 behind
import { readFileSync } from 'node:fs';

const brief = readFileSync(0, 'utf8');
const [, task, agent, round] = /^# (.+) for (.+), round (.+)/.exec(brief);
const answer = (document) =>
  console.log(`Here it is:\n\`\`\`json\n${JSON.stringify({ round, ...document }, null, 2)}\n\`\`\``);

const IDEAS = {
  ada: { caching: 9, profiling: 3 },
  bo: { caching: 8, indexing: brief.includes('Mend your') ? 7 : 'high' },
  cy: task === 'Replanning brief' ? { caching: 8, pruning: 7 } : { caching: 8 },
  dee: { caching: 7, batching: 6 },
};

if (task !== 'Work order') {
  answer({
    candidates: Object.entries(IDEAS[agent]).map(([mechanism, quality]) => ({
      id: mechanism,
      quality,
      labels: { mechanism },
    })),
  });
} else if (agent === 'cy' || (agent === 'dee' && round === '2')) {
  process.exitCode = 1;
} else {
  answer({ status: 'completed', labels: { mechanism: /mechanism: (\w+)/.exec(brief)[1] } });
}
