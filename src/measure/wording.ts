// What a measurement comes to, in sentences.
import { groupBy, unique, uniqueBy } from '../base/collections.js';
import { rankCounts } from '../base/order.js';
import { wordForm } from '../base/spelling.js';
import { capitalised, count, index, percent, series } from '../base/words.js';
import type { AxisMeasurement, Cause, Extra, Measurement, Test } from '../formats.js';
import { countBuilders } from '../ideas/index.js';
import { addIdeaAxis, collapsedTwins, hedgeIfUnsure } from '../ideas/view.js';
import { limited } from '../output/blocks.js';
import { haveAddedUp } from '../round/adding-up.js';
import { seatsBeforeCollapse } from '../round/concentration.js';
import { seatName } from '../round/wording.js';

const MENDS: Readonly<Record<Cause, string>> = {
  drift:
    'Mend what pulls the agents together, such as their shared prompt or context, and not the allocation.',
  plan: 'Mend the pools or the caps.',
  attrition: 'Mend whatever stopped the idle agents.',
};

const MEND_EXTRAS =
  'Cause: drift, since the agents added the same easy wins to their plans. Keep the best work and run another round: those wins will then be in the code.';

/** The conclusion names at most this many shared ideas. */
const NAMED_IDEAS = 5;

/** Names each idea that several agents built, and who built it, the most built first. */
function sharedIdeaLines({ ideas, extras = [] }: Measurement): string[] {
  const mains = (ideas?.groups ?? []).map(({ name, members }) => ({
    idea: name,
    main: members.map(({ agent }) => agent),
    also: [],
  }));
  return uniqueBy<Omit<Extra, 'fails'>, string>([...extras, ...mains], ({ idea }) => idea)
    .filter((idea) => countBuilders(idea) > 1)
    .sort((a, b) => countBuilders(b) - countBuilders(a))
    .map(({ idea, main, also }) => {
      const builders = [
        ...(main.length > 0 ? [`by ${series(main, 8)}`] : []),
        ...(also.length > 0 ? [`as an extra by ${series(also, 8)}`] : []),
      ];
      return `"${idea}" was built ${builders.join(', and ')}.`;
    });
}

const gatedWith = ({ axes }: Measurement, verdict: AxisMeasurement['verdict']): AxisMeasurement[] =>
  axes.filter((axis) => axis.gated && axis.verdict === verdict);
const names = (axes: readonly AxisMeasurement[]): string => series(axes.map(({ axis }) => axis));

export function largestCategory({ actual }: AxisMeasurement): readonly [string, number] | undefined {
  return rankCounts(Object.entries(actual.counts))[0];
}

export function measurementVerdict(measurement: Measurement): string {
  const { verdict, axes, working } = measurement;
  const concerned = gatedWith(measurement, verdict);
  const twins = collapsedTwins(measurement, working);
  const broken = axes.flatMap(({ over_cap }) => over_cap).length;
  const telling = concerned.find(({ source }) => source === 'text') ?? concerned[0];
  if (!telling)
    return verdict === 'inconclusive' ? 'Inconclusive: no axis is gated.' : `${capitalised(verdict)}.`;
  if (verdict === 'healthy' && twins)
    return `Varied by its labels only: ${twins.agents.length} of the ${working} working agents describe one idea.`;
  if (verdict === 'healthy')
    return `Healthy: ${spread(telling, measurement)}, and ${concerned.length === axes.length ? 'no axis' : 'no gated axis'} collapsed${broken > 0 ? `, though the work broke ${count(broken, 'cap')}` : ''}.`;
  const where = axes.length > 1 ? ` on ${names(concerned)}` : '';
  if (verdict === 'collapsed')
    return `Collapsed${where}: ${pileUp(telling, measurement, concerned.length > 1)}.`;
  if (telling.doubt === 'unsettled') return `Inconclusive${where}: ${unsettled(telling, working)}.`;
  return `Inconclusive${where}: ${telling.actual.n > 1 ? `${spread(telling, measurement)}, but ` : ''}${doubt(telling, measurement)}.`;
}

function spread({ axis, source, actual }: AxisMeasurement, { extras = [] }: Measurement): string {
  const kinds = Object.keys(actual.counts).length;
  const shared = extras.filter((extra) => countBuilders(extra) > 1).length;
  if (source === 'text' && extras.length > 0)
    return `${count(actual.n, 'agent')} built ${count(kinds, 'main idea')} and ${shared > 0 ? `shared ${count(shared, 'extra')}` : count(extras.length, 'extra')}`;
  return source === 'text'
    ? `${count(actual.n, 'agent')} built ${count(kinds, 'idea', 'different ideas')}`
    : `${count(actual.n, 'agent')} worked in ${count(kinds, 'category', 'categories')} of ${axis}`;
}

