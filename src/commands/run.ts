import { series } from '../base/words.js';
import { callRun } from '../next/run/run.js';
import { DEFAULT_TASK_SECONDS } from '../next/run/task.js';
import { AGENT_PRESETS } from '../round/presets.js';
import { defineCommand, option, requiredOption } from './command.js';
import { openBoard, showView } from './frontends/board.js';
import { agendaArgument, deliverRound } from './next.js';
import { DOLLARS, SECONDS, simpleType, wholeNumber } from './option-types.js';
import { formatsOf } from './render.js';
import { formatOption, JUDGE_OPTIONS, MEASURE_OPTIONS, VERDICT_GATES } from './shared-options.js';

export const runRoundCommand = defineCommand({
  summary: 'run a whole round with your agents',
  description:
    'Have your agents plan, give each its own ideas or its own part of the code, have them build, check their works, and say what to merge. It carries on the open round, or else starts the next one.',
  examples: [
    'cohort run --with claude',
    'cohort run --with codex --rounds 3 -- --model NAME',
    "cohort run --with 'node my-agent.js' --jobs 2",
  ],
  arguments: { agenda: agendaArgument },
  options: {
    with: requiredOption(
      '<agent>',
      simpleType<string>('a preset or a command', (given) => given.trim() !== ''),
      `${series(AGENT_PRESETS, 9, 'or')}, which gets any arguments after --; or a shell command that takes a prompt on standard input`,
    ),
    presetArguments: option(null, simpleType<readonly string[]>('a list of arguments', Array.isArray), '', {
      followsDashes: true,
    }),
    rounds: option(
      '<n>',
      wholeNumber(1),
      'run this many rounds, each from the result of the last; needs a benchmark, or works that add up',
    ),
    jobs: option('<n>', wholeNumber(1), 'the most agents at once (default: all)'),
    maxCost: option(
      '<dollars>',
      DOLLARS,
      'start no further task once the round, or the chain, has cost this much',
    ),
    taskTimeLimit: option(
      '<seconds>',
      SECONDS,
      `for one agent at one task (default: ${DEFAULT_TASK_SECONDS})`,
      { heading: 'Tuning' },
    ),
    ...MEASURE_OPTIONS,
    ...JUDGE_OPTIONS,
    judge: {
      ...JUDGE_OPTIONS.judge,
      help: 'another judge than the agent of --with: a preset, ollama:MODEL, or a shell command (default: COHORT_JUDGE)',
      negation: 'let the agent of --with judge, whatever COHORT_JUDGE says',
    },
  },
  flags: { format: formatOption(formatsOf('next').filter((format) => format !== 'tsv')), ...VERDICT_GATES },
  start: (values, frontend) => callRun(values, { ...frontend, openBoard, showView }),
  async run(start, flags) {
    const outcome = await start();
    return deliverRound(outcome, { ...flags, tablesCommand: outcome.showCommand });
  },
});
