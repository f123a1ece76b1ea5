// The last step of reading: which of a text's pieces is the document. The rules are in `select`.
import { isDeepStrictEqual } from 'node:util';
import { finding, type Finding, type Place } from '../messages/diagnostics.js';
import { classify, type Classified } from './classify.js';
import { envelopeOf } from './extract/envelopes.js';
import { extract, startOf } from './extract/extract.js';
import { itemsOf, type Piece } from './extract/piece.js';
import { Field, type PlacedFinding } from './field.js';
import type { Kind } from './kinds.js';
import { failed, type Excerpt, type Failure } from './syntax/parsed.js';

export interface Document {
  /** One map, or the items of a bare list, of JSON Lines, or of a YAML stream. */
  readonly parts: readonly Field[];
  /** Front matter, or a YAML document before it, that stands apart from the document. */
  readonly header?: Field | undefined;
  readonly findings: readonly PlacedFinding[];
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
  if (start === '') return failed(finding('empty_file', kind.name));
  for (const pieces of extract(excerpt, kind.search, markdown)) {
    const found = select(pieces, { excerpt, kind, envelopes });
    if (found) return found;
  }
  return failed(finding('no_document', kind.name, kind.needs, start.split('\n')[0]!), excerpt.placeAt(0));
}

function select(pieces: readonly Piece[], context: Context): Found | null {
  const { kind } = context;
  const all = pieces.map((piece) => ({ ...classify(piece, kind), piece }));
  const front = pieces[0]?.wrapping === 'front matter' ? all[0] : undefined;

  // 1. What follows a report in front matter is its commentary.
  const isFrontEnough = front?.is === 'whole' || (front?.is === 'other' && answerIn(front.items, context));
  const read = kind.repeats && isFrontEnough ? [front] : all;

  // 2. A broken piece may have been the document, so no other is taken in its place.
  const broken = read.find((one) => one.is === 'failure');
  if (broken) return { failure: broken.failure };

  // 3. A whole document wins, bare or in an envelope. Other front matter is its header.
  const header = front?.is === 'other' ? front.items[0] : undefined;
  const parts = read.flatMap((one) => (one.is === 'part' ? one.part : []));
  const answers = read.flatMap((one): Found | [] => {
    if (one.is === 'echo') return failed(finding('echoed_plan'), one.place);
    const found =
      one.is === 'whole' ? wholeOf(one, kind) : one.is === 'other' && answerIn(one.items, context);
    return found && 'parts' in found ? noted(found, kind, one.piece) : found || [];
  });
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

/** The document in an envelope, why it has none, or null where the items are no envelope. */
function answerIn(items: readonly Field[], { excerpt, kind, envelopes }: Context): Found | null {
  // Plain text is an envelope only where it is JSON that was encoded twice.
  const events = items.filter((item) => item.isMap || /^\s*"/.test(excerpt.text));
  const envelope = envelopes < MAX_ENVELOPES ? envelopeOf(events, kind.name) : null;
  // A report may have an "error" or a "result" of its own, and is still a report.
  const isLikely = items.some((item) => kind.shapeOf(item) === 'likely');
  if (!envelope || (isLikely && (!envelope.marked || 'error' in envelope))) return null;
  if ('error' in envelope) return failed(finding('agent_failed', envelope.error), items.at(-1)!.place());

  const { answer } = envelope;
  const place = answer.place() ?? excerpt.placeAt(0);
  const inner =
    typeof answer.value === 'string'
      ? documentIn(
          { ...excerpt, text: answer.value.replace(/\r\n?/g, '\n'), placeAt: () => place },
          kind,
          true,
          envelopes + 1,
        )
      : select([{ parsed: { fields: [answer] }, wrapping: 'none', meantAsData: 'likely' }], {
          excerpt,
          kind,
          envelopes: envelopes + 1,
        });
  if (!inner || 'parts' in inner)
    return inner && withNote(inner, finding('unwrapped', kind.name, 'an envelope'), place);
  return isLikely || (!envelope.marked && items[0]!.children().length > 1) ? null : inner;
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
    return failed(finding('two_documents', kind.name, lines), places[1]);
  }
  const lost = strays.map((stray) => ({ finding: finding('stray_candidate'), place: stray.place() }));
  return { ...first, header: header ?? first.header, findings: [...first.findings, ...lost] };
}

const WRAPPERS = {
  'front matter': 'front matter',
  fence: 'a code fence',
  prose: 'other text',
  bare: 'other text',
};

function noted(found: Document, kind: Kind, { wrapping, parsed }: Piece): Document {
  if (wrapping === 'none' || !('fields' in parsed)) return found;
  return withNote(
    found,
    finding('unwrapped', kind.name, WRAPPERS[wrapping]),
    itemsOf(parsed.fields)[0]!.place(),
  );
}

export function withNote(document: Document, found: Finding, place: Place | null): Document {
  return { ...document, findings: [{ finding: found, place }, ...document.findings] };
}
