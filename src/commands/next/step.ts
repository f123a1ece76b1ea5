// One call of next: finds the round, and takes it as far as it goes without a model.
import { dirname, resolve } from 'node:path';
import { refuse } from '../../base/diagnostics.js';
import { isInside, isPresent } from '../../base/system/files.js';
import { withLock } from '../../base/system/lock.js';
import { gitOrRefuse } from '../../changes/git/branches.js';
import { repositoryAt } from '../../changes/git/git.js';
import type { Measurement, Next } from '../../formats.js';
import { aboutMeasurement } from '../../measure/messages.js';
import { endingCommands, toMerge } from '../../next/ending.js';
import { campaignAt, roundAt, type CampaignFolder, type Start } from '../../next/folder.js';
import { aboutRounds } from '../../next/messages.js';
import type { Step } from '../../next/step.js';
import { latestRound, writeIfChanged, startIn } from '../../next/system/files.js';
import { leftBy, originOf } from '../../next/system/worktrees.js';
import { json } from '../../output/data.js';
import type { Agenda } from '../../round/agenda.js';
import { isFileName } from '../../round/discover.js';
import type { Frontend } from '../command.js';
import { printDiagnostics } from '../frontends/streams.js';
import { loadDocument, readSettledIdeas } from '../inputs.js';
import { building } from './building.js';
import { planning } from './planning.js';
import type { RoundContext } from './round.js';

type StepValues = RoundContext['values'] & { readonly new: boolean | undefined };

export function stepOf(path: string, values: StepValues, frontend: Frontend): Promise<Step> {
  const campaign = campaignAt(path);
  const agenda = checkedAgenda(campaign, values);
  const repository = gitOrRefuse(() => repositoryAt(dirname(path), { hasFilters: true }));
  const run = async (round: number, { baseline }: Pick<StepValues, 'baseline'>): Promise<Step> => {
    const folder = roundAt(campaign, round);
    const before = startIn(folder);
    const git = before ? before.git : repository && gitOrRefuse(() => originOf(repository, folder.round));
    const start: Start = {
      format: 'cohort/round',
      version: 1,
      git,
      baseline: baseline ?? before?.baseline ?? null,
    };
    await writeIfChanged(folder.start, json(start));
    return advance({ folder, start, agenda, repository, values, frontend, diagnostics: [] });
  };

  async function step(): Promise<Step> {
    const latest = latestRound(campaign);
    const folder = roundAt(campaign, latest);
    const [hasBegun, isOver] = [isPresent(folder.start), isPresent(folder.measurement)];
    // A round that was measured by a loop of the user's own is history, and no more.
    if (latest === 0 || (isOver && (values.new === true || !hasBegun))) return run(latest + 1, values);
    if (!values.new || !hasBegun) return run(latest, values);
    const { tasks } = (await run(latest, { baseline: undefined })).result;
    if (tasks.length > 0)
      refuse(
        aboutRounds.tasks_open(
          folder.round,
          tasks.map(({ answer }) => answer),
        ),
      );
    return run(latest + 1, values);
  }
  return withLock(campaign.rounds, step, (notice) => frontend.ownsProcess && printDiagnostics([notice]));
}

/** Refuses, before anything is written, what no round could be run with. */
function checkedAgenda({ agenda: path, ideas }: CampaignFolder, { baseline }: StepValues): Agenda {
  if (!isPresent(path)) refuse(aboutRounds.no_agenda(), path);
  if (/[\t\n\r]/.test(resolve(path))) refuse(aboutRounds.unfit_folder(), path);
  const { agenda } = loadDocument({ path }, ['agenda']);
  const { roster, metric } = agenda;
  if (!roster?.size) refuse(aboutRounds.needs_agents(), path);
  for (const agent of roster.keys()) if (!isFileName(agent)) refuse(aboutRounds.unfit_agent(agent), path);
  if (baseline !== undefined && !metric) refuse(aboutMeasurement.needs_metric());
  readSettledIdeas({ path: ideas });
  return agenda;
}

async function advance(running: RoundContext): Promise<Step> {
  const { folder } = running;
  const reached = (await planning(running)) ?? (await building(running));
  const diagnostics = [...running.diagnostics, ...('tasks' in reached ? [] : reached.diagnostics)];
  const standing =
    'tasks' in reached
      ? { ...reached, measurement: null, merge: [], commands: [] }
      : finishRound(running, reached.result);
  return {
    result: { format: 'cohort/next', version: 1, round: folder.round, ...standing, diagnostics },
    diagnostics,
    folder,
    statesLimit: !('tasks' in reached) && reached.statesLimit,
  };
}

function finishRound(
  { folder, start: { git }, repository }: RoundContext,
  measurement: Measurement,
): Pick<Next, 'step' | 'tasks' | 'measurement' | 'merge' | 'commands'> {
  const merge = toMerge(measurement);
  const standing = { step: 'done' as const, tasks: [], measurement, merge };
  if (!git || !repository) return { ...standing, commands: [] };
  const { assignments } = loadDocument({ path: folder.allocation }, ['allocation']).allocation;
  const left = gitOrRefuse(() =>
    assignments.flatMap(({ agent }) => leftBy(repository, folder, git, agent) ?? []),
  );
  const top = isInside(process.cwd(), repository.top) ? null : repository.top;
  return { ...standing, commands: endingCommands(measurement, merge, left, top) };
}
