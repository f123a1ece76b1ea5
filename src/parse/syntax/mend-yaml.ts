// Rewrites of YAML that does not parse. Each keeps the line numbers.
import { MAX_BROKEN_ITEMS } from '../../base/limits.js';
import { addFinding, type PlacedFinding } from '../field.js';
import { aboutSyntax } from '../messages.js';
import { unescaped } from './escapes.js';
import { failed, isPastLimit, placesIn, rewritten, type Excerpt, type Parsed } from './parsed.js';
import { BROKEN_TAG, checkYaml, parseYaml } from './yaml.js';

/** Changes lines in place, and says what it did. `first` is the number of lines[0] in the file. */
type Mend = (lines: string[], first: number, excerpt: Excerpt) => PlacedFinding[];

const MENDS: readonly Mend[] = [plainSpaces, quoteFreeText, dropBrokenItems];

/** The keys that hold structure, whose value is never free text. */
const STRUCTURE =
  /^(candidates|labels|review|axes|agents|targets|match|caps|aliases|paths|categories|gates|planned|scale|require|unbuilt|built|ignore|avoid)$/i;

export function mendedYaml(excerpt: Excerpt, asWritten: Parsed = parseYaml(excerpt)): Parsed {
  let parsed = asWritten;
  if ('fields' in parsed || isPastLimit(parsed)) return parsed;
  // Mending takes memory for each backslash, and the parser may have stopped before it had counted them.
  const { tokens } = excerpt.limits;
  if (excerpt.text.split('\\', tokens + 1).length > tokens)
    return failed(aboutSyntax.too_many_tokens(tokens), excerpt.placeAt(0));
  const lines = excerpt.text.split('\n');
  let findings: PlacedFinding[] = [];
  for (const mend of MENDS) {
    if ('fields' in parsed || isPastLimit(parsed)) break;
    const made = mend(lines, excerpt.placeAt(0).line, excerpt);
    findings = findings.concat(made);
    if (made.length > 0) parsed = parseYaml(rewritten(excerpt, lines.join('\n')));
  }
  if ('fields' in parsed)
    for (const made of findings)
      addFinding(parsed.fields[0]?.origin.findings ?? [], made.finding, () => made.place);
  return parsed;
}

const indentOf = (line: string): number => line.search(/[^ ]|$/);

/** The first line after `index` that is indented no more than `indent`. */
function endOfBlock(lines: readonly string[], index: number, indent: number): number {
  let end = index + 1;
  while (end < lines.length && (indentOf(lines[end]!) > indent || /^\s*(#|$)/.test(lines[end]!))) end++;
  return end;
}

/** Where some lines are indented with spaces, how deep a tab goes would be a guess. */
function plainSpaces(lines: string[], first: number): PlacedFinding[] {
  const tab = lines.some((line) => line.startsWith(' ')) ? '\t' : '  ';
  let changed = -1;
  lines.forEach((line, index) => {
    lines[index] = line.replace(/^[ \t\u00a0-]*(?:[\w-]{1,80}:\u00a0)?/, (lead) =>
      lead.replaceAll('\t', tab).replaceAll('\u00a0', ' '),
    );
    if (changed < 0 && lines[index] !== line) changed = index;
  });
  return changed < 0
    ? []
    : [{ finding: aboutSyntax.odd_spaces(), place: { line: first + changed, column: 1 } }];
}

/** `summary: Plan B: shrink it`, and other text that YAML takes for syntax. */
function quoteFreeText(lines: string[], first: number): PlacedFinding[] {
  const findings: PlacedFinding[] = [];
  for (let index = 0; index < lines.length; index++) {
    const [head, lead = '', key = ''] =
      /^( *(?:- +)?)([\p{L}\p{N}_][\p{L}\p{N}_ -]{0,80}): +(?=[^\s#])/u.exec(lines[index]!) ?? [];
    if (
      head === undefined ||
      STRUCTURE.test(key) ||
      /^(&|\{|\[[^\]]*$)/.test(lines[index]!.slice(head.length))
    )
      continue;
    const start = index;
    const block = lines.slice(start, endOfBlock(lines, start, lead.length));
    index += block.length - 1;
    const parts = block
      .map((line, at) => (at === 0 ? line.slice(head.length) : line).trim())
      .filter((part) => !/^(#|$)/.test(part));
    // A deeper line that looks like a key is a slip of indentation, and must not vanish into the text.
    const text = parts.slice(1).some((part) => /^(- )?\w+:( |$)/.test(part))
      ? null
      : freeText(parts.join(' '));
    if (text === null) continue;
    lines.fill('', start, index + 1)[start] = head + JSON.stringify(text.text);
    findings.push({
      finding: text.stray ? aboutSyntax.stray_backslash() : aboutSyntax.unquoted_text(key),
      place: { line: first + start, column: head.length + 1 },
    });
  }
  return findings;
}

/** What a value says as text, or null where YAML can read it, or where it may be cut off. */
function freeText(value: string): { text: string; stray: boolean } | null {
  const [quote, inside] = [value[0]!, value.slice(1, -1)];
  if (/^([|>][+\d-]*( |$)|\*[\w-]+$|!)/.test(value)) return null;
  if (quote === '"' || quote === "'") {
    const bareQuotes = inside.replace(quote === '"' ? /\\./g : /''/g, '').split(quote).length - 1;
    if (value.length < 2 || !value.endsWith(quote))
      return bareQuotes > 0 && !value.includes(' #') ? { text: value, stray: false } : null;
    if (quote === "'") return bareQuotes > 0 ? { text: inside, stray: false } : null;
    const read = unescaped(inside, false);
    return read.stray || bareQuotes > 0 ? read : null;
  }
  const uncommented = value.split(' #')[0]!.trimEnd();
  if (quote === '[') return /[\],]$/.test(uncommented) ? null : { text: value, stray: false };
  return /^([*@`%|>,]|[-?] )|:( |$)/.test(uncommented) ? { text: value, stray: false } : null;
}

/** An item of a top-level list that does not parse by itself costs only itself. */
function dropBrokenItems(lines: string[], first: number, excerpt: Excerpt): PlacedFinding[] {
  const findings: PlacedFinding[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (findings.length > MAX_BROKEN_ITEMS) return [];
    if (!/^ *-( |$)/.test(lines[index]!)) continue;
    const [start, indent] = [index, indentOf(lines[index]!)];
    const end = endOfBlock(lines, start, indent);
    index = end - 1;
    const text = lines.slice(start, end).join('\n');
    const checked = checkYaml({ ...excerpt, text, placeAt: placesIn(text) });
    if ('fields' in checked) continue;
    if (isPastLimit(checked)) return [];
    const { line, column } = checked.failure.place!;
    findings.push({ ...checked.failure, place: { line: first + start + line - 1, column } });
    lines.fill('', start, end)[start] = `${' '.repeat(indent)}- ${BROKEN_TAG} ''`;
  }
  return findings;
}
