// What a call of next or run gives back: where the round stands, and the exit code.
import type { Diagnosed } from '../base/diagnosed.js';
import { shellWord } from '../base/words.js';
import { gitOrRefuse } from '../changes/git/branches.js';
import type { Next } from '../formats.js';
import { openRoundExitCode } from '../measure/gates.js';
import type { Pass } from './campaign.js';
import { endingOf } from './ending/ending.js';

export interface NextOutcome extends Diagnosed<Next> {
  readonly exitCode: number;
  /** This command has a judge settle the finished round. */
  readonly settlingCommand: string;
  readonly showCommand: string;
}

/** @internal */
export function outcomeOfPass({ round, stop }: Pass): NextOutcome {
  const { folder, options } = round;
  const isWaiting = 'tasks' in stop;
  const failedAnswer = isWaiting ? null : stop.failedAnswer;
  const diagnostics = [...round.diagnostics, ...(isWaiting ? [] : stop.diagnostics)];
  const standing = isWaiting
    ? { ...stop, measurement: null, merge: [], commands: [] }
    : {
        step: 'done' as const,
        tasks: [],
        measurement: stop.result,
        ...gitOrRefuse(() => endingOf(round, stop.result)),
      };
  const askAgain = [
    'cohort',
    'next',
    ...(options.agenda === undefined ? [] : [options.agenda]),
    '--judge',
    'claude',
  ];
  const commands = [...(failedAnswer === null ? [] : [['rm', '--', failedAnswer]]), askAgain];
  return {
    result: { format: 'cohort/next', version: 1, round: folder.round, ...standing, diagnostics },
    diagnostics,
    exitCode: isWaiting ? openRoundExitCode(options) : stop.exitCode,
    showCommand: `cohort show ${shellWord(folder.path.replace(/^-/, './-'))}`,
    settlingCommand: commands.map((words) => words.map(shellWord).join(' ')).join(' && '),
  };
}
