// What audit and tried both read: a log, a folder, branches or commits.
import type { Command } from 'commander';
import type { GitSource } from '../../audit/git.js';
import { aboutAudit } from '../../audit/messages.js';
import { refuse } from '../../base/diagnostics.js';
import type { LoadedLog } from '../../history/experiment.js';
import type { Overrides } from '../../history/log/columns.js';
import type { Agenda } from '../../round/agenda.js';
import { loadedLog } from '../uses/audit.js';
import { readingLine } from '../wording.js';
import { fieldFlag, similarity } from './flags.js';
import { statusLine } from './progress.js';

/** From so many rows, memory matters more than time. */
const LARGE_LOG = 20_000;

export interface SourceFlags extends GitSource {
  readonly field?: Overrides;
  readonly threshold?: number;
}

export function withSources(command: Command): Command {
  return command
    .argument(
      '[log]',
      "an experiment log, or a folder of logs, records or measurements (default: this repository's open branches)",
    )
    .addOption(fieldFlag())
    .option(
      '--branches [pattern]',
      "only the branches that match a glob; with {agent}, as in 'try/{agent}', they are one round",
    )
    .option('--base <ref>', 'what branches are compared with (default: the default branch)')
    .option('--commits <range>', 'read each commit as an experiment, as in main~50..main')
    .option(
      '--threshold <similarity>',
      'from which words make two texts one idea; higher joins fewer',
      similarity,
    );
}

/** `files` are those that no output may replace. With no `agenda`, patches are not read. */
export async function loadExperiments(
  path: string | undefined,
  flags: SourceFlags,
  agenda: Agenda | null,
): Promise<LoadedLog & { name: string; files: string[] }> {
  const { branches, base, commits, field } = flags;
  if ([path, branches ?? base, commits].filter((source) => source !== undefined).length > 1)
    refuse(aboutAudit.two_sources());
  if (path !== undefined) {
    const { sources, files } = (await import('./history.js')).loadSources([path], field);
    const loaded = loadedLog(sources[0]!);
    if (loaded.log.experiments.length > LARGE_LOG) (await import('../../base/system/heap.js')).collectEarly();
    return { ...loaded, name: path, files };
  }
  const { logOfGit } = await import('../../audit/git.js');
  const line = statusLine();
  try {
    const progress = (done: number, total: number): void =>
      line(readingLine(done, total, commits === undefined ? 'branches' : 'commits'));
    return { ...logOfGit(flags, { agenda, progress }), name: commits ?? 'branches', files: [] };
  } finally {
    line('');
  }
}
