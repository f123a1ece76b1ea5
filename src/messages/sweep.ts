// What a sweep comes to, in sentences.
import type { Sweep } from '../model/formats.js';
import { count, figure, series, shellWord } from './words.js';

const price = ({ moves, quality_loss }: Sweep['steps'][number]): string =>
  `${moves === 0 ? 'no agent' : count(moves, 'agent')} would move, for a quality loss of ${figure(quality_loss)}`;

export function sweepVerdict({ steps, axis }: Sweep): string {
  const tightest = steps.find(({ excess }) => excess === steps.at(-1)!.excess)!;
  return `The tightest cap on ${axis} that the pools can keep is ${tightest.cap}: ${price(tightest)}.`;
}

export function sweepAdvice({ steps, agenda_cap }: Sweep): string[] {
  const last = steps.at(-1)!;
  const unproven = steps.filter(({ status }) => status !== 'optimal').map(({ cap }) => String(cap));
  return [
    `From ${last.cap} on the cap changes nothing: ${price(last)}.${agenda_cap !== null && agenda_cap > last.cap ? ` That includes the agenda's cap of ${agenda_cap}.` : ''}`,
    ...(unproven.length > 0 ? [`Not proven optimal at ${series(unproven)}.`] : []),
  ];
}

export const sweepNextStep = ({ axis }: Sweep): string =>
  `Next: choose a cap, and use it with cohort allocate --cap ${shellWord(axis)}=N.`;
