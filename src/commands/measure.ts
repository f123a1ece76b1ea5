import { isRecord, unique } from '../base/collections.js';
import {
  diagnosticsOfPaths,
  diagnosticsOfRun,
  diagnosticsUnder,
  withDiagnostics,
  type Diagnosed,
} from '../base/diagnosed.js';
import { refuse } from '../base/diagnostics.js';
import { aboutChanges } from '../changes/messages.js';
import type { Changes } from '../changes/own-work.js';
import type { ChangedFile } from '../changes/patch.js';
import type { AgendaFile, Allocation, Measurement, ReportFile } from '../formats.js';
import { createIdeaIndex } from '../ideas/idea-index.js';
import type { Pending } from '../ideas/judge/pending.js';
import { measureExitCode, withMissingGate } from '../measure/gates.js';
import { measureCohort, measuredTexts } from '../measure/measure.js';
import { membersOf } from '../measure/members.js';
import { aboutMeasurement } from '../measure/messages.js';
import { hasLimit, statedLimits, usesChanges } from '../round/agenda.js';
import { areOtherRounds, planFrom } from '../round/read/plan.js';
import { readReports } from '../round/read/reports.js';
import type { Plan } from '../round/report.js';
import { TESTS } from '../round/tests.js';
import { defineCommand, option, requiredOption, type Frontend, type OptionValues } from './command.js';
import { deliver } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { filesOfAgents, loadDocument, nameOfInput } from './inputs.js';
import {
  AMOUNT,
  documentsByAgent,
  entriesOf,
  FRACTION,
  inputOf,
  isText,
  NUMBER,
  recordOf,
  SWITCH,
  TEXT,
  type Keyed,
} from './option-types.js';
import { formatsOf } from './render.js';
import {
  ASK_FLAGS,
  formatOption,
  IDEAS_OPTIONS,
  outputOption,
  roundOption,
  VERDICT_GATES,
} from './shared-options.js';

/** In code: the files that each agent changed. */
const CHANGES = inputOf<Keyed<readonly ChangedFile[]>>(
  'a record from agent to a list of {path, lines}',
  (given) => {
    const isFile = (file: unknown): boolean =>
      isRecord(file) && isText(file.path) && typeof file.lines === 'number';
    return entriesOf(given)?.every(([, files]) => Array.isArray(files) && files.every(isFile)) ?? false;
  },
);

const ARGUMENTS = {
  plan: requiredOption(
    '<plan>',
    inputOf<Allocation | AgendaFile>('an object'),
    'an allocation, or an agenda whose agents have planned labels',
  ),
  reports: option(
    '[reports]',
    documentsByAgent<ReportFile>(),
    "a folder of reports, or a pattern such as 'wt/{agent}/report.yaml'; optional with --changes or --branches",
  ),
};

export const MEASURE_OPTIONS = {
  baseline: option('<number>', NUMBER, "the agenda's metric before the round, which decides what helped"),
  maxHhi: option('<limit>', FRACTION, 'the highest HHI that passes'),
  maxGap: option('<limit>', FRACTION, 'the most that actual HHI may exceed planned HHI'),
  maxShare: option('<share>', FRACTION, 'the largest share of agents in one category'),
  limits: option(
    null,
    recordOf(TESTS, FRACTION, 'a record of limits'),
    'those three, as the agenda names them',
  ),
  maxMissing: option('<amount>', AMOUNT, 'exit 1 on more missing reports than this count or share'),
  fail: option(null, SWITCH, 'false turns every gate off', { negation: 'turn every gate off' }),
};

const OPTIONS = {
  round: roundOption,
  changes: option(
    '<pattern>',
    { ...CHANGES, needsReaders: true },
    "take evidence from worktrees or diffs, as in 'wt/{agent}' or 'diffs/{agent}.patch'",
  ),
  branches: option(
    '<pattern>',
    { ...TEXT, needsReaders: true },
    "read this repository's branches, as in 'try/{agent}'",
    { conflicts: ['changes'] },
  ),
  base: option('<ref>', TEXT, 'the commit at which the round began', { needs: ['changes', 'branches'] }),
  ...MEASURE_OPTIONS,
  ...IDEAS_OPTIONS,
};

