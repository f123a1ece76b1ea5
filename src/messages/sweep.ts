// What a sweep comes to, in sentences.
import type { Sweep } from '../model/formats.js';
import { figure, index, series, shellWord } from './words.js';

const price = ({ hhi, quality_loss }: Sweep['steps'][number]): string =>
  `HHI ${index(hhi)} for a quality loss of ${figure(quality_loss)}`;

export function sweepVerdict({ steps, axis }: Sweep): string {
  const tightest = steps.find(({ excess }) => excess === steps.at(-1)!.excess)!;
  return `The tightest cap on ${axis} that adds no excess is ${tightest.cap}: ${price(tightest)}.`;
}

export function sweepAdvice({ steps, axis, agenda_cap }: Sweep): string[] {
  const last = steps.at(-1)!;
  const unproven = steps.filter(({ status }) => status !== 'optimal').map(({ cap }) => String(cap));
  return [
    `From ${last.cap} on it does not bind: ${price(last)}.${agenda_cap !== null && agenda_cap > last.cap ? ` That includes the agenda's cap of ${agenda_cap}.` : ''}`,
    ...(unproven.length > 0 ? [`Not proven optimal at ${series(unproven)}.`] : []),
    `Use one with cohort allocate --cap ${shellWord(axis)}=N.`,
  ];
}
