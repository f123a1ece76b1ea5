import { finding, located, type Finding } from '../messages/diagnostics.js';
import { closedAmong, type Agenda } from '../model/agenda.js';
import { sum, unique } from '../model/collections.js';
import type { Check, Diagnostic } from '../model/formats.js';
import type { Candidate } from '../model/pool.js';
import type { Report } from '../model/report.js';
import { MAX_WARNINGS } from '../read/limits.js';
import { planOf } from '../read/plan.js';
import { readPools } from '../read/pools.js';
import { readReports } from '../read/reports.js';
import { ofFound, type AgentFiles, type Loaded } from './given.js';

export interface CheckRequest {
  readonly plan: Loaded<'agenda' | 'allocation'>;
  /** `areAll` where they are a folder or a pattern. One file says nothing of who else should have sent a pool. */
  readonly pools: readonly (AgentFiles & { readonly areAll: boolean })[];
  readonly reports: readonly AgentFiles[];
  readonly agents?: readonly string[] | undefined;
  readonly round?: string | undefined;
}

interface Checked {
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export function checkFiles(request: CheckRequest): Check {
  const { agenda, intents } = planOf(request.plan, request);
  const pools = request.pools.map((given) => {
    const read = readPools(
      given.sources,
      agenda,
      given.areAll ? (agenda.roster?.keys() ?? given.folders) : [],
    );
    const advice = read.pools.flatMap((pool) =>
      pool.state === 'read'
        ? poolAdvice(pool.candidates, agenda).map((found) => located(found, pool.file))
        : [],
    );
    return named(given, 'pool', { ...read, diagnostics: [...read.diagnostics, ...advice] });
  });
  const reports = request.reports.map((given) => {
    const read = readReports(given.sources, agenda, intents);
    const checked = named(given, 'report', read);
    return {
      ...checked,
      diagnostics: [
        ...checked.diagnostics,
        ...reportAdvice(read.reports).map((found) => located(found, given.name)),
      ],
    };
  });

  const diagnostics = [
    ...request.plan.diagnostics,
    ...[...pools, ...reports].flatMap((checked) => checked.diagnostics),
  ];
  return {
    format: 'cohort/check',
    version: 1,
    ok: diagnostics.every(({ severity }) => severity === 'note'),
    pools: sum(pools.map(({ files }) => files.length)),
    reports: sum(reports.map(({ files }) => files.length)),
    diagnostics,
  };
}

function named({ name, root }: AgentFiles, what: string, { files, diagnostics }: Checked): Checked {
  return {
    files,
    diagnostics:
      files.length === 0
        ? [located(finding('nothing_to_check', what), name)]
        : ofFound(root, diagnostics).printed,
  };
}

/** What an agent could mend in a pool that is sound as a file. */
function poolAdvice(candidates: readonly Candidate[], agenda: Agenda): Finding[] {
  const open = candidates.filter(({ rejected }) => !rejected);
  return open
    .flatMap(({ id, labels }) =>
      closedAmong(agenda, labels).map(({ axis, category }) => finding('closed_category', id, category, axis)),
    )
    .slice(0, MAX_WARNINGS);
}

function reportAdvice(reports: readonly Report[]): Finding[] {
  const lacking = reports
    .filter((report) => report.state === 'built')
    .filter(({ unanswered }) => unanswered.length > 0);
  return lacking.length === 0
    ? []
    : [
        finding(
          'unanswered',
          unique(lacking.flatMap(({ unanswered }) => unanswered)),
          unique(lacking.map(({ agent }) => agent)),
        ),
      ];
}
