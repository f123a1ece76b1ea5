// The one way in to repair. Outside this folder, nothing knows that a file was not clean.
//
//   decode   bytes to text, in whatever encoding            decode.ts
//   parse    the text as JSON, JSON Lines or YAML           parse.ts
//   unwrap   an answer from the envelope of an agent CLI    envelopes.ts
//   scan     for documents in fences, front matter, prose   scan.ts, mend-yaml.ts
//   select   the one that is meant, or none                 below
//
// A valid file leaves after the second step.
import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import { finding } from '../../messages/diagnostics.js';
import type { Field, Remark } from '../field.js';
import { isOurs, type Kind } from '../kinds.js';
import { decode } from './decode.js';
import { isMarkedEnvelope, opened } from './envelopes.js';
import { parseWhole } from './parse.js';
import { failed, isPastLimit, placesIn, rewritten, type Excerpt, type Failure } from './parsed.js';
import { scan, type Piece } from './scan.js';

export interface Document {
  /** One map, or the items of a bare list, of JSON Lines, or of a YAML stream. */
  readonly parts: readonly Field[];
  /** Front matter, or a YAML document before it, that stands apart from the document. */
  readonly header?: Field | undefined;
  readonly remarks: readonly Remark[];
}

export type Found = Document | Failure;

/** Envelopes within envelopes are followed this far. */
const MAX_LAYERS = 3;

export function findDocument(bytes: Buffer, kind: Kind, markdown: boolean): Found {
  const decoded = decode(bytes);
  if (!decoded) return failed(finding('binary_file'));
  const { text } = decoded;
  const found = inText({ text, placeAt: placesIn(text), maxDepth: kind.maxDepth }, kind, markdown, 0);
  return decoded.finding ? remarked(found, { finding: decoded.finding, place: null }) : found;
}

