// What audit and tried both read: a log, a folder, branches or commits.
import { logOfCommits, logOfRound, type ReadOptions } from '../audit/git/experiments.js';
import { logOfOpenBranches } from '../audit/git/open-branches.js';
import { aboutAudit } from '../audit/messages.js';
import { isRecord, isText, sum } from '../base/collections.js';
import { diagnosticsOfPaths, diagnosticsUnder, type Diagnostics } from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import { collectGarbageEarly } from '../base/system/heap.js';
import {
  gitOrRefuse,
  isShallow,
  repositoryOrRefuse,
  type findRepositoryHere,
} from '../changes/git/branches.js';
import type { Attempt, Repository } from '../changes/git/git.js';
import { aboutChanges } from '../changes/messages.js';
import { campaignOf, logOf, staleWarnings } from '../history/campaign.js';
import type { LoadedLog, Log } from '../history/experiment.js';
import { historyAt } from '../inputs/history.js';
import type { Input } from '../inputs/input.js';
import type { Agenda } from '../round/agenda.js';
import { isPattern } from '../round/discover.js';
import { option, type Frontend, type OptionValues } from './command.js';
import { inputOf, isLog, SIMILARITY, TEXT, type LogData } from './option-types.js';
import { fieldOption, IDEAS_OPTIONS } from './shared-options.js';

export const logArgument = option(
  '[log]',
  inputOf<LogData | null>("a list of rows, or a log's content", isLog),
  "an experiment log, or a folder of logs, records or measurements; - is standard input (default: this repository's open branches)",
);

export const SOURCE_OPTIONS = {
  field: fieldOption,
  branches: option(
    '[pattern]',
    TEXT,
    "report only the branches that match a glob, or HEAD; with {agent}, as in 'try/{agent}', they are one round",
    { conflicts: ['log'] },
  ),
  base: option('<ref>', TEXT, 'what branches are compared with (default: the default branch)', {
    conflicts: ['log'],
  }),
  commits: option('<range>', TEXT, 'read each commit as an experiment, as in main~50..main', {
    conflicts: ['log', 'branches', 'base'],
  }),
  threshold: option(
    '<similarity>',
    SIMILARITY,
    'from which words make two texts one idea; higher joins fewer',
    { heading: 'Tuning' },
  ),
  ...IDEAS_OPTIONS,
};

/** With more rows than this, memory matters more than time. */
const LARGE_LOG = 20_000;

/** With no `agenda`, patches are not read. */
export function loadExperiments(
  values: OptionValues<typeof SOURCE_OPTIONS> & { readonly log?: Input },
  { showStatus, ownsProcess }: Frontend,
  agenda: Agenda | null,
  findRepository: typeof findRepositoryHere,
): { log: Log; diagnostics: Diagnostics } {
  const { log: given, commits, field } = values;
  if (given) {
    const rows = 'data' in given && Array.isArray(given.data) ? given.data : [];
    const isMeasured =
      rows.length > 0 && rows.every((row) => isRecord(row) && row.format === 'cohort/measurement');
    const sources = historyAt(
      isMeasured ? rows.map((data: unknown, at) => ({ name: String(at + 1), data })) : [given],
      field,
    );
    const campaign = campaignOf(sources);
    if (ownsProcess && sum(campaign.logs.map(({ experiments }) => experiments.length)) > LARGE_LOG)
      collectGarbageEarly();
    return {
      log: logOf(campaign),
      diagnostics: diagnosticsOfPaths([
        ...sources.flatMap(({ diagnostics }) => diagnostics),
        ...staleWarnings(campaign),
      ]),
    };
  }
  const what = commits === undefined ? 'branches' : 'commits';
  const progress = (done: number, total: number): void => showStatus(`Reading ${what}: ${done} of ${total}`);
  try {
    const { log, diagnostics } = gitOrRefuse(() => logOfGit(findRepository(), values, { agenda, progress }));
    // A branch's name is no path, and is stored whole.
    return { log, diagnostics: diagnosticsUnder('', diagnostics) };
  } finally {
    showStatus('');
  }
}

function logOfGit(
  found: Attempt<Repository | null>,
  { branches, base, commits }: OptionValues<typeof SOURCE_OPTIONS>,
  reading: ReadOptions,
): LoadedLog {
  const repository = repositoryOrRefuse(
    found,
    (branches ?? commits) === undefined ? aboutAudit.needs_log() : aboutChanges.needs_repository(),
  );
  if (commits !== undefined) return logOfCommits(repository, commits, reading);
  if (isShallow(repository)) refuse(aboutChanges.shallow_clone());
  // The flag may be given with no pattern.
  const pattern = isText(branches) ? branches : undefined;
  return pattern !== undefined && isPattern(pattern)
    ? logOfRound(repository, pattern, base, reading)
    : logOfOpenBranches(repository, pattern, base, reading);
}
