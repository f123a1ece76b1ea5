import { count, figure, index, series, shellWord } from '../base/words.js';
import type { Sweep } from '../formats.js';
import { figureColumn, figureOf, titled, type Cell, type View } from '../output/blocks.js';
import type { sweepChart } from './charts/sweep-chart.js';

export function sweepView(sweep: Sweep, chart?: typeof sweepChart): View {
  const { steps, axis, agenda_cap } = sweep;
  const verdict = sweepVerdict(sweep);
  const marked = Math.min(agenda_cap ?? 0, steps.at(-1)!.cap);
  const mark = (cap: number): Cell =>
    cap === marked
      ? { text: `${cap} ← the agenda's cap${cap === agenda_cap ? '' : ` is ${agenda_cap}`}`, tone: 'good' }
      : String(cap);
  return {
    title: titled(`Sweep of the cap on ${axis}`, sweep.round),
    verdict,
    tone: 'plain',
    advice: sweepAdvice(sweep),
    next: [sweepNextStep(sweep)],
    blocks: [
      figureOf(chart?.(sweep)),
      {
        kind: 'table',
        columns: [
          { title: 'cap' },
          ...['HHI', 'quality loss', 'excess', 'shortfall', 'moves'].map(figureColumn),
        ],
        rows: steps.map(({ cap, hhi, quality_loss, excess, shortfall, moves }) => [
          mark(cap),
          index(hhi),
          ...[quality_loss, excess, shortfall, moves].map(figure),
        ]),
      },
    ],
    annotations: [{ level: 'notice', title: 'Sweep', message: verdict }],
  };
}

const price = ({ moves, quality_loss }: Sweep['steps'][number]): string =>
  `${moves === 0 ? 'no agent' : count(moves, 'agent')} would move, for a quality loss of ${figure(quality_loss)}`;

function sweepVerdict({ steps, axis }: Sweep): string {
  const tightest = steps.find(({ excess }) => excess === steps.at(-1)!.excess)!;
  return `The tightest cap on ${axis} that the pools can keep is ${tightest.cap}: ${price(tightest)}.`;
}

function sweepAdvice({ steps, agenda_cap }: Sweep): string[] {
  const last = steps.at(-1)!;
  const unproven = steps.filter(({ status }) => status !== 'optimal').map(({ cap }) => String(cap));
  return [
    `From ${last.cap} on the cap changes nothing: ${price(last)}.${agenda_cap !== null && agenda_cap > last.cap ? ` That includes the agenda's cap of ${agenda_cap}.` : ''}`,
    ...(unproven.length > 0 ? [`Not proven optimal at ${series(unproven)}.`] : []),
  ];
}

const sweepNextStep = ({ axis }: Sweep): string =>
  `Next: choose a cap, and use it with cohort allocate --cap ${shellWord(axis)}=N.`;
