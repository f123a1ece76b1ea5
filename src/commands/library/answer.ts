// A caller's own answer to a prompt. These types are public, so none may need Node's.
import { isRecord } from '../../base/collections.js';
import type { IdeasFile } from '../../formats.js';
import { withAnswer } from '../../ideas/judge/pending.js';
import { samenessOf, withFile } from '../../ideas/sameness.js';
import { DEFAULT_THRESHOLD } from '../../round/agenda.js';
import { checked, demand } from './options.js';
import { contentOf } from './requests.js';
import { entriesIn } from './settling.js';

/** What a model is to be asked next. */
export interface Prompt {
  readonly prompt: string;
  /** The answer must give this as its "question". */
  readonly id: string;
  readonly texts: readonly string[];
}

/** The ideas, with a model's reply to a prompt from `ask` added. A reply that cannot be taken is an InputError. */
export function answer(prompt: Prompt, reply: string | object, ideas?: IdeasFile | string): IdeasFile {
  demand('prompt', prompt, ['what ask returned', (value) => isRecord(value) && Array.isArray(value.texts)]);
  const before = withFile(
    samenessOf(DEFAULT_THRESHOLD),
    entriesIn(checked(ideas === undefined ? {} : { ideas })) ?? [],
  );
  const { entries } = withAnswer(before, prompt, { name: 'reply', ...contentOf(reply) });
  return { ideas: entries.map(({ name, texts }) => ({ name, texts: [...texts] })) };
}
