// The last step of reading: which of a text's pieces is the document. The rules are in `select`.
import { isDeepStrictEqual } from 'node:util';
import type { Finding, Place } from '../base/diagnostics.js';
import { MAX_INPUT_BYTES, MAX_PIECES, mebibytes } from '../base/limits.js';
import { hasMoreLines } from '../base/lines.js';
import { aboutFiles } from '../base/messages.js';
import { classify, type Classified } from './classify.js';
import type { Ended } from './extract/envelopes.js';
import { extract, startOf, withRun } from './extract/extract.js';
import { itemsOf, type Piece } from './extract/piece.js';
import { wrapperOf } from './extract/wrappers.js';
import type { Field, PlacedFinding } from './field.js';
import type { Kind } from './kind.js';
import { aboutSyntax, WRAPPERS } from './messages.js';
import { failed, type Excerpt, type Failure } from './syntax/parsed.js';

export interface Document {
  /** One map, or the items of a bare list, of JSON Lines, or of a YAML stream. */
  readonly parts: readonly Field[];
  /** Front matter, or a YAML document before it, that stands apart from the document. */
  readonly header?: Field | undefined;
  readonly findings: readonly PlacedFinding[];
  /** Its envelope says that it was cut off, which YAML does not show. */
  readonly cutOff?: boolean;
}

export type Found = Document | Failure;

/** What is being read, and how many envelopes have been opened to reach it. */
interface Context {
  readonly excerpt: Excerpt;
  readonly kind: Kind;
  readonly envelopes: number;
}

const MAX_ENVELOPES = 3;

export function documentIn(excerpt: Excerpt, kind: Kind, markdown: boolean, envelopes = 0): Found {
  const start = startOf(excerpt);
  if (start === '') return failed(aboutSyntax.empty_file(kind.name));
  for (const pieces of extract(excerpt, kind.search, markdown)) {
    const found = select(pieces, { excerpt, kind, envelopes });
    if (found) return found;
  }
  return failed(aboutSyntax.no_document(kind.name, kind.needs, start.split('\n')[0]!), excerpt.placeAt(0));
}

function select(pieces: readonly Piece[], context: Context): Found | null {
  const { kind } = context;
  const all = pieces.map((piece) => ({ ...classify(piece, kind), piece }));
  const front = pieces[0]?.wrapping === 'front matter' ? all[0] : undefined;

  // 1. What follows a report in front matter is its commentary.
  const isFrontEnough =
    front?.is === 'whole' || (front?.is === 'other' && answerIn(front.piece, front.items, context));
  const read = kind.repeats && isFrontEnough ? [front] : all;

  // 2. A broken piece may have been the document, so no other is taken in its place.
  const broken = read.find((one) => one.is === 'failure');
  if (broken) return { failure: broken.failure };

  // 3. A whole document wins, bare or in an envelope. Other front matter is its header.
  const header = front?.is === 'other' ? front.items[0] : undefined;
  const parts = read.filter((one) => one.is === 'part').map(({ part }) => part);
  const answers = read
    .map((one): Found | null => {
      if (one.is === 'echo') return failed(aboutSyntax.echoed_plan(), one.place);
      const found =
        one.is === 'whole'
          ? wholeOf(one, kind)
          : one.is === 'other' && answerIn(one.piece, one.items, context);
      return found && 'parts' in found ? noted(found, kind, one.piece) : found || null;
    })
    .filter((answer) => answer !== null);
  const documents = answers.filter((answer) => 'parts' in answer);
  if (documents.length > 0) return sole(documents, kind, header, parts);

  // 4. Candidates that stand by themselves are a pool.
  if (parts.length > 0) return { parts, header, findings: [] };

  // 5. An echo of the plan, or an envelope with no answer, says why there is no document.
  if (answers[0]) return answers[0];

  // 6. Failing all of these, a piece that may do is taken.
  const rest = read.flatMap((one) =>
    one.is === 'other' && one.mayDo ? noted({ parts: one.items, findings: [] }, kind, one.piece) : [],
  );
  return rest.length > 0 ? sole(rest, kind) : null;
}

function wholeOf({ documents, header, strays }: Extract<Classified, { is: 'whole' }>, kind: Kind): Found {
  return sole(
    documents.map((parts) => ({ parts, findings: [] })),
    kind,
    header,
    strays,
  );
}

/** The document in an envelope, why it has none, or null where the piece is no envelope. */
function answerIn({ run }: Piece, items: readonly Field[], context: Context): Found | null {
  if (context.envelopes >= MAX_ENVELOPES) return null;
  return run ? answerOfRun(run, context) : answerOfWrapper(items, context);
}

