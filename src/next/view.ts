// Where a round stands, and what is wanted from whom.
import { series } from '../base/words.js';
import type { Measurement, Next } from '../formats.js';
import { mergeAdvice } from '../measure/merging.js';
import { measurementView } from '../measure/view.js';
import { titled, type Block, type View } from '../output/blocks.js';

type Task = Next['tasks'][number];

const WANTED: Readonly<Record<Exclude<Next['step'], 'done'>, string>> = {
  plan: 'to plan',
  mend: 'to mend what they planned',
  settle_plans: 'to say which plans are one idea',
  replan: 'to plan again, since the cohort has no room for what they offered',
  build: 'to build',
  settle_work: 'to say which of the works are one idea',
};

const HOW = [
  "For each task, start a fresh agent in the task's folder, and give it the prompt. They can all run at once.",
  'Save what the agent says as the answer, but only once it has ended: an answer that exists is final. Leave an empty file for an agent that failed.',
];

export function nextView(next: Next, charts?: Parameters<typeof measurementView>[1]): View {
  const { round, step, tasks, measurement } = next;
  if (measurement) return endView(next, measurement, measurementView(measurement, charts));
  const who = series(
    tasks.map(({ agent }) => agent ?? 'a judge'),
    6,
  );
  return {
    title: titled('Tasks', round),
    verdict: `Round ${round} waits for ${who} ${step === 'done' ? '' : WANTED[step]}.`,
    tone: 'plain',
    advice: HOW,
    next: ['Then run cohort next again.'],
    blocks: [{ kind: 'code', lines: tasks.flatMap(taskLines) }],
    annotations: [],
  };
}

function taskLines({ role, agent, folder, prompt, answer }: Task): string[] {
  return [
    agent === null ? role : `${role}: ${agent}`,
    `  folder  ${folder}`,
    `  prompt  ${prompt}`,
    `  answer  ${answer}`,
  ];
}

function endView({ round, merge, commands }: Next, measurement: Measurement, view: View): View {
  const byWord =
    merge.length === 0
      ? 'Nothing to merge: no agent changed something and said that it helped.'
      : `Merge the work of ${series(merge, 6)}, on the agents' own word that it helped.`;
  const ending: Block[] = [
    { kind: 'heading', text: "To keep each agent's work on its branch, merge and tidy up" },
    { kind: 'code', lines: commands },
  ];
  return {
    ...view,
    advice: [...view.advice, ...(measurement.metric ? [] : [byWord])],
    next: [
      // What measure advises after a healthy round, next has done already.
      ...(measurement.verdict === 'healthy' ? mergeAdvice(measurement) : view.next),
      `Round ${round} is over. ${commands.length > 0 ? 'Run the git commands that are listed, and then start' : 'Start'} the next one with cohort next --new.`,
    ],
    blocks: [...view.blocks, ...(commands.length > 0 ? ending : [])],
  };
}

/** No path holds a tab or a line break, so none is escaped. */
export const tasksTsv = ({ tasks }: Next): string =>
  tasks.map(({ role, folder, prompt, answer }) => `${[role, folder, prompt, answer].join('\t')}\n`).join('');
