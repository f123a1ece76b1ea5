import { toDiagnostic, type Finding } from '../base/diagnostics.js';
import { keyOf } from '../base/spelling.js';
import type { OwnChanges } from '../changes/own-work.js';
import type { Measurement, WorksFile } from '../formats.js';
import {
  areApart,
  builtInstead,
  conflictsAmong,
  extrasAmong,
  groupingFor,
  ideasOf,
  matchToPlans,
  planBuiltAmong,
  ruleOnIdeas,
  twinsIn,
  unsurePairs,
  type IdeaIndex,
  type Tests,
  type Work,
} from '../ideas/index.js';
import { gainOverBest, haveAddedUp } from '../round/adding-up.js';
import {
  axesOf,
  countToward,
  ideaAxis,
  seats,
  type Agenda,
  type Axis,
  type StatedLimits,
} from '../round/agenda.js';
import type { Label } from '../round/labels.js';
import type { Plan } from '../round/report.js';
import { overallVerdict, type Ruling } from '../round/verdict.js';
import { measureAxis, type AxisEvidence } from './axis.js';
import { costOfRound } from './cost.js';
import { conflicts, observedLabel, reportedLabel, workOf, type Actual, type Member } from './members.js';
import { aboutMeasurement } from './messages.js';
import { changesOf, observerOfPaths } from './observe.js';
import { partsWorkedIn, withPartOfEachWork } from './parts.js';
import { measureWork } from './work.js';

/** With no axis of ideas, twins and the best of each idea still need groups. */
const groupsWork = ({ twinThreshold, metric, parts }: Agenda): boolean =>
  !parts && (twinThreshold !== null || metric !== null);

/** Returns the texts that a measurement compares. Plans matter only on an axis of ideas. */
export function measuredTexts({ agenda, intents }: Plan, members: readonly Member[]): Work[][] {
  if (ideaAxis(agenda) < 0) return groupsWork(agenda) ? [members.map(workOf)] : [];
  return [members.map(workOf), [...(intents?.values() ?? [])].flatMap((intent) => [intent, ...intent.dealt])];
}

