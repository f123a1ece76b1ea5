// A round's works.json. The checks and the result are stored with a digest of what they were made from, and each
// write drops those that no longer hold. So no step has to remember what its change outdates.
import { byText } from '../../base/order.js';
import type { CheckRun, Decision, SavedWork, WorksFile } from '../../formats.js';
import { json } from '../../output/data.js';
import { protectsSteering } from '../../round/agenda.js';
import type { RoundContext } from '../context.js';
import { allocationOf, buildersOf } from './allocation.js';
import { bytesAt, digestOf, isOpen, writeMasked } from './files.js';

export const NO_WORKS: WorksFile = {
  format: 'cohort/works',
  version: 1,
  settings: '',
  trial: null,
  baseline: null,
  works: [],
  merges: [],
  combines: [],
  result: null,
};

/** Checks hold only for the start, the commands, the protected files and the metric that they were made with. */
export function settingsOf({ start, agenda }: RoundContext): string {
  const { commands, protect, metric } = agenda;
  return digestOf(JSON.stringify([start.git?.base, commands, protect, metric, protectsSteering(agenda)]));
}

/** A result holds only for the works, their checks and their reports. Unless the user chose it, the baseline counts too. */
export function sourcesOfResult(round: RoundContext, by: Decision['by']): string {
  const { folder, start, works } = round;
  const reports = buildersOf(round).map((agent) => bytesAt(folder.answer('build', agent))?.toString());
  return digestOf(
    JSON.stringify([
      works.settings,
      allocationOf(round).agenda.addsUp,
      works.works,
      reports,
      by === 'choice' ? null : start.baseline,
    ]),
  );
}

function isResultOutdated(round: RoundContext): boolean {
  const { result } = round.works;
  return result !== null && (!round.allocation || result.sources !== sourcesOfResult(round, result.by));
}

/** Returns the checks of each work, and then those of several works together. */
export const checksIn = ({ works, merges }: WorksFile): CheckRun[] => [
  ...works.flatMap(({ check }) => check ?? []),
  ...merges,
];

const withoutCheck = (work: SavedWork): SavedWork => ({
  ...work,
  check: undefined,
  left_out: work.left_out.filter(({ reason }) => reason !== 'protected'),
});

function withoutChecks({ works, combines, tasks }: WorksFile, settings: string): WorksFile {
  return {
    ...NO_WORKS,
    settings,
    tasks,
    works: works.map(withoutCheck),
    combines: combines.map((attempt) => ({ ...attempt, work: attempt.work && withoutCheck(attempt.work) })),
  };
}

/** A finished round keeps what it found, whatever has changed since. */
export function updateWorks(round: RoundContext, changes: Partial<WorksFile> = {}): Promise<void> {
  round.works = { ...round.works, ...changes };
  if (isOpen(round.folder)) {
    const settings = settingsOf(round);
    if (round.works.settings !== settings) round.works = withoutChecks(round.works, settings);
    if (isResultOutdated(round)) round.works = { ...round.works, result: null };
  }
  return writeMasked(round, round.folder.works, json(round.works));
}

/** Stores an agent's work in place of its earlier one. With null, the agent has none. */
export function storeWork(round: RoundContext, agent: string, work: SavedWork | null): Promise<void> {
  const others = round.works.works.filter((other) => other.agent !== agent);
  return updateWorks(round, {
    works: [...others, work ?? []].flat().sort((a, b) => byText(a.agent, b.agent)),
  });
}
