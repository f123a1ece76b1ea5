// The ideas file. It is rewritten as answers come in, so any doubt about it is an error.
import schema from '../../../schemas/ideas.schema.json' with { type: 'json' };
import { decode } from '../../base/decode.js';
import { InputError, refuse } from '../../base/diagnostics.js';
import { OWN_LIMITS } from '../../base/limits.js';
import type { IdeasFile } from '../../formats.js';
import { validate } from '../../generated/validate-ideas.js';
import { conform, type Conformed } from '../../parse/conform.js';
import { searchFor } from '../../parse/extract/piece.js';
import type { Field } from '../../parse/field.js';
import type { Kind } from '../../parse/kind.js';
import { aboutSyntax } from '../../parse/messages.js';
import { diagnosticsOf, open, type Source } from '../../parse/source.js';
import { aboutIdeas } from '../messages.js';
import { keysOf, type SettledIdea } from '../work.js';

const IDEAS_DOCUMENT: Kind = {
  name: 'ideas file',
  needs: 'a list of "ideas"',
  limits: OWN_LIMITS,
  repeats: false,
  isWhole: true,
  search: searchFor(['ideas'], true),
  shapeOf: (field) => (field.has('ideas') ? 'document' : field.isMap ? 'possible' : 'other'),
};

export interface LoadedIdeas {
  readonly entries: readonly SettledIdea[];
  /** The whole file, with plain line ends. */
  readonly text: string;
  readonly hasCrlf: boolean;
}

export function readIdeas(source: Source): LoadedIdeas {
  const decoded = 'bytes' in source ? decode(source.bytes) : null;
  if (decoded?.finding) refuse(decoded.finding, source.name);
  const text = decoded?.text ?? null;
  const hasCrlf = 'bytes' in source && source.bytes.includes('\r');
  if (text !== null && !/^\s*[^#\s]/m.test(text)) return { entries: [], text, hasCrlf };

  const found = open(source, IDEAS_DOCUMENT);
  const [root] = 'parts' in found ? found.parts : [];
  if ('parts' in found && found.parts.length !== 1)
    refuse(aboutSyntax.no_document(IDEAS_DOCUMENT.name, IDEAS_DOCUMENT.needs, '['), source.name);
  const conformed =
    root && !root.origin.cut && !root.isFaulty() ? conform<IdeasFile>(root, schema, validate) : null;
  const entries = conformed && entriesIn(conformed);
  const faults = diagnosticsOf(source.name, found).filter(({ severity }) => severity !== 'note');
  if (!entries || faults.length > 0)
    throw new InputError(faults.map((fault) => ({ ...fault, severity: 'error' })));
  return { entries, text: text ?? '', hasCrlf };
}

function entriesIn({ file, at }: Conformed<IdeasFile>): SettledIdea[] {
  const firstAt = new Map<string, { entry: number; field: Field }>();
  function claim(written: string, keys: readonly string[], entry: number, field: Field): void {
    const first = keys.map((key) => firstAt.get(key)).find(Boolean) ?? { entry, field };
    if (first.entry !== entry)
      field.report(aboutIdeas.listed_twice(written, first.entry + 1, first.field.place()?.line ?? null));
    else for (const key of keys) firstAt.set(key, first);
  }
  return (file.ideas ?? []).map(({ name, texts, patches, questions, also }, entry) => {
    also?.forEach(({ digest, text }, position) => {
      if (!digest && !text)
        at('ideas', entry, 'also', position).report(
          aboutSyntax.missing_key('digest', 'An extra names a patch, or has the text of a report.'),
        );
    });
    if ([texts, patches, questions, also].every((listed) => listed === undefined))
      at('ideas', entry).report(aboutSyntax.missing_key('texts', 'An entry lists texts, patches or both.'));
    texts?.forEach((text, position) =>
      claim(text, keysOf(text).filter(Boolean), entry, at('ideas', entry, 'texts', position)),
    );
    patches?.forEach(({ digest }, position) =>
      claim(digest, [`\0${digest}`], entry, at('ideas', entry, 'patches', position)),
    );
    return {
      name: name?.trim() || null,
      texts: texts ?? [],
      patches: patches ?? [],
      questions: questions ?? [],
      also: also ?? [],
    };
  });
}
