import { discoverOrFile, isPattern, type Listing } from '../io/discover.js';
import { statOf } from '../io/files.js';
import { planOf } from '../measure/plan.js';
import { checkVerdict } from '../messages/commands.js';
import { finding, located } from '../messages/diagnostics.js';
import type { Check, Diagnostic } from '../model/formats.js';
import { readPools } from '../read/pools.js';
import { readReports } from '../read/reports.js';
import type { AgentSource } from '../read/source.js';
import { json } from '../render/data.js';
import { ofFound } from '../uses/given.js';
import { EXIT } from './exit-codes.js';
import { filesIn, listed, load } from './inputs.js';
import type { Outcome } from './outputs.js';

export interface CheckFlags {
  readonly pool?: readonly string[];
  readonly report?: readonly string[];
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly format?: 'table' | 'json';
}

interface Checked {
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export function runCheck(planPath: string, flags: CheckFlags): Outcome {
  const loaded = load(planPath, ['agenda', 'allocation']);
  const { agenda, intents } = planOf(loaded, flags);

  const isAgent = (name: string): boolean => intents?.has(name) ?? true;

  // One file says nothing about who else should have sent a pool. A folder or a pattern does.
  const pools = checkEach(flags.pool, 'pool', isAgent, (sources, { folders }, isFile) =>
    readPools(sources, agenda, isFile ? [] : (agenda.roster?.keys() ?? folders)),
  );
  const reports = checkEach(flags.report, 'report', isAgent, (sources) =>
    readReports(sources, agenda, intents),
  );
  const diagnostics = [...loaded.diagnostics, ...pools.diagnostics, ...reports.diagnostics];
  const ok = diagnostics.every(({ severity }) => severity === 'note');
  const check: Check = {
    format: 'cohort/check',
    version: 1,
    ok,
    pools: pools.files.length,
    reports: reports.files.length,
    diagnostics,
  };
  return {
    stdout: flags.format === 'json' ? json(check) : `${checkVerdict(check)}\n`,
    diagnostics,
    exitCode: ok ? EXIT.done : EXIT.gateFailed,
  };
}

function checkEach(
  paths: readonly string[] = [],
  what: string,
  isAgent: (name: string) => boolean,
  read: (sources: Iterable<AgentSource>, listing: Listing, isFile: boolean) => Checked,
): Checked {
  const results = paths.map((path): Checked => {
    const listing = listed(path, () => discoverOrFile(path, isAgent));
    const { files, diagnostics } = read(
      filesIn(path, listing).sources,
      listing,
      !isPattern(path) && !statOf(path)?.isDirectory(),
    );
    return {
      files,
      diagnostics:
        files.length === 0
          ? [located(finding('nothing_to_check', what), path)]
          : ofFound(listing.root, diagnostics).printed,
    };
  });
  return {
    files: results.flatMap(({ files }) => files),
    diagnostics: results.flatMap(({ diagnostics }) => diagnostics),
  };
}
