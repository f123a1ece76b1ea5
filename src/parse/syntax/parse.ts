// Parses a text that is all document. Its content decides the syntax, and not its file's name.
import { MAX_BROKEN_ITEMS } from '../../base/limits.js';
import { Field, UNREADABLE } from '../field.js';
import { aboutSyntax } from '../messages.js';
import { largeResult } from './large-result.js';
import { endsAt, looseJson } from './loose-json.js';
import { failed, isPastLimit, lineEnd, slice, type Excerpt, type Parsed } from './parsed.js';
import { strictJson } from './strict-json.js';
import { parseYaml } from './yaml.js';

export function parseWhole(excerpt: Excerpt): Parsed {
  const start = excerpt.text.trimStart().slice(0, 1000);
  if (!/^([{["]|\/[/*])/.test(start)) return largeResult(excerpt) ?? parseYaml(excerpt);
  const json = parseJson(excerpt);
  // YAML would misread JSON's comments and backslashes, so it gets only what is not in JSON's style.
  const quotedKeys = /^[{[\s]*(["'“”„‘’]|\/[/*])/.test(start) && !start.startsWith('"');
  if ('fields' in json ? quotedKeys || json.fields.every(isUntouched) : isPastLimit(json) || quotedKeys)
    return json;
  const yaml = parseYaml(excerpt);
  return 'fields' in yaml || 'failure' in json ? yaml : json;
}

const isUntouched = (field: Field): boolean => field.origin.findings.length === 0;

function parseJson(excerpt: Excerpt): Parsed {
  const strict = strictJson(excerpt);
  if (strict) return { fields: [strict] };
  const lines = jsonLines(excerpt);
  if (lines) return lines;
  const span = looseJson(excerpt);
  if ('failure' in span) return span;
  if (endsAt(excerpt, span.end)) return { fields: [span.field] };
  return failed(
    aboutSyntax.json_syntax('the end of the file', excerpt.text.slice(span.end, span.end + 40).trim()),
    excerpt.placeAt(span.end),
  );
}

/** One map a line. A broken line costs only itself. */
function jsonLines(excerpt: Excerpt): Parsed | null {
  const { text } = excerpt;
  const isLines = text.trim().includes('\n') && !/^[^{\n]/m.test(text) && /\}[ \t]*$/m.test(text);
  if (!isLines) return null;
  const fields: Field[] = [];
  let skips = MAX_BROKEN_ITEMS;
  for (let at = 0; at < text.length; at = lineEnd(text, at) + 1) {
    const line = slice(excerpt, at, lineEnd(text, at));
    if (line.text === '') continue;
    const parsed = parseJson({ ...line, text: line.text.replace(/,[ \t]*$/, '') });
    if ('failure' in parsed && (isPastLimit(parsed) || skips-- === 0)) return parsed;
    const field = 'fields' in parsed ? parsed.fields[0]! : null;
    const findings = field?.origin.findings ?? ('failure' in parsed ? [parsed.failure] : []);
    const broken = {
      positions: () => ({ at: 0 }),
      placeAt: line.placeAt,
      findings,
      faulty: true,
      cut: false,
    };
    fields.push(field && !field.origin.cut ? field : new Field(UNREADABLE, broken));
  }
  return { fields };
}
