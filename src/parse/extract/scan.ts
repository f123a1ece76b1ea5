// Finds the pieces of JSON and YAML in a text that is not all document, in one pass from left to right.
import { MAX_PIECES } from '../../base/limits.js';
import { aboutSyntax } from '../messages.js';
import { mendedYaml } from '../syntax/mend-yaml.js';
import { parseWhole } from '../syntax/parse.js';
import { failed, isPastLimit, matchAt, slice, type Excerpt, type Parsed } from '../syntax/parsed.js';
import { endOfFrontMatter, endOfYaml, fenceCloser, jsonAt, YAML_KEY } from './extents.js';
import type { Piece, Search, Wrapping } from './piece.js';

const THOUGHT = '(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)';
const THOUGHT_END = `</${THOUGHT}>|\\[/think\\]|<\\|channel\\|>final<\\|message\\|>|^\\.\\.\\.done thinking\\.`;
const TOKEN = [
  `(?<thought><${THOUGHT}(?: [^<>\\n]{0,80})?>|\\[think\\])`,
  `(?<answer>${THOUGHT_END})`,
  '(?<![`~\\\\])(?<fence>`{3,}|~{3,})[ \\t]{0,8}(?:\\{?\\.?(?<language>[\\w+-]{1,20})\\}?)?[^`{[\\n]{0,80}\\n',
  `(?<yaml>(?:^|(?<=\\n\\n) {2,8})${YAML_KEY})`,
  '(?<orphan>^ {1,40}(?:- )?\\{?(?:id|quality|labels|review|passed):)',
  '(?<!\\\\)(?<json>(?:\\[\\s{0,80})?\\{\\s{0,200}(?:["\'“”„‘’]|//|/\\*|\\w{1,80}:))',
].join('|');

export function scan(excerpt: Excerpt, search: Search, markdown: boolean, inFence = false): Piece[] {
  const { text } = excerpt;
  const tokens = new RegExp(TOKEN, 'gimu');
  const closeOf = fenceCloser(text);
  let pieces: Piece[] = [];
  let [afterYaml, notYamlUntil] = [false, 0];
  const add = (parsed: Parsed, wrapping: Wrapping, start: number, more: Partial<Piece> = {}): void => {
    pieces.push({ parsed, wrapping, meantAsData: 'likely', leadIn: leadInAt(text, start), ...more });
  };

  // Each of these takes the piece that starts at a token, and gives the offset at which the scan goes on.
  function takeYaml(start: number, token: string): number {
    const indent = token.search(/\S/);
    if (start < notYamlUntil && (indent === 0 || !search.inQuotedMatter || afterYaml))
      return start + token.length;
    const end = endOfYaml(text, start, indent);
    notYamlUntil = Math.max(notYamlUntil, end);
    const run = slice(excerpt, start, end);
    if (!search.yamlKey.test(run.text.replaceAll(`\n${' '.repeat(indent)}`, '\n').trimStart()))
      return indent > 0 ? end : start + token.length;
    const isAll = end >= text.length - 1 && !/^[^#\n]/m.test(text.slice(0, start));
    // A line of prose, such as "Status: going well", begins with a capital.
    const beginsAsYaml = /^ *[a-z-]/.test(token);
    add(mendedYaml(run), isAll ? 'none' : 'bare', start, {
      meantAsData: !markdown || (isAll && beginsAsYaml) ? 'likely' : 'maybe',
      resumesAt: afterYaml && beginsAsYaml ? excerpt.placeAt(start) : undefined,
    });
    afterYaml = true;
    return end;
  }

  function takeJson(start: number): number {
    const { parsed, end } = jsonAt(excerpt, start);
    // The value of an indented YAML key belongs to something larger.
    const isNested = /\n +(- )?[\w-]+: $/.test(text.slice(Math.max(0, start - 100), start));
    const matters =
      'fields' in parsed ? !isNested : isPastLimit(parsed) || search.mention.test(text.slice(start, end));
    add(matters ? parsed : { fields: [] }, 'prose', start);
    return end;
  }

  const front = endOfFrontMatter(text);
  if (front && search.mention.test(text.slice(0, front.from)))
    add(mendedYaml(slice(excerpt, 0, front.from)), 'front matter', 0);

  let at = front?.to ?? 0;
  for (let token = matchAt(tokens, text, at); token; token = matchAt(tokens, text, at)) {
    const { thought, answer, fence, language = '', yaml, orphan } = token.groups!;
    const start = token.index;
    at = start + token[0].length;
    if (pieces.length >= MAX_PIECES) {
      pieces = [];
      add(failed(aboutSyntax.too_many_pieces(MAX_PIECES), excerpt.placeAt(start)), 'none', start);
      break;
    }
    if (thought) {
      const end = matchAt(new RegExp(THOUGHT_END, 'gim'), text, at);
      at = end ? end.index + end[0].length : text.length;
    } else if (answer) {
      // Some servers drop the opening tag, so all that came before was reasoning.
      [pieces, afterYaml] = [[], false];
    } else if (fence) {
      const close = closeOf(fence, start, at);
      for (const { parsed, resumesAt } of fenced(slice(excerpt, at, close.from), language, search, inFence))
        add(parsed, 'fence', start, { resumesAt });
      at = close.to;
    } else if (yaml) at = takeYaml(start, yaml);
    else if (!orphan) at = Math.max(at, takeJson(start));
    else if (afterYaml) add({ fields: [] }, 'prose', start, { resumesAt: excerpt.placeAt(start) });
  }
  return pieces;
}

/** Briefs quote the user's task and commands in a fence of this language, and those are never an agent's answer. */
export const VERBATIM_FENCE = 'verbatim';

/** A fence's content is one piece, or else a text that may hold some. */
function fenced(
  inside: Excerpt,
  language: string,
  search: Search,
  nested: boolean,
): Pick<Piece, 'parsed' | 'resumesAt'>[] {
  if (language === VERBATIM_FENCE || !search.mention.test(inside.text)) return [];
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
  if (isSettled && !(isCode && /^\s*[\w ]+=/.test(inside.text))) return [{ parsed }];
  if (nested || (isCode && !search.inQuotedMatter)) return [];
  const found = scan(inside, search, false, true).filter(
    (piece) => !isCode || ('fields' in piece.parsed && !piece.resumesAt),
  );
  return found.length === 0 && /^(json|y)/i.test(language) ? [{ parsed }] : found;
}

function leadInAt(text: string, start: number): string[] {
  const before = text
    .slice(Math.max(0, start - 1000), start)
    .trimEnd()
    .split('\n');
  return [before.findLast((line) => /^#{2,} /.test(line)) ?? '', before.at(-1)!];
}
