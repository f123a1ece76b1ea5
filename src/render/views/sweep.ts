import { sweepAdvice, sweepNextStep, sweepVerdict } from '../../messages/sweep.js';
import { figure, index } from '../../messages/words.js';
import type { Sweep } from '../../model/formats.js';
import { figureColumn, titled, type Cell, type View } from '../blocks.js';

export function sweepView(sweep: Sweep): View {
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
      { kind: 'sweep figure', sweep },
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