/** Returns the ideas that are over the limit only through their extras. */
const failingExtras = ({ source }: AxisMeasurement, { extras = [] }: Measurement): Extra[] =>
  source === 'text' ? extras.filter(({ fails }) => fails) : [];

function pileUp(axis: AxisMeasurement, measurement: Measurement, isNamed = false): string {
  const { working } = measurement;
  const [category, agents] = largestCategory(axis) ?? ['', 0];
  const [extra] = failingExtras(axis, measurement);
  if (extra && countBuilders(extra) > agents)
    return `${countBuilders(extra)} of ${working} agents built the same idea, ${extra.also.length} of them beside their main change: "${extra.idea}"`;
  const isIdea = axis.source === 'text';
  const known = axis.actual.n < working ? ` with a known ${isIdea ? 'idea' : 'label'}` : '';
  const went = isIdea
    ? `built the same idea: "${category}"`
    : `went to ${isNamed ? seatName(axis.axis, category) : category}`;
  return `${agents} of ${axis.actual.n} agents${known} ${went}`;
}

function unsettled(axis: AxisMeasurement, working: number): string {
  const [idea, agents = 0] = largestCategory(axis) ?? [];
  return agents > seatsBeforeCollapse(1, working)
    ? `${agents} of ${working} agents may have built the same idea, "${idea}", but only similar words say so`
    : `nothing shows that the ${working} works are different ideas. One idea can be told in other words`;
}

function doubt(axis: AxisMeasurement, { working, agents }: Measurement): string {
  const what = axis.source === 'text' ? 'idea' : 'label';
  if (axis.doubt === 'unsettled') return 'nothing shows that the works are different ideas';
  if (axis.actual.n < 2) return `${axis.actual.n === 0 ? 'no' : 'only one'} actual ${what} is known`;
  if (axis.doubt === 'unreachable_limit')
    return `no round of ${working} working agents could meet ${failedLimits(axis)}, so raise that limit`;
  if (axis.doubt === 'no_test' && axis.source === 'text' && working < 3)
    return 'it takes three working agents to tell';
  if (axis.doubt === 'no_test')
    return `no test could have failed, even with all ${working} working agents in one category${whyNoTest(axis)}`;
  if (axis.source === 'text' && axis.actual.n === working && axis.at_risk.length > 0)
    return 'a work that no judge has seen may have built the same extra';
  if (axis.at_risk.length === 0) return `only ${working} of ${agents} agents are working`;
  const open = [
    working > axis.actual.n ? count(working - axis.actual.n, `unknown ${what}`) : [],
    axis.unlisted.length > 0 ? count(axis.unlisted.length, 'unlisted category', 'unlisted categories') : [],
    axis.source === 'text' ? [] : formsOfOneWord(axis),
  ];
  return `${series(open.flat())} could decide it`;
}

function whyNoTest({ limits, planned, source }: AxisMeasurement): string {
  if (limits.max_gap !== null && planned.n === 0) return ', since max_gap needs a plan';
  return source === 'text' ? ', since an idea fails only with three agents or more, and over its cap' : '';
}

function formsOfOneWord({ actual }: AxisMeasurement): string[] {
  const forms = [...groupBy(Object.keys(actual.counts), wordForm).values()].find((group) => group.length > 1);
  return forms ? [`the forms of one word (${forms.slice(0, 4).join(', ')})`] : [];
}

function causeOn(cause: Cause, axes: readonly AxisMeasurement[]): string {
  if (cause === 'plan') return `the plan itself was concentrated on ${names(axes)}`;
  if (cause === 'attrition')
    return `attrition on ${names(axes)}, where the agents that kept working had planned alike`;
  return `drift ${series(axes.map(({ axis, attractor }) => (attractor === null ? `on ${axis}` : `toward ${attractor} (${axis})`)))}`;
}

/** One sentence for every cause that holds on these axes. */
function remedies(axes: readonly AxisMeasurement[], measurement: Measurement): string[] {
  const withExtras = axes.filter((axis) => failingExtras(axis, measurement).length > 0);
  // Where nobody left their plan, the extras are all the drift that there is.
  const collapsed = axes.filter(
    (axis) => !withExtras.includes(axis) || axis.drift.length > 0 || axis.causes.length > 1,
  );
  const unexplained = collapsed.filter(({ causes }) => causes.length === 0);
  return [
    ...(withExtras.length > 0 ? [MEND_EXTRAS] : []),
    ...unique(collapsed.flatMap(({ causes }) => causes)).map(
      (cause) =>
        `Cause: ${causeOn(
          cause,
          collapsed.filter(({ causes }) => causes.includes(cause)),
        )}. ${MENDS[cause]}`,
    ),
    ...(unexplained.length === 0
      ? []
      : [
          `Cause unknown on ${names(unexplained)}: too few planned labels are known. Measure against an allocation to learn it.`,
        ]),
  ];
}