/** `changes` are given where they were asked for. Any limit in `settings` replaces its own test on every axis. */
export function measureCohort(
  plan: Plan,
  members: readonly Member[],
  changes: ReadonlyMap<string, OwnChanges> | undefined,
  settings: {
    readonly limits: StatedLimits;
    readonly baseline: number | undefined;
    readonly works: WorksFile | null;
  },
  ideaIndex: IdeaIndex,
): Measurement {
  const { agenda, intents } = plan;
  const limitsOn = (axis: Axis): StatedLimits => ({ ...axis.limits, ...settings.limits });

  const shares = members.map(({ agent }) => {
    const intent = intents?.get(agent);
    return intent ? [intent, ...intent.dealt] : [];
  });
  const works = members.map((member, at) => ({
    ...workOf(member),
    share: agenda.addsUp ? shares[at]!.map(({ text }) => text) : [],
  }));
  const ideaPosition = ideaAxis(agenda);
  const plans = shares.map((share, at) => {
    const built = ideaPosition < 0 ? undefined : planBuiltAmong(ideaIndex, works[at]!, share);
    return { idea: built?.labels[ideaPosition] ?? null, text: built?.text ?? '' };
  });
  /** Any plan of a share may be built, so the one with the work's label is the one that was planned. */
  const plannedOn = (axis: number, actuals: readonly Actual[]): Label[] =>
    shares.map((share, at) => {
      const planned = share.map(({ labels }) => labels[axis] ?? null);
      const { label } = actuals[at]!;
      return (
        planned.find((one) => one !== null && label !== null && keyOf(one) === keyOf(label)) ??
        planned[0] ??
        null
      );
    });
  const own = groupingFor(agenda, ideaIndex, ideaPosition >= 0 || groupsWork(agenda) ? works : []);
  const ideas = ideaPosition < 0 ? null : matchToPlans(works, own, plans, ideaIndex);
  const grouping = ideas?.grouping ?? own;
  const agentAt = (at: number): string => members[at]!.agent;

  const working = members.filter(({ idle }) => !idle).length;
  const everyone = [...works.keys()];
  let ruled: ReturnType<typeof ruleOnIdeas> | undefined;
  function rule(tests: Tests): Ruling {
    const axis = agenda.axes[ideaPosition]!;
    const stated = haveAddedUp(gainOverBest(settings.works, agenda.metric)) ? null : limitsOn(axis).max_share;
    const shareLimit = { stated, cap: seats(axis.cap, members.length), working };
    ruled = ruleOnIdeas(ideaIndex, works, grouping, everyone, tests, shareLimit);
    return ruled.ruling;
  }
  const unmatched: Finding[] = [];
  const inParts = agenda.parts ? partsWorkedIn(agenda, members) : [];
  const evidenceOn = (axis: Axis, index: number): Omit<AxisEvidence, 'members' | 'planned'> => {
    if (ideas && axis.from === 'text') {
      const actuals = members.map(({ absence }, at): Actual => {
        const label = grouping.groupOf[at]?.name;
        return label === undefined ? { label: null, reason: absence ?? 'no_label' } : { label };
      });
      return { source: 'text', ...ideas, actuals, rule };
    }
    if (axis.from === 'parts') return { source: changes ? 'changes' : 'reports', actuals: inParts };
    if (!changes || axis.paths.size === 0)
      return { source: 'reports', actuals: members.map((member) => reportedLabel(member, index)) };
    const observe = observerOfPaths(axis);
    return {
      source: 'changes',
      actuals: members.map((member) => {
        const seen = observe(member.changes?.counted ?? []);
        if (seen.kind === 'unmatched')
          unmatched.push(
            aboutMeasurement.mostly_unmatched(member.agent, axis.name, seen.most, seen.total, seen.rest),
          );
        return observedLabel(member, index, seen);
      }),
    };
  };
  const axes = agenda.axes.map((axis, index) => {
    const evidence = evidenceOn(axis, index);
    return measureAxis(axis, limitsOn(axis), {
      members,
      planned: plannedOn(index, evidence.actuals),
      ...evidence,
    });
  });
  const extras = extrasAmong(ideaIndex, works, everyone).map(({ idea, main, also }) => ({
    idea,
    main: main.map(agentAt),
    also: also.map(agentAt),
    fails: ruled?.failing.some((one) => one.idea === idea) ?? false,
  }));
  const gated = axes.filter((axis) => axis.gated);
  const verdict = overallVerdict(gated.map((axis) => axis.verdict));
  const certain = overallVerdict(
    gated.map((axis) => (axis.source === 'text' ? ruled!.certain : axis.verdict)),
  );
  const drifted = new Set(axes[ideaPosition]?.drift.map(({ agent }) => agent));
  const instead = works.map((work, at) =>
    builtInstead(
      ideaIndex,
      work,
      grouping.groupOf[at] ?? null,
      drifted.has(work.agent) ? plans[at]!.text : null,
    ),
  );
  const { worked, findings: overruled } = measureWork(plan, members, grouping, instead, settings);
  const rowsOf = (side: 'planned' | 'actual'): (string | null)[][] =>
    members.map((_, index) => axes.map(({ labels }) => labels[index]![side]));
  const [planned, actual] = [rowsOf('planned'), rowsOf('actual')];

  return {
    format: 'cohort/measurement',
    version: 1,
    round: agenda.round,
    agents: members.length,
    working,
    verdict,
    sure:
      certain === verdict && (verdict === 'collapsed' || gated.every(({ doubt }) => doubt !== 'unsettled')),
    missing_reports: members.flatMap(({ agent, absence, found }) =>
      absence ? { agent, reason: absence, ...(found && { found }) } : [],
    ),
    axes,
    targets: agenda.targets.map((target) => ({
      name: target.name,
      min: target.min,
      planned: countToward(target, planned),
      actual: countToward(target, actual),
      unknown: actual.filter(
        (row, index) => !members[index]!.idle && axesOf(target).some((axis) => row[axis] === null),
      ).length,
    })),
    twins: agenda.twinThreshold === null ? [] : twinsIn(grouping, agentAt),
    unsure: ideas ? unsurePairs(ideaIndex, works, grouping, [], agentAt) : [],
    ...(ideas && { ideas: ideasOf(agenda.axes[ideaPosition]!.name, ideas.grouping, works) }),
    ...(extras.length > 0 && { extras }),
    ...worked,
    ...(agenda.parts && withPartOfEachWork(agenda.parts, worked.work ?? [], inParts)),
    ...(settings.works?.tasks && { cost: costOfRound(settings.works.tasks) }),
    ...(changes && {
      changes: members.flatMap(({ agent }) =>
        changes.has(agent) ? changesOf(agent, changes.get(agent)!) : [],
      ),
      conflicts: conflictsAmong(works, (a, b) => areApart(grouping, a, b), agentAt, true),
    }),
    diagnostics: [
      ...conflicts(members, agenda.axes),
      ...unmatched,
      ...overruled,
      ...grouping.findings,
      ...ideaIndex.findings,
    ].map((found) => toDiagnostic(found)),
  };
}
