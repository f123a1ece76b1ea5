import { isRecord, isText } from '../base/collections.js';
import { refuse } from '../base/diagnostics.js';
import { isInside, isPresent } from '../base/system/files.js';
import { aboutChanges } from '../changes/messages.js';
import type { Changes } from '../changes/own-work.js';
import type { ChangedFile } from '../changes/patch.js';
import type { AgendaFile, Allocation, ReportFile } from '../formats.js';
import type { Pending } from '../ideas/index.js';
import { entriesOf, nameOfInput, type Keyed } from '../inputs/input.js';
import { filesOfAgents, loadDocument } from '../inputs/load.js';
import {
  lostInputsOf,
  readMeasurement,
  readStart,
  readWorks,
  roundFolderOf,
} from '../inputs/round-folder.js';
import { hasGate, type Measured } from '../measure/gates.js';
import { aboutMeasurement } from '../measure/messages.js';
import { checkBaseline, prepareMeasurement, readRound } from '../measure/prepare.js';
import { usesChanges } from '../round/agenda.js';
import { planFrom } from '../round/read/plan.js';
import type { Plan } from '../round/report.js';
import { defineCommand, option, requiredOption, type Frontend, type OptionValues } from './command.js';
import { deliver } from './frontends/outputs.js';
import { settleAndContinue } from './frontends/settling.js';
import { documentsByAgent, inputOf, TEXT } from './option-types.js';
import { formatsOf } from './render.js';
import {
  ASK_FLAGS,
  formatOption,
  IDEAS_OPTIONS,
  MEASURE_OPTIONS,
  outputOption,
  roundOption,
  VERDICT_GATES,
} from './shared-options.js';

/** In code, the option lists the files that each agent changed. */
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
    'Compare concentration as planned and as built, and name the cause of a collapse. Concentration is the Herfindahl-Hirschman index (HHI): the sum of the squared shares of the categories, which is 1 where all agents are in one. Any --max-hhi, --max-gap or --max-share turns the collapse gate on, and replaces only its own test.',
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
  run: (start, flags) => settleAndContinue(start, flags, (done) => deliver(done, flags, done.exitCode)),
});

type MeasureValues = OptionValues<typeof ARGUMENTS & typeof OPTIONS>;

function startMeasuring(values: MeasureValues, frontend: Frontend): Pending<Measured> {
  if (!values.reports && !values.changes && values.branches === undefined)
    refuse(aboutMeasurement.needs_reports());
  const plan = planFrom(loadDocument(values.plan, ['allocation', 'agenda']), values);
  const folder = ownRoundFolder(values);
  const works = folder === null ? null : readWorks(folder);
  checkBaseline(values.baseline, plan.agenda, Boolean(works?.baseline));
  if (folder !== null && hasGate(plan.agenda, values)) refuseLostInputs(folder, values);
  const round = readRound({
    plan,
    reports: filesOfAgents(values.reports ?? { name: '', data: [] }, plan.intents?.keys()),
    readChanges: (agents, reportFiles) => changesIn(values, frontend, plan, agents, reportFiles),
    saved: works?.works,
  });
  const baseline =
    values.baseline ?? (folder === null ? undefined : (readStart(folder)?.baseline ?? undefined));
  return prepareMeasurement(round, { baseline, gates: values, works });
}

/** A round of next is measured with what its folder holds, such as its results, unless other reports are named. */
function ownRoundFolder({ plan, reports }: MeasureValues): string | null {
  const folder = 'path' in plan ? roundFolderOf(plan.path) : null;
  const isOwn = folder !== null && (!reports || isInside(nameOfInput(reports), folder));
  return isOwn ? folder : null;
}

/** An ideas file that was named in place of the campaign's, or a judge, makes up for the loss of that. */
function refuseLostInputs(folder: string, { ideas, judge }: MeasureValues): void {
  const stored = readMeasurement(folder);
  const hasOtherIdeas = Boolean(judge) || (ideas !== undefined && isPresent(nameOfInput(ideas)));
  const lost = (stored ? lostInputsOf(folder, stored) : []).filter(
    (path) => !hasOtherIdeas || isInside(path, folder),
  );
  if (lost.length > 0) refuse(aboutMeasurement.inputs_lost(lost), folder);
}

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