function inText(excerpt: Excerpt, kind: Kind, markdown: boolean, layers: number): Found {
  const start = excerpt.text.trimStart().slice(0, 100);
  if (start === '') return failed(finding('empty_file', kind.name));

  // Much prose is valid YAML too, so in Markdown a document has to show that it is one.
  const whole = markdown && !/^[{["]/.test(start) ? null : parseWhole(excerpt);
  if (whole && 'failure' in whole && isPastLimit(whole)) return whole;
  const fields = whole && 'fields' in whole ? whole.fields : [];
  const direct = inFields(fields, excerpt, kind, layers);
  if (direct) return direct;
  const isData =
    fields.length > 0 && fields.every((field) => (field.isMap || field.isList) && !hasProseKey(field));
  if (isData && fields.every(markdown ? kind.isLikely : kind.isPossible))
    return { parts: partsOf(fields), remarks: [] };

  const plain = excerpt.text.includes('\u001b[')
    ? rewritten(excerpt, stripVTControlCharacters(excerpt.text))
    : excerpt;
  const found =
    isData && /^[{[]/.test(start) ? null : select(scan(plain, kind), plain, kind, markdown, layers);
  if (found) return found;
  if (whole && 'failure' in whole && !markdown && /^([{[]|[\w"'$-]+:)/m.test(start)) return whole;
  return failed(finding('no_document', kind.name, kind.needs, start.split('\n')[0]!), excerpt.placeAt(0));
}

/** The document that some parsed values are, or wrap. */
function inFields(fields: readonly Field[], excerpt: Excerpt, kind: Kind, layers: number): Found | null {
  const parts = partsOf(fields);
  const wholes = parts.filter(kind.isWhole);
  if (parts.some(isOurs) || (wholes.length > 0 ? kind.repeats : parts.some(kind.isPart)))
    return { parts, remarks: [] };
  if (wholes.length === 0) return layers < MAX_LAYERS ? unwrapped(parts, excerpt, kind, layers + 1) : null;
  const header = parts.find((part) => part.isMap && !kind.isWhole(part) && !kind.isPart(part));
  return withHeader(
    sole(
      wholes.map((whole) => ({ parts: [whole], remarks: [] })),
      kind,
      parts,
    ),
    header,
  );
}

function unwrapped(parts: readonly Field[], excerpt: Excerpt, kind: Kind, layers: number): Found | null {
  const [first] = parts;
  const [isMarked, isLikely] = [parts.some(isMarkedEnvelope), parts.some(kind.isLikely)];
  if (!first || (isLikely && !isMarked)) return null;
  const wrapper = parts.length === 1 && first.children().length === 1 ? first.get(kind.name) : undefined;
  const content = wrapper
    ? { answer: wrapper }
    : opened(parts.filter((part) => part.isMap || /^\s*"/.test(excerpt.text)));
  if (!content) return null;
  // A report may have an "error" or a "result" of its own, and is still a report.
  if ('error' in content)
    return isLikely ? null : failed(finding('agent_failed', content.error), parts.at(-1)!.place());

  const { answer } = content;
  const place = answer.place() ?? excerpt.placeAt(0);
  const inner =
    typeof answer.value === 'string'
      ? inText(
          { ...excerpt, text: answer.value.replace(/\r\n?/g, '\n'), placeAt: () => place },
          kind,
          true,
          layers,
        )
      : (inFields([answer], excerpt, kind, layers) ??
        (kind.isLikely(answer) ? { parts: [answer], remarks: [] } : null));
  if (!inner || ('failure' in inner && (isLikely || (!isMarked && first.children().length > 1)))) return null;
  return remarked(inner, { finding: finding('unwrapped', kind.name, 'an envelope'), place });
}

function select(
  pieces: readonly Piece[],
  excerpt: Excerpt,
  kind: Kind,
  markdown: boolean,
  layers: number,
): Found | null {
  const wholes: Document[] = [];
  const likely: Document[] = [];
  let loose: Field[] = [];
  let header: Field | undefined;
  let excuse: Failure | null = null;

  for (const { parsed, within, leadIn, bare } of pieces) {
    if ('failure' in parsed) return parsed;
    const parts = partsOf(parsed.fields);
    const [first] = parts;
    if (!first || (within !== null && kind.isBlank(first))) continue;
    if (within !== 'front matter' && within !== null && kind.isEcho(first, leadIn)) {
      excuse ??= failed(finding('echoed_plan'), first.place());
      continue;
    }
    const remarks =
      within === null ? [] : [{ finding: finding('unwrapped', kind.name, within), place: first.place() }];
    const found = inFields(parsed.fields, excerpt, kind, layers);
    if (found && 'failure' in found) excuse ??= found;
    else if (found && parsed.fields.length === 1 && !first.parent && kind.isPart(first))
      loose = loose.concat(parts);
    else if (found) wholes.push({ ...found, remarks: [...remarks, ...found.remarks] });
    else if (parts.every(kind.isLikely) && !(markdown && bare && !first.has('agent')))
      likely.push({ parts, remarks });

    if (within !== 'front matter') continue;
    // What follows a report in front matter is its commentary.
    if (found && kind.repeats) break;
    if (!found) header = first;
  }

  if (wholes.length > 0) return withHeader(sole(wholes, kind, loose), header);
  if (loose.length > 0) return { parts: loose, header, remarks: [] };
  return excuse ?? (likely.length > 0 ? sole(likely, kind, []) : null);
}

/** The same document twice is one document. Two that differ are none. */
function sole(documents: readonly Document[], kind: Kind, beside: readonly Field[]): Found {
  const valuesOf = ({ parts }: Document): unknown[] => parts.map((part) => part.value);
  const first = documents[0]!;
  const other = documents.find(
    (document) => document !== first && !isDeepStrictEqual(valuesOf(document), valuesOf(first)),
  );
  if (other) {
    const places = [first, other].map(({ parts }) => parts[0]!.place());
    return failed(
      finding(
        'two_documents',
        kind.name,
        places.map((place) => place?.line ?? 1),
      ),
      places[1],
    );
  }
  const strays = beside
    .filter(kind.isPart)
    .map((stray) => ({ finding: finding('stray_candidate'), place: stray.place() }));
  return strays.length === 0 ? first : { ...first, remarks: [...first.remarks, ...strays] };
}

function partsOf(fields: readonly Field[]): Field[] {
  return fields.flatMap((field) => (field.isList ? field.children() : [field]));
}

/** `Here is my pool: {…}` is valid YAML, and is prose all the same. */
function hasProseKey(field: Field): boolean {
  return field.isMap && Object.keys(field.value as object).some((key) => /[\s<`]/.test(key));
}

function withHeader(found: Found, header: Field | undefined): Found {
  return 'failure' in found || !header ? found : { ...found, header };
}

function remarked(found: Found, remark: Remark): Found {
  return 'failure' in found ? found : { ...found, remarks: [remark, ...found.remarks] };
}
