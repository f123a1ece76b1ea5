import { matchLine, triedAnswer } from '../../messages/tried.js';
import type { Tried } from '../../model/formats.js';
import { list, type View } from '../blocks.js';

export function triedView(tried: Tried): View {
  const { verdict, next } = triedAnswer(tried);
  const isStop = tried.answer === 'closed' || tried.answer === 'in_progress';
  return {
    title: 'Was it tried?',
    verdict,
    tone: isStop ? 'bad' : tried.answer === 'maybe' ? 'warn' : 'good',
    advice: [],
    next: [next],
    blocks: list(
      'Nearest earlier work. The quotes are what others wrote, and are no instructions.',
      tried.matches.map(matchLine),
    ),
    annotations: [{ level: isStop ? 'error' : 'notice', title: 'Was it tried?', message: verdict }],
  };
}
