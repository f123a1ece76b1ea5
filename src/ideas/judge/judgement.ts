// A judge's answer, which is read as tolerantly as any agent's.
import { AGENT_LIMITS } from '../../base/limits.js';
import { searchFor } from '../../parse/extract/piece.js';
import type { Field } from '../../parse/field.js';
import type { Kind } from '../../parse/kind.js';
import { numberIn } from '../../parse/scalars.js';
import { diagnosticsOf, open, type Source } from '../../parse/source.js';
import { judgeFaults } from '../messages.js';
import type { JudgedIdea, Judgement, Question } from './question.js';

const ANSWER: Kind = {
  name: 'answer',
  needs: 'a list of "ideas"',
  limits: AGENT_LIMITS,
  repeats: false,
  search: searchFor(['ideas', 'plans', 'question'], true),
  shapeOf(field) {
    if (!field.has('ideas')) return field.has('plans') || field.has('also') ? 'part' : 'other';
    return field.at('ideas').at(0).at('plans').at(0).value === '...' ? 'form' : 'document';
  },
};

/** A reply is what the judge wrote and how it ended, or why there is nothing. */
export type Reply =
  | { readonly status: number | string; readonly stdout: Buffer; readonly stderr: Buffer }
  | { readonly failure: string };

export function judgementIn(reply: Reply, question: Asked): Judgement {
  if ('failure' in reply) return reply;
  if (reply.status === 0) return readJudgement({ name: 'answer', bytes: reply.stdout }, question);
  // An agent CLI gives its reason in an envelope, on either stream, or else as a last line.
  const outputs = [reply.stderr, reply.stdout];
  const [enveloped] = outputs
    .flatMap((bytes) => diagnosticsOf('answer', open({ name: 'answer', bytes }, ANSWER)))
    .filter(({ code }) => code === 'agent_failed');
  const lastLine = outputs.map((bytes) => bytes.toString().trim().split('\n').at(-1)).find(Boolean);
  const status = String(reply.status);
  return {
    failure: enveloped
      ? judgeFaults.failed(status, enveloped.message)
      : judgeFaults.exited(status, lastLine ?? ''),
  };
}

type Asked = Pick<Question, 'id' | 'works'>;

/** A text that matches this looks like an answer, and an echo of it could be taken for the judge's own. */
const PLANTED = /(plans|also)\W{0,4}:\s*[[\d-]/i;

/** Any doubt fails the whole answer. A script need not give the question's id, unless it `needsId`. */
export function readJudgement(content: Source, { id, works }: Asked, needsId = false): Judgement {
  const texts = works.length;
  const found = open(content, ANSWER);
  const warning = diagnosticsOf('answer', found).find(({ severity }) => severity !== 'note');
  if (warning || 'failure' in found) return { failure: judgeFaults.unreadable(warning?.message ?? '') };
  const question = found.parts[0]?.get('question')?.text()?.trim() ?? null;
  if (question === null ? needsId : question !== id)
    return { failure: judgeFaults.otherQuestion(question, id, needsId) };
  if (question === null && works.some(({ text, patch }) => PLANTED.test(`${text} ${patch?.changes}`)))
    return { failure: judgeFaults.planted() };
  const list = found.parts[0]?.get('ideas');
  if (list && !list.isList) return { failure: judgeFaults.shape() };

  const used = new Set<number>();
  const ideas: JudgedIdea[] = [];
  for (const idea of list?.children() ?? found.parts) {
    if (!idea.has('plans') && !idea.has('also')) return { failure: judgeFaults.shape() };
    const members = positionsIn(idea.get('plans'), texts);
    const also = positionsIn(idea.get('also'), texts);
    if ('failure' in members) return members;
    if ('failure' in also) return also;
    for (const member of members) {
      if (used.has(member)) return { failure: judgeFaults.twice(member + 1) };
      used.add(member);
    }
    if (members.length + also.length > 0)
      ideas.push({ name: idea.get('name')?.text() ?? null, members, also });
  }
  return question === null && ideas.length === 0 ? { failure: judgeFaults.empty() } : ideas;
}

/** Reads the numbers of works, which count from 1, as positions. */
function positionsIn(field: Field | undefined, works: number): number[] | { failure: string } {
  if (field?.isMap) return { failure: judgeFaults.shape() };
  const positions: number[] = [];
  for (const item of field?.value == null ? [] : field.isList ? field.children() : [field]) {
    const number = numberIn(item.text() ?? '') ?? NaN;
    if (!Number.isInteger(number) || number < 1 || number > works)
      return { failure: judgeFaults.outOfRange(item.text() ?? '', works) };
    positions.push(number - 1);
  }
  return positions;
}
