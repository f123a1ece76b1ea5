// Finds the pieces of JSON and YAML in a text that is not all document, in one pass from left to right.
import { finding } from '../../messages/diagnostics.js';
import type { Kind } from '../kinds.js';
import { MAX_PIECES } from '../limits.js';
import { endOfFrontMatter, endOfYaml, fenceCloser, jsonAt, YAML_KEY } from './extents.js';
import { mendedYaml } from './mend-yaml.js';
import { parseWhole } from './parse.js';
import { failed, isPastLimit, matchAt, slice, type Excerpt, type Parsed } from './parsed.js';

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
const TOKEN = [
  `(?<thought><${THOUGHT}(?: [^<>\\n]{0,80})?>|\\[think\\])`,
  `(?<answer>${THOUGHT_END})`,
  '(?<![`~\\\\])(?<fence>`{3,}|~{3,})[ \\t]{0,8}(?:\\{?\\.?(?<language>[\\w+-]{1,20})\\}?)?[^`{[\\n]{0,80}\\n',
  `(?<yaml>(?:^|(?<=\\n\\n) {2,8})${YAML_KEY})`,
  '(?<orphan>^ {1,40}(?:- )?\\{?(?:id|quality|labels|review|passed):)',
  '(?<!\\\\)(?<json>(?:\\[\\s{0,80})?\\{\\s{0,200}(?:["\'“]|//|/\\*|\\w{1,80}:))',
].join('|');

export function scan(excerpt: Excerpt, kind: Kind, nested = false): Piece[] {
  const { text } = excerpt;
  const tokens = new RegExp(TOKEN, 'gimu');
  const closeOf = fenceCloser(text);
  let pieces: Piece[] = [];
  let [afterYaml, notYamlUntil] = [false, 0];
  const add = (parsed: Parsed, within: Piece['within'], start: number, bare = false): void => {
    pieces.push({ parsed, within, leadIn: leadInAt(text, start), bare });
  };
  const interrupted = (start: number): Parsed => failed(finding('interrupted_yaml'), excerpt.placeAt(start));

  /** Each of these takes the piece that starts at a token, and gives the offset at which the scan goes on. */
  function takeYaml(start: number, token: string): number {
    const indent = token.search(/\S/);
    // An indented block under a key may be an echo of the plan, so a report is never taken from one.
    if (start < notYamlUntil && (indent === 0 || kind.repeats || afterYaml)) return start + token.length;
    const end = endOfYaml(text, start, indent);
    notYamlUntil = Math.max(notYamlUntil, end);
    const run = slice(excerpt, start, end);
    if (!kind.yamlKey.test(run.text.replaceAll(`\n${' '.repeat(indent)}`, '\n').trimStart()))
      return indent > 0 ? end : start + token.length;
    const parsed = mendedYaml(run);
    const isRest =
      afterYaml && 'fields' in parsed && !parsed.fields.some(kind.isWhole) && /^ *[a-z-]/.test(token);
    const isAll = end >= text.length - 1 && !/^[^#\n]/m.test(text.slice(0, start));
    add(isRest ? interrupted(start) : parsed, isAll ? null : 'other text', start, true);
    afterYaml = true;
    return end;
  }

  function takeJson(start: number): number {
    const { parsed, end } = jsonAt(excerpt, start);
    // The value of an indented YAML key belongs to something larger.
    const isNested = /\n +(- )?[\w-]+: $/.test(text.slice(Math.max(0, start - 100), start));
    const matters =
      'fields' in parsed ? !isNested : isPastLimit(parsed) || kind.mention.test(text.slice(start, end));
    add(matters ? parsed : { fields: [] }, 'other text', start);
    return end;
  }

  const front = endOfFrontMatter(text);
  if (front && kind.mention.test(text.slice(0, front.from)))
    add(mendedYaml(slice(excerpt, 0, front.from)), 'front matter', 0);

  let at = front?.to ?? 0;
  for (let token = matchAt(tokens, text, at); token; token = matchAt(tokens, text, at)) {
    const { thought, answer, fence, language = '', yaml, orphan } = token.groups!;
    const start = token.index;
    at = start + token[0].length;
    if (pieces.length >= MAX_PIECES) {
      return [
        {
          parsed: failed(finding('too_many_pieces', MAX_PIECES, kind.name), excerpt.placeAt(start)),
          within: null,
          leadIn: [],
        },
      ];
    }
    if (thought) {
      const end = matchAt(new RegExp(THOUGHT_END, 'gim'), text, at);
      at = end ? end.index + end[0].length : text.length;
    } else if (answer) {
      // Some servers drop the opening tag, so all that came before was reasoning.
      [pieces, afterYaml] = [[], false];
    } else if (fence) {
      const close = closeOf(fence, start, at);
      for (const parsed of inFence(slice(excerpt, at, close.from), language, kind, nested))
        add(parsed, 'a code fence', start);
      at = close.to;
    } else if (yaml) at = takeYaml(start, yaml);
    else if (!orphan) at = Math.max(at, takeJson(start));
    else if (afterYaml) add(interrupted(start), 'other text', start);
  }
  return pieces;
}

/** A fence's content is one document, or else a text that may hold some. */
function inFence(inside: Excerpt, language: string, kind: Kind, nested: boolean): Parsed[] {
  if (!kind.mention.test(inside.text)) return [];
  const whole = parseWhole(inside);
  const isCode = !/^(json\w*|ya?ml|md|markdown|te?xt|)$/i.test(language);
  const parsed =
    'failure' in whole && whole.failure.finding.code === 'yaml_syntax' && !isCode
      ? mendedYaml(inside, whole)
      : whole;
  const isSettled =
    'fields' in parsed
      ? parsed.fields.some((field) => field.isMap || field.isList)
      : nested || isPastLimit(parsed);
  if (isSettled && !(isCode && /^\s*[\w ]+=/.test(inside.text))) return [parsed];
  // Code that an agent quotes in its report may mention labels, and is not the report.
  if (nested || (isCode && kind.repeats)) return [];
  const found = scan(inside, kind, true)
    .map((piece) => piece.parsed)
    .filter((piece) => !isCode || 'fields' in piece);
  return found.length === 0 && /^(json|y)/i.test(language) ? [parsed] : found;
}

function leadInAt(text: string, start: number): string[] {
  const before = text
    .slice(Math.max(0, start - 1000), start)
    .trimEnd()
    .split('\n');
  return [before.findLast((line) => /^#{2,} /.test(line)) ?? '', before.at(-1)!];
}