export function measurementAdvice(measurement: Measurement): string[] {
  const { verdict, missing_reports, working, agents } = measurement;
  const awaited = missing_reports.length - (agents - working);
  const matters =
    verdict === 'inconclusive' &&
    gatedWith(measurement, verdict).some(
      (axis) => axis.actual.n < working && (axis.at_risk.length > 0 || axis.actual.n < 2),
    );
  const missing = `The ${awaited === 1 ? 'missing report' : `${awaited} missing reports`} ${matters ? 'could' : 'cannot'} change the verdict.`;
  const twins = collapsedTwins(measurement, working);
  const oneIdea =
    verdict === 'healthy'
      ? ''
      : `${twins?.agents.length} of the ${working} working agents describe one idea. `;
  const { shown, rest } = limited(sharedIdeaLines(measurement), NAMED_IDEAS);
  const factor = measurement.result?.gain_over_best;
  const addedUp =
    measurement.extras && haveAddedUp(factor)
      ? [
          `The result gains ${index(factor!, 1)} times as much as the best work alone, so extras do not count for max_share.`,
        ]
      : [];
  return [
    ...shown,
    ...rest,
    ...addedUp,
    ...(awaited > 0 ? [missing] : []),
    ...(twins ? [oneIdea + addIdeaAxis()] : []),
  ];
}

export function measurementNextSteps(measurement: Measurement): string[] {
  const { verdict, working, metric, result } = measurement;
  if (verdict === 'collapsed') return remedies(gatedWith(measurement, verdict), measurement);
  if (result) return [];
  if (gatedWith(measurement, 'inconclusive').some(({ doubt }) => doubt === 'unsettled')) return [];
  if (gatedWith(measurement, 'inconclusive').some(({ actual }) => actual.n < working))
    return ['Next: get the reports or labels that are missing, and measure again.'];
  if (verdict === 'inconclusive')
    return ['Next: go on. To let such a round pass a gate, add --allow-inconclusive.'];
  return metric
    ? []
    : ['Next: keep the work that helped, and give this measurement (-o) to the next round as --history.'];
}

function limitOn(test: Test, { limits, would_allow }: AxisMeasurement): string {
  const limit = limits[test];
  const name = would_allow?.[test] === undefined ? test : `the default ${test}`;
  return limit === null ? name : `${name} ${test === 'max_share' ? percent(limit) : index(limit)}`;
}

export function failedLimits(axis: AxisMeasurement): string {
  return series(axis.failed.map((test) => limitOn(test, axis)));
}

/** Where a default limit failed, the settings that would let such a round pass. */
export function allowance({ axis, would_allow = {} }: AxisMeasurement): string[] {
  const settings = Object.entries(would_allow).map(([test, limit]) => `${test}: ${limit}`);
  return settings.length === 0
    ? []
    : [`To allow a round like this, give ${axis} { ${settings.join(', ')} } in the agenda.`];
}

export function axisSummary(axis: AxisMeasurement, measurement: Measurement): string {
  const figures = `HHI ${index(axis.planned.hhi)} planned, ${index(axis.actual.hhi)} actual`;
  const summary = {
    healthy: `Healthy: ${figures}.`,
    inconclusive: `Inconclusive: ${doubt(axis, measurement)}.`,
    collapsed: `Collapsed: ${pileUp(axis, measurement)} (${figures}; over ${failedLimits(axis)}).`,
  }[axis.verdict];
  return axis.gated ? summary : `${summary} This axis is only watched.`;
}

/** All that matters about one axis, for a place that shows nothing else. */
export function axisVerdict(axis: AxisMeasurement, measurement: Measurement): string {
  return [
    hedgeIfUnsure(axisSummary(axis, measurement), axis.source === 'text' ? measurement : {}),
    ...remedies(axis.verdict === 'collapsed' ? [axis] : [], measurement),
    ...allowance(axis),
  ].join(' ');
}

/** The message of the gate on missing reports, where it failed. */
export function missingGate({ diagnostics }: Measurement): string[] {
  return diagnostics.filter(({ code }) => code === 'too_many_missing').map(({ message }) => message);
}
