// Finds the pieces of JSON and YAML in a text that is not all document, in one pass from left to right.
import { finding } from '../../messages/diagnostics.js';
import type { Kind } from '../kinds.js';
import { looseJson } from './loose-json.js';
import { mendedYaml } from './mend-yaml.js';
import { parseWhole } from './parse.js';
import { failed, isPastLimit, lineEnd, matchAt, slice, type Excerpt, type Parsed } from './parsed.js';

export interface Piece {
  readonly parsed: Parsed;
  /** null where it is all of the text. */
  readonly within: 'front matter' | 'a code fence' | 'other text' | null;
  /** YAML with nothing to mark it off, which prose can pass for. */
  readonly bare?: boolean;
  /** The heading that it stands under, and the line that introduces it. */
  readonly leadIn: readonly string[];
}

const THOUGHT = '(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)';
const THOUGHT_END = `</${THOUGHT}>|\\[/think\\]|<\\|channel\\|>final<\\|message\\|>|^\\.\\.\\.done thinking\\.`;
const YAML_START = '^(?:-[ \\u00a0]+\\{?)?["\']?[\\p{L}$_][\\p{L}\\p{N}_-]{0,80}["\']?:(?=\\s|$)';
const TOKEN = [
  `(?<thought><${THOUGHT}(?: [^<>\\n]{0,80})?>|\\[think\\])`,
  `(?<answer>${THOUGHT_END})`,
  '(?<![`~\\\\])(?<fence>`{3,}|~{3,})[ \\t]{0,8}(?:\\{?\\.?(?<language>[\\w+-]{1,20})\\}?)?[^`{[\\n]{0,80}\\n',
  `(?<yaml>${YAML_START})`,
  '(?<orphan>^ {1,40}(?:- )?\\{?(?:id|quality|labels|review|passed):)',
  '(?<!\\\\)(?<json>(?:\\[\\s{0,80})?\\{\\s{0,200}(?:["\'“]|//|/\\*|\\w{1,80}:))',
].join('|');

/** No answer has this many pieces, and each costs a parse. */
const MAX_PIECES = 1000;

