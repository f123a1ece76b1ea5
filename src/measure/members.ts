// What is known of each agent's work. The plan's labels are not passed in, so none can fill a gap.
import { groupBy, unique } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import { byText } from '../base/order.js';
import type { OwnChanges } from '../changes/own-work.js';
import type { Dispute, MissingLabel, MissingReport, SavedWork } from '../formats.js';
import type { Work } from '../ideas/index.js';
import type { Axis } from '../round/agenda.js';
import { oneSpelling } from '../round/labels.js';
import { standingOf, type Account, type Report } from '../round/report.js';
import { aboutMeasurement } from './messages.js';
import type { Observation } from './observe.js';

export interface Member {
  readonly agent: string;
  /** Why there is no usable report, or null where there is one. */
  readonly absence: MissingReport['reason'] | null;
  /** The work counts as not built for this reason, which its changes show and its report does not. */
  readonly found: MissingReport['found'];
  /** In a round of next, this is what cohort saved of the work. */
  readonly saved: SavedWork | undefined;
  /** Known to have built nothing. */
  readonly idle: boolean;
  readonly built: readonly Extract<Report, { state: 'built' }>[];
  /** What the reports that decide its state say, taken together. */
  readonly account: Account;
  /** What it changed, where that tells of this round's work. */
  readonly changes: OwnChanges | undefined;
}

/** An actual label, or why it is unknown. */
export type Actual =
  | { readonly label: string; readonly dispute?: Dispute }
  | { readonly label: null; readonly reason: MissingLabel['reason'] };

/** Where an agent has several reports and none is usable, the first of these is the reason. */
const ABSENCES = ['unfinished', 'unreadable', 'not_built', 'stale'] as const;

/** A work that was left in one of these states is not saved, and counts as not built. */
export const BROKEN_STATES = ['unfinished_merge', 'conflict_markers', 'submodule_changed'] as const;

export function membersOf(
  agents: readonly string[],
  isUnassigned: (agent: string) => boolean,
  reports: readonly Report[],
  changes: ReadonlyMap<string, OwnChanges> | undefined,
  savedWorks: readonly SavedWork[] = [],
): Member[] {
  const savedBy = new Map(savedWorks.map((work) => [work.agent, work]));
  const byAgent = groupBy(reports, (report) => report.agent);
  const someHaveChanges = [...(changes?.values() ?? [])].some(({ counted }) => counted.length > 0);
  return agents.toSorted(byText).map((agent) => {
    const sent = byAgent.get(agent) ?? [];
    const finished = sent.filter((report) => report.state === 'built');
    const told =
      finished.length > 0
        ? null
        : (ABSENCES.find((state) => sent.some((report) => report.state === state)) ??
          (isUnassigned(agent) ? 'not_assigned' : 'no_report'));
    const account = accountOf(sent.filter(({ state }) => state === (told ?? 'built')));
    const saved = savedBy.get(agent);
    // Where nobody has changes and none were saved, the base or the pattern is more likely wrong.
    const isUnchanged = saved ? saved.state === 'unchanged' : someHaveChanges && isEmpty(changes?.get(agent));
    // Work that did not help may have been tried and taken back, and is a try all the same.
    const isNoTry = told === null ? account.helped !== false : told === 'no_report';
    const found =
      BROKEN_STATES.find((state) => state === saved?.state) ??
      (isUnchanged && isNoTry ? 'unchanged' : undefined);
    const builtNothing = found !== undefined;
    const absence = builtNothing ? 'not_built' : told;
    const idle = standingOf(absence ?? 'built') === 'idle';
    return {
      agent,
      absence,
      found,
      saved,
      idle,
      // A worktree whose report is stale is likely as old.
      changes: idle || absence === 'stale' ? undefined : changes?.get(agent),
      built: builtNothing ? [] : finished,
      account: builtNothing ? { ...account, helped: null, value: null } : account,
    };
  });
}

/** A file under a filter may have changed, for all that we can see. */
const isEmpty = (changes: OwnChanges | undefined): boolean =>
  changes?.counted.length === 0 && changes.leftOut.every(({ reason }) => reason !== 'filtered');

export function workOf({ agent, absence, account, changes }: Member): Work & { agent: string } {
  return { agent, text: absence === null ? account.text : '', patch: changes?.patch, isReport: true };
}

function accountOf(reports: readonly Report[]): Account {
  const accounts = reports.filter((report) => 'text' in report);
  const joined = (texts: readonly (string | null)[]): string =>
    unique(texts).filter(Boolean).sort().join('\n');
  const [helped = null, other] = unique(accounts.flatMap((account) => account.helped ?? []));
  const [value = null, otherValue] = unique(accounts.flatMap((account) => account.value ?? []));
  return {
    namesRound: accounts.some(({ namesRound }) => namesRound),
    value: otherValue === undefined ? value : null,
    text: joined(accounts.map(({ text }) => text)),
    helped: other === undefined ? helped : null,
    lesson: joined(accounts.map(({ lesson }) => lesson)) || null,
  };
}

function claims({ built }: Member, axis: number): string[] {
  const labels = built.flatMap(({ labels: row }) => row[axis] ?? []);
  if (labels.length < 2) return labels;
  const spell = oneSpelling(labels);
  return unique(labels.map((label) => spell(label)!)).sort();
}

export function reportedLabel(member: Member, axis: number): Actual {
  const [label, other] = claims(member, axis);
  if (label === undefined) return { label: null, reason: member.absence ?? 'no_label' };
  return other === undefined ? { label } : { label: null, reason: 'conflict' };
}

/** The changes win over the report, and where they say nothing the report does not fill in. */
export function observedLabel(member: Member, axis: number, seen: Observation): Actual {
  if (seen.kind !== 'category')
    return { label: null, reason: seen.kind === 'tie' ? 'conflict' : (member.absence ?? 'no_label') };
  const claim = reportedLabel(member, axis).label;
  if (claim === null || claim === seen.category) return { label: seen.category };
  return {
    label: seen.category,
    dispute: { agent: member.agent, reported: claim, observed: seen.category, files: [...seen.files] },
  };
}

export function conflicts(members: readonly Member[], axes: readonly Axis[]): Finding[] {
  return members
    .filter(({ built }) => built.length > 1)
    .flatMap((member) =>
      axes.flatMap((axis, index) =>
        claims(member, index).length > 1
          ? aboutMeasurement.conflicting_reports(member.agent, axis.name, claims(member, index))
          : [],
      ),
    );
}
