// A judge's answer, which is read as tolerantly as any agent's.
import { judgeFaults } from '../messages/ideas.js';
import type { JudgedIdea, Judgement } from '../model/ideas.js';
import { searchFor } from './extract/piece.js';
import type { Kind } from './kinds.js';
import { AGENT_LIMITS } from './limits.js';
import { numberIn } from './scalars.js';
import { diagnosticsOf, open } from './source.js';

const ANSWER: Kind = {
  name: 'answer',
  needs: 'a list of "ideas"',
  limits: AGENT_LIMITS,
  repeats: false,
  search: searchFor(['ideas', 'plans'], true),
  shapeOf(field) {
    if (!field.has('ideas')) return field.has('plans') ? 'part' : 'other';
    return field.at('ideas').at(0).at('plans').at(0).value === '...' ? 'form' : 'document';
  },
};

/** `texts` is how many the judge was given. Any doubt fails the whole answer. */
export function readJudgement(bytes: Buffer, texts: number): Judgement {
  const found = open({ name: 'answer', bytes }, ANSWER);
  const warning = diagnosticsOf('answer', found).find(({ severity }) => severity !== 'note');
  if (warning || 'failure' in found) return { failure: judgeFaults.unreadable(warning?.message ?? '') };
  const list = found.parts[0]?.get('ideas');
  if (list && !list.isList) return { failure: judgeFaults.shape() };

  const used = new Set<number>();
  const ideas: JudgedIdea[] = [];
  for (const idea of list?.children() ?? found.parts) {
    const plans = idea.get('plans');
    if (!plans || plans.isMap) return { failure: judgeFaults.shape() };
    const members: number[] = [];
    for (const plan of plans.isList ? plans.children() : [plans]) {
      const number = numberIn(plan.text() ?? '') ?? NaN;
      if (!Number.isInteger(number) || number < 1 || number > texts)
        return { failure: judgeFaults.outOfRange(plan.text() ?? '', texts) };
      if (used.has(number)) return { failure: judgeFaults.twice(number) };
      used.add(number);
      members.push(number - 1);
    }
    if (members.length > 0) ideas.push({ name: idea.get('name')?.text() ?? null, members });
  }
  return ideas;
}
