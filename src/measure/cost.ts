// What a round's tasks cost. An unknown cost is never taken for 0.
import { groupBy, sum } from '../base/collections.js';
import { byText } from '../base/order.js';
import { tidy } from '../base/ratio.js';
import { series, UNKNOWN } from '../base/words.js';
import type { Cost, Measurement, TaskCost } from '../formats.js';
import { list, type Block } from '../output/blocks.js';

export function sumOfCosts(costs: readonly Cost[]): Cost {
  function known(key: 'dollars' | 'tokens'): number | null {
    const amounts = costs.flatMap((cost) => cost[key] ?? []);
    return amounts.length === 0 ? null : tidy(sum(amounts));
  }
  return {
    dollars: known('dollars'),
    tokens: known('tokens'),
    unknown: sum(costs.map(({ unknown }) => unknown)),
  };
}

export const costOfTasks = (tasks: readonly TaskCost[]): Cost =>
  sumOfCosts(
    tasks.map(({ dollars, tokens }) => ({
      dollars,
      tokens: dollars === null ? tokens : null,
      unknown: Number((dollars ?? tokens) === null),
    })),
  );

export function costOfRound(tasks: readonly TaskCost[]): NonNullable<Measurement['cost']> {
  const bySteps = groupBy(tasks, ({ step }) => (step === 'judge' || step === 'combine' ? step : 'agents'));
  const [judge, combiner] = [bySteps.get('judge'), bySteps.get('combine')];
  return {
    total: costOfTasks(tasks),
    agents: [...groupBy(bySteps.get('agents') ?? [], ({ name }) => name)]
      .map(([agent, own]) => ({ agent, cost: costOfTasks(own) }))
      .sort((a, b) => byText(a.agent, b.agent)),
    ...(judge && { judge: costOfTasks(judge) }),
    ...(combiner && { combiner: costOfTasks(combiner) }),
  };
}

export const dollarsText = (dollars: number): string =>
  `$${dollars > 0 && dollars < 0.01 ? Number(dollars.toPrecision(1)) : dollars.toFixed(2)}`;

export function costText(cost: Cost | null | undefined): string {
  const { dollars = null, tokens = null, unknown = 0 } = cost ?? {};
  const amounts = [
    dollars === null ? [] : dollarsText(dollars),
    tokens === null ? [] : `${tokens.toLocaleString('en')} tokens`,
  ].flat();
  return amounts.length === 0 ? UNKNOWN : `${unknown > 0 ? 'at least ' : ''}${series(amounts)}`;
}

export function costBlocks({ cost }: Measurement): Block[] {
  if (!cost) return [];
  const { total, agents, judge, combiner } = cost;
  if ((total.dollars ?? total.tokens) === null)
    return [{ kind: 'text', text: 'The cost is unknown, since no answer gave one.' }];
  return list(`Cost: ${costText(total)}`, [
    ...agents.map((one) => `${one.agent}: ${costText(one.cost)}`),
    ...(judge ? [`the judge: ${costText(judge)}`] : []),
    ...(combiner ? [`the combiner: ${costText(combiner)}`] : []),
  ]);
}
