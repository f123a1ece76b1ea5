// The options that several commands have.
import { isRecord, isText } from '../base/collections.js';
import { series } from '../base/words.js';
import type { IdeasFile, Measurement } from '../formats.js';
import { ROLES } from '../history/log/columns.js';
import { DEFAULT_BATCH, DEFAULT_JUDGE_TIME_LIMIT } from '../ideas/system/index.js';
import { JUDGE_PRESETS } from '../round/presets.js';
import { TESTS } from '../round/tests.js';
import { option, underHeading, type Option } from './command.js';
import {
  AGENTS,
  AMOUNT,
  choiceOf,
  FRACTION,
  inputOf,
  isLog,
  listOf,
  NAME,
  NUMBER,
  recordOf,
  SECONDS,
  simpleType,
  SWITCH,
  switchOption,
  TEXT,
  wholeNumber,
  type LogData,
} from './option-types.js';

export const agentsOption = option('<a,b,c>', AGENTS, "the cohort, in place of the agenda's agents");

export const roundOption = option('<text>', NAME, "this round's name; a file that names another is stale");

export const ideasOption = option(
  '<file>',
  inputOf<IdeasFile | string>("an ideas file's data or content", (given) =>
    isText(given) ? /^$|[\n:]/.test(given) : isRecord(given),
  ),
  'a file that settles which texts are one idea; it need not exist yet',
);

export const fieldOption = option(
  '<name=column>',
  {
    ...recordOf(ROLES, TEXT, 'a record from role to column'),
    written: `NAME=COLUMN, for ${series(ROLES, 9, 'or')}`,
  },
  `a log's column for ${series(ROLES, 9, 'or')}; may be repeated`,
);

const EARLIER = inputOf<Measurement | LogData>(
  "a measurement, a list of rows, or a log's content",
  (given) => isRecord(given) || isLog(given),
);

export const HISTORY_OPTIONS = {
  history: option(
    '<path>',
    { ...listOf(EARLIER, 'a list of measurements and logs'), needsReaders: true },
    'earlier rounds: a measurement, a log, or a folder of them; may be repeated',
  ),
  field: fieldOption,
};

export const JUDGE_OPTIONS = underHeading('Settling ideas', {
  judge: option(
    '<command>',
    simpleType<string | false | ((prompt: string) => string)>('a command, or in code a function', (given) =>
      isText(given) ? given.trim() !== '' : given === false || typeof given === 'function',
    ),
    `let your own model settle ideas: ${JUDGE_PRESETS.join(', ')}, or a shell command that takes a prompt on standard input (default: COHORT_JUDGE)`,
    { env: 'COHORT_JUDGE', negation: 'ask no judge, whatever COHORT_JUDGE says' },
  ),
  judgeTimeLimit: option(
    '<seconds>',
    SECONDS,
    `for each answer, after which its works stay unsettled (default: ${DEFAULT_JUDGE_TIME_LIMIT})`,
  ),
  judgeBatch: option('<n>', wholeNumber(2), `the most works in one prompt (default: ${DEFAULT_BATCH})`),
});

export const IDEAS_OPTIONS = underHeading('Settling ideas', { ideas: ideasOption, ...JUDGE_OPTIONS });

export const ASK_FLAGS = underHeading('Settling ideas', {
  ask: switchOption('with --ideas, only print the next prompt, or nothing once all is settled', {
    needs: ['ideas'],
    conflicts: ['judge', 'answer'],
  }),
  answer: option('<file>', TEXT, 'with --ideas, only add the answer to that prompt; - is standard input', {
    needs: ['ideas'],
    conflicts: ['judge'],
  }),
});

export const MEASURE_OPTIONS = {
  baseline: option('<number>', NUMBER, "the agenda's metric before the round, which decides what helped"),
  ...underHeading('Gates', {
    maxHhi: option(
      '<limit>',
      FRACTION,
      'the highest Herfindahl-Hirschman index (HHI) that passes; 1 is all agents in one category',
    ),
    maxGap: option('<limit>', FRACTION, 'the most that actual HHI may exceed planned HHI'),
    maxShare: option('<share>', FRACTION, 'the largest share of agents in one category'),
    limits: option(
      null,
      recordOf(TESTS, FRACTION, 'a record of limits'),
      'those three, as the agenda names them',
    ),
    maxMissing: option('<amount>', AMOUNT, 'exit 1 on more missing reports than this count or share'),
    fail: option(null, SWITCH, 'false turns every gate off', { negation: 'turn every gate off' }),
  }),
};

export const VERDICT_GATES = underHeading('Gates', {
  failOnCollapse: switchOption('exit 1 on a collapse, and 3 where that cannot be told'),
  failIfUnsure: switchOption('exit 3 where the verdict rests on words, green or red'),
  allowInconclusive: switchOption('exit 0 on an inconclusive verdict'),
});

export const outputOption = (help: string): Option<string, string | undefined> =>
  option('<file>', TEXT, help, { short: '-o' });

export const formatOption = <Choice extends string>(
  formats: readonly Choice[],
): Option<Choice, Choice | undefined> =>
  option(
    '<format>',
    choiceOf(formats),
    `what standard output shows: ${series(formats, 9, 'or')} (default: table)`,
  );