export const measureCommand = defineCommand({
  summary: 'compare concentration as planned and as built',
  description:
    'Compare concentration (HHI) as planned and as built, and name the cause of a collapse. Any --max-hhi, --max-gap or --max-share turns the collapse gate on, and replaces only its own test.',
  examples: ['cohort measure allocation.json reports --fail-on-collapse'],
  arguments: ARGUMENTS,
  options: OPTIONS,
  flags: {
    output: outputOption('also write the measurement to this file'),
    format: formatOption(formatsOf('measurement')),
    ...VERDICT_GATES,
    ...ASK_FLAGS,
  },
  start: startMeasuring,
  run: (start, flags) =>
    settleAndContinue(start, flags, (done) =>
      deliver(
        done,
        flags,
        measureExitCode(done.result, { ...flags, failOnCollapse: flags.failOnCollapse || done.statesLimit }),
      ),
    ),
});

type MeasureValues = OptionValues<typeof ARGUMENTS & typeof OPTIONS>;

function startMeasuring(
  values: MeasureValues,
  frontend: Frontend,
): Pending<Diagnosed<Measurement> & { statesLimit: boolean }> {
  const { baseline, maxHhi, maxGap, maxShare } = values;
  if (!values.reports && !values.changes && values.branches === undefined)
    refuse(aboutMeasurement.needs_reports());
  const plan = planFrom(loadDocument(values.plan, ['allocation', 'agenda']), values);
  const { agenda, intents, writtenRound } = plan;
  if (baseline !== undefined && !agenda.metric) refuse(aboutMeasurement.needs_metric());
  const limits = {
    ...values.limits,
    ...statedLimits({ max_hhi: maxHhi, max_gap: maxGap, max_share: maxShare }),
  };

  const { root, sources, folders, isUnmatched } = filesOfAgents(
    values.reports ?? { name: '', data: [] },
    intents?.keys(),
  );
  const read = readReports(sources, agenda, intents);
  const named = [...(intents?.keys() ?? unique([...folders, ...read.reports.map(({ agent }) => agent)]))];
  const changes = changesIn(
    values,
    frontend,
    plan,
    named,
    read.files.map((name) => `${root}/${name}`),
  );
  const agents = intents ? named : unique([...named, ...(changes?.agents ?? [])]);
  const isUnassigned = (agent: string): boolean => intents?.get(agent)?.outcome === 'unassigned';
  const members = membersOf(agents, isUnassigned, read.reports, changes?.byAgent);
  const diagnostics = [
    diagnosticsOfPaths(plan.diagnostics),
    diagnosticsOfRun(
      areOtherRounds(agenda.round, writtenRound)
        ? [aboutMeasurement.other_round(agenda.round!, writtenRound!)]
        : [],
    ),
    diagnosticsUnder(root, read.diagnostics),
    diagnosticsUnder(changes?.root ?? '', changes?.diagnostics ?? []),
    diagnosticsOfRun(isUnmatched ? [aboutMeasurement.no_match()] : []),
  ];
  return {
    ideaIndex: createIdeaIndex(agenda.threshold, ...measuredTexts(plan, members)),
    finish(ideaIndex) {
      const measurement = measureCohort(plan, members, changes?.byAgent, { limits, baseline }, ideaIndex);
      return {
        ...withDiagnostics(withMissingGate(measurement, agenda, values), diagnostics),
        statesLimit: agenda.statesLimit || hasLimit(limits),
      };
    },
  };
}

/** Read after the reports, since those name the agents and are no part of their work. */
function changesIn(
  { changes, branches, base, plan }: MeasureValues,
  { readers }: Frontend,
  { agenda, intents }: Plan,
  agents: readonly string[],
  reportFiles: readonly string[],
): Changes | undefined {
  if (!readers || (!changes && branches === undefined)) return undefined;
  if (!usesChanges(agenda)) refuse(aboutChanges.needs_paths());
  if (!changes || 'path' in changes)
    return readers.loadChanges({ changes: changes?.path, branches, base }, agenda, { agents, intents }, [
      nameOfInput(plan),
      ...reportFiles,
    ]);
  const byAgent = new Map(
    entriesOf(changes.data as Keyed<ChangedFile[]>)!.map(([agent, files]) => [
      agent,
      readers.ownFiles(files, agenda),
    ]),
  );
  return { root: '', agents: [...byAgent.keys()], byAgent, diagnostics: [] };
}
