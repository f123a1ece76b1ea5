import { sum, unique } from '../base/collections.js';
import { diagnosticsUnder } from '../base/diagnosed.js';
import { toDiagnostic, type Finding } from '../base/diagnostics.js';
import { MAX_WARNINGS } from '../base/limits.js';
import { keyOf } from '../base/spelling.js';
import type { Check, Diagnostic } from '../formats.js';
import {
  createIdeaIndex,
  groupIdeas,
  ideaOf,
  withIdeasFile,
  type IdeaIndex,
  type SettledIdea,
} from '../ideas/index.js';
import { closedAmong, type Agenda } from '../round/agenda.js';
import { candidatesOf, type Candidate } from '../round/pool.js';
import type { AgentFiles, AgentSource } from '../round/read/authorship.js';
import type { LoadedPlan } from '../round/read/plan.js';
import { readPools } from '../round/read/pools.js';
import { readReports, type Assigned } from '../round/read/reports.js';
import type { Report } from '../round/report.js';
import { aboutBriefs } from './messages.js';

export interface ToCheck extends AgentFiles {
  /** A folder or a pattern. One file says nothing of who else should have sent a pool. */
  readonly areAll: boolean;
  /** A document with no file name, which belongs to the cohort unless it names an outsider. */
  readonly isUnnamed?: boolean;
}

export interface CheckRequest {
  readonly plan: LoadedPlan;
  readonly pools: readonly ToCheck[];
  readonly reports: readonly ToCheck[];
  readonly ideas?: readonly SettledIdea[] | undefined;
}

interface Checked {
  readonly files: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

export function checkFiles(request: CheckRequest): Check {
  const { agenda, intents } = request.plan;
  const filed = withIdeasFile(createIdeaIndex(agenda.threshold), request.ideas);

  const pools = request.pools.map((given) => {
    const read = readPools(
      given.sources,
      given.isUnnamed
        ? { ...agenda, roster: agenda.roster && new Map([...agenda.roster, [given.name, []]]) }
        : agenda,
      given.areAll ? (agenda.roster?.keys() ?? given.folders) : [],
    );
    const advice = read.pools.flatMap((pool) =>
      pool.state === 'read'
        ? [...faultsIn(pool.candidates, agenda, filed), ...notesOn(pool.candidates, agenda, filed)].map(
            (found) => toDiagnostic(found, pool.file),
          )
        : [],
    );
    return named(given, 'pool', { ...read, diagnostics: [...read.diagnostics, ...advice] });
  });
  const reports = request.reports.map((given) => {
    const read = readReports(
      given.sources,
      agenda,
      intents && given.isUnnamed
        ? new Map<string, Assigned>([...intents, [given.name, { candidate: null, dealt: [] }]])
        : intents,
    );
    const checked = named(given, 'report', read);
    return {
      ...checked,
      diagnostics: [
        ...checked.diagnostics,
        ...reportAdvice(read.reports, agenda).map((found) => toDiagnostic(found, given.name)),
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
        ? [toDiagnostic(aboutBriefs.nothing_to_check(what), name)]
        : diagnosticsUnder(root, diagnostics).printed,
  };
}

/** Returns what each agent must mend in its pool. A pool with no fault has no entry. */
export function poolFaults(
  sources: readonly AgentSource[],
  agenda: Agenda,
  ideas: readonly SettledIdea[],
): Map<string, Finding[]> {
  const filed = withIdeasFile(createIdeaIndex(agenda.threshold), ideas);
  const entries = sources.map((source): [string, Finding[]] => {
    const { pools, files, diagnostics } = readPools([source], agenda, []);
    const faults = [
      ...(files.length === 0 ? [aboutBriefs.nothing_to_check('pool')] : []),
      ...diagnostics.filter(({ severity, file }) => severity !== 'note' && file === source.name),
      ...pools.flatMap((pool) => faultsIn(candidatesOf(pool), agenda, filed)),
    ];
    return [source.agent, faults];
  });
  return new Map(entries.filter(([, faults]) => faults.length > 0));
}

/** The faults of a pool that is sound as a file. A lack of variety is one only where the agenda requires variety. */
function faultsIn(candidates: readonly Candidate[], agenda: Agenda, filed: IdeaIndex): Finding[] {
  const open = candidates.filter(({ rejected }) => !rejected);
  const closed = open.flatMap(({ id, labels }) =>
    closedAmong(agenda, labels).map(({ axis, category }) => aboutBriefs.closed_category(id, category, axis)),
  );
  const alike = agenda.requiresVariety ? monotony(open, agenda, filed) : [];
  return [
    ...closed.slice(0, MAX_WARNINGS),
    ...alike.map((found): Finding => ({ ...found, severity: 'warning' })),
  ];
}

function notesOn(candidates: readonly Candidate[], agenda: Agenda, filed: IdeaIndex): Finding[] {
  const open = candidates.filter(({ rejected }) => !rejected);
  return agenda.requiresVariety ? [] : monotony(open, agenda, filed);
}

/** One candidate is plainly one idea, which is worth saying only where variety is required. */
function monotony(candidates: readonly Candidate[], agenda: Agenda, filed: IdeaIndex): Finding[] {
  if (candidates.length < 2)
    return candidates.length === 1 && agenda.requiresVariety ? [aboutBriefs.one_idea()] : [];
  const ideas = unique(candidates.flatMap((candidate) => ideaOf(filed, candidate) ?? []));
  const [largest] = groupIdeas(
    withIdeasFile(createIdeaIndex(agenda.threshold, candidates), ideas),
    candidates,
  ).groups;
  const categories = agenda.axes.flatMap((axis, index) => {
    const [first, ...others] = candidates.map(({ labels }) => labels[index] ?? null);
    const isOne = first != null && others.every((label) => label !== null && keyOf(label) === keyOf(first));
    return axis.steering && isOne ? aboutBriefs.one_category(first, axis.name) : [];
  });
  return [...(largest?.members.length === candidates.length ? [aboutBriefs.one_idea()] : []), ...categories];
}

function reportAdvice(reports: readonly Report[], { metric }: Agenda): Finding[] {
  const built = reports.filter((report) => report.state === 'built');
  const agentsOf = (some: typeof built): string[] => unique(some.map(({ agent }) => agent));
  const lacking = built.filter(({ unanswered }) => unanswered.length > 0);
  const unmeasured = built.filter(({ value }) => value === null);
  return [
    ...(lacking.length > 0
      ? [aboutBriefs.unanswered(unique(lacking.flatMap(({ unanswered }) => unanswered)), agentsOf(lacking))]
      : []),
    ...(metric && unmeasured.length > 0 ? [aboutBriefs.no_value(metric.key, agentsOf(unmeasured))] : []),
  ];
}