export function scan(excerpt: Excerpt, kind: Kind, nested = false): Piece[] {
  const { text } = excerpt;
  const tokens = new RegExp(TOKEN, 'gimu');
  let pieces: Piece[] = [];
  let [at, afterYaml, notYamlUntil] = [0, false, 0];
  const add = (parsed: Parsed, within: Piece['within'], start: number, bare = false): void => {
    const before = text
      .slice(Math.max(0, start - 1000), start)
      .trimEnd()
      .split('\n');
    const leadIn = [before.findLast((line) => /^#{2,} /.test(line)) ?? '', before.at(-1)!];
    pieces.push({ parsed, within, leadIn, bare });
  };
  const mentions = (from: number, to: number): boolean => kind.mention.test(text.slice(from, to));

  const front =
    matchAt(/\s*^---[ \t]*\n/my, text, 0) && matchAt(/\n(?:---|\.\.\.)[ \t]*$/gm, text, text.indexOf('---'));
  if (front) {
    if (mentions(0, front.index)) add(mendedYaml(slice(excerpt, 0, front.index)), 'front matter', 0);
    at = front.index + front[0].length;
  }

  for (let token = matchAt(tokens, text, at); token; token = matchAt(tokens, text, at)) {
    const { thought, answer, fence, language = '', yaml, orphan } = token.groups!;
    const start = token.index;
    at = start + token[0].length;
    if (pieces.length >= MAX_PIECES)
      return [
        {
          parsed: failed(finding('too_many_pieces', MAX_PIECES, kind.name), excerpt.placeAt(start)),
          within: 'other text',
          leadIn: [],
        },
      ];

    if (thought) {
      const end = matchAt(new RegExp(THOUGHT_END, 'gim'), text, at);
      at = end ? end.index + end[0].length : text.length;
    } else if (answer) {
      // Some servers drop the opening tag, so all that came before was reasoning.
      [pieces, afterYaml] = [[], false];
    } else if (fence) {
      const [end, next] = endOfFence(text, fence, start, at);
      const inside = slice(excerpt, at, end);
      const parsed = mentions(at, end) ? parseFenced(inside) : null;
      const isDocument =
        parsed && 'fields' in parsed && parsed.fields.some((field) => field.isMap || field.isList);
      if (parsed && (isDocument || ('failure' in parsed && (nested || isPastLimit(parsed)))))
        add(parsed, 'a code fence', start);
      else if (parsed && !nested && /^(json\w*|ya?ml|md|markdown|te?xt|)$/i.test(language)) {
        const found = scan(inside, kind, true);
        for (const piece of found) add(piece.parsed, 'a code fence', start);
        if (found.length === 0 && /^(json|y)/i.test(language)) add(parsed, 'a code fence', start);
      }
      at = next;
    } else if (yaml) {
      if (start < notYamlUntil) continue;
      const end = (notYamlUntil = endOfYaml(text, start));
      if (!kind.yamlKey.test(text.slice(start, end))) continue;
      const parsed = mendedYaml(slice(excerpt, start, end));
      const isRest =
        afterYaml && 'fields' in parsed && !parsed.fields.some(kind.isWhole) && /^[a-z-]/.test(yaml);
      const isAll = end >= text.length - 1 && !/^[^#\n]/m.test(text.slice(0, start));
      add(
        isRest ? failed(finding('interrupted_yaml'), excerpt.placeAt(start)) : parsed,
        isAll ? null : 'other text',
        start,
        true,
      );
      [at, afterYaml] = [end, true];
    } else if (orphan) {
      if (afterYaml) add(failed(finding('interrupted_yaml'), excerpt.placeAt(start)), 'other text', start);
    } else {
      const { parsed, end } = jsonAt(excerpt, start);
      // The value of an indented YAML key belongs to something larger.
      const isNested = /\n +(- )?[\w-]+: $/.test(text.slice(Math.max(0, start - 100), start));
      const matters = 'fields' in parsed ? !isNested : isPastLimit(parsed) || mentions(start, end);
      add(matters ? parsed : { fields: [] }, 'other text', start);
      at = Math.max(at, end);
    }
  }
  return pieces;
}

function parseFenced(inside: Excerpt): Parsed {
  const parsed = parseWhole(inside);
  return 'failure' in parsed && parsed.failure.finding.code === 'yaml_syntax'
    ? mendedYaml(inside, parsed)
    : parsed;
}

/** Where a fence's content ends, and where the text after the fence begins. An open fence runs to the end. */
function endOfFence(text: string, fence: string, opening: number, content: number): [number, number] {
  const indent = /\n( *)$/.exec(text.slice(Math.max(0, opening - 40), opening))?.[1]?.length ?? 0;
  const close = matchAt(
    new RegExp(`^[ \\t]{0,${indent + 1}}${fence[0]}{${fence.length},}[ \\t]*$`, 'gm'),
    text,
    content,
  );
  return close ? [close.index, close.index + close[0].length] : [text.length, text.length];
}

/** Bare YAML runs up to the first line that is flush left and is no key, item or comment. */
function endOfYaml(text: string, start: number): number {
  const continues = new RegExp(`[\\s#\\]}]|${YAML_START}`, 'muy');
  let end = lineEnd(text, start);
  while (end < text.length && matchAt(continues, text, end + 1)) end = lineEnd(text, end + 1);
  return end;
}

/** A broken span is skipped whole, so that nothing nested in it can pass for the document. */
function jsonAt(excerpt: Excerpt, start: number): { parsed: Parsed; end: number } {
  const { text } = excerpt;
  const span = looseJson(excerpt, start);
  if ('field' in span) {
    const closedEarly = matchAt(/\s{0,80},\s{0,80}"[^"\n]{0,80}":/y, text, span.end);
    if (!closedEarly) return { parsed: { fields: [span.field] }, end: span.end };
    return {
      parsed: failed(
        finding('json_syntax', 'nothing after the closing bracket', closedEarly[0].trim()),
        excerpt.placeAt(span.end),
      ),
      end: text.length,
    };
  }
  let [end, depth] = [start, 0];
  do {
    const character = text[end++]!;
    depth += '{['.includes(character) ? 1 : '}]'.includes(character) ? -1 : 0;
  } while (depth > 0 && end < text.length);
  return { parsed: span, end: Math.max(end, span.end) };
}