/** Only a run that finished gives a whole answer. Data wins over words, and a later tool call over an earlier one. */
export function answerOfRun({ text, data, end, why, last }: Ended, context: Context): Found {
  const place = last.origin.placeAt(0);
  if (end === 'failed') return failed(aboutSyntax.agent_failed(why), place);
  if (end === null) return failed(aboutSyntax.run_unfinished(why), place);
  const answers = [...data.values()]
    .reverse()
    .concat(text === '' && data.size > 0 ? [] : text)
    .slice(0, MAX_PIECES);
  const found = answers.flatMap((answer) => opened(answer, place, context) ?? []);
  const document = found.find((one) => 'parts' in one);
  if (end === 'cut off') {
    const cut = aboutSyntax.run_cut_off(why);
    return document ? { ...withNote(document, cut, place), cutOff: true } : failed(cut, place);
  }
  return (
    document ?? found[0] ?? failed(aboutSyntax.no_document(context.kind.name, context.kind.needs, ''), place)
  );
}

function answerOfWrapper(items: readonly Field[], context: Context): Found | null {
  const { excerpt, kind } = context;
  // Plain text is a wrapper only where it is JSON that was encoded twice.
  const wrapper = wrapperOf(
    items.filter((item) => item.isMap || /^\s*"/.test(excerpt.text)),
    kind.name,
  );
  // A report may have an "error" or a "result" of its own, and is still a report.
  const isLikely = items.some((item) => kind.shapeOf(item) === 'likely');
  if (!wrapper || (isLikely && (!wrapper.marked || 'error' in wrapper))) return null;
  if ('error' in wrapper) return failed(aboutSyntax.agent_failed(wrapper.error), items.at(-1)!.place());

  const { answer } = wrapper;
  const inner = opened(typeof answer.value === 'string' ? answer.value : answer, answer.place(), context);
  const isOwnField = isLikely || (!wrapper.marked && items[0]!.children().length > 1);
  return inner && 'failure' in inner && isOwnField ? null : inner;
}

function opened(
  answer: Field | string,
  at: Place | null,
  { excerpt, kind, envelopes }: Context,
): Found | null {
  const place = at ?? excerpt.placeAt(0);
  if (typeof answer === 'string' && answer.length > MAX_INPUT_BYTES)
    return failed(aboutFiles.too_large(mebibytes(MAX_INPUT_BYTES)), place);
  if (typeof answer === 'string' && hasMoreLines(answer, excerpt.limits.lines))
    return failed(aboutSyntax.too_many_lines(excerpt.limits.lines), place);
  const inner =
    typeof answer === 'string'
      ? documentIn(
          { ...excerpt, text: answer.replace(/\r\n?/g, '\n'), placeAt: () => place },
          kind,
          true,
          envelopes + 1,
        )
      : select([withRun({ parsed: { fields: [answer] }, wrapping: 'none', meantAsData: 'likely' })], {
          excerpt,
          kind,
          envelopes: envelopes + 1,
        });
  return inner && 'parts' in inner
    ? withNote(inner, aboutSyntax.unwrapped(kind.name, 'an envelope'), place)
    : inner;
}

/** The same document twice is one document. Two that differ are none. */
function sole(
  documents: readonly Document[],
  kind: Kind,
  header?: Field,
  strays: readonly Field[] = [],
): Found {
  const valuesOf = ({ parts }: Document): unknown[] => parts.map((part) => part.value);
  const first = documents[0]!;
  const other = documents
    .slice(1)
    .find((document) => !isDeepStrictEqual(valuesOf(document), valuesOf(first)));
  if (other) {
    const places = [first, other].map(({ parts }) => parts[0]!.place());
    const lines = places.map((place) => place?.line ?? 1);
    return failed(aboutSyntax.two_documents(kind.name, lines), places[1]);
  }
  const lost = strays.map((stray) => ({ finding: aboutSyntax.stray_candidate(), place: stray.place() }));
  return { ...first, header: header ?? first.header, findings: [...first.findings, ...lost] };
}

function noted(found: Document, kind: Kind, { wrapping, parsed }: Piece): Document {
  if (wrapping === 'none' || !('fields' in parsed)) return found;
  return withNote(
    found,
    aboutSyntax.unwrapped(kind.name, WRAPPERS[wrapping]),
    itemsOf(parsed.fields)[0]!.place(),
  );
}

export function withNote(document: Document, found: Finding, place: Place | null): Document {
  return { ...document, findings: [{ finding: found, place }, ...document.findings] };
}
