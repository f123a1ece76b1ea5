// The YAML parser holds a whole document's tokens in memory, which for a large allocation is gigabytes.
// A result of ours has no anchors, so the entries of its lists can be parsed a few at a time.
import { setOwn } from '../../base/collections.js';
import { allowanceOf } from '../../base/limits.js';
import { Field } from '../field.js';
import type { Excerpt, Parsed } from './parsed.js';
import { parseYaml } from './yaml.js';

const SMALL = 1 << 20;
const BATCH = 100;

/** null where the text is small, or is not laid out as we write it. */
export function largeResult(excerpt: Excerpt): Parsed | null {
  if (excerpt.text.length < SMALL || !excerpt.text.startsWith('format: cohort/')) return null;
  const result: Record<string, unknown> = {};
  for (const section of excerpt.text.split(/^(?=\w)/m)) {
    const [head = '', ...entries] = /^\w+:\n {2}- /.test(section) ? section.split(/^(?= {2}- )/m) : [section];
    for (let at = 0; at === 0 || at < entries.length; at += BATCH) {
      const parsed = parseYaml({
        ...excerpt,
        limits: allowanceOf(excerpt.limits),
        text: head + entries.slice(at, at + BATCH).join(''),
      });
      const field = 'fields' in parsed && parsed.fields.length === 1 ? parsed.fields[0]! : null;
      if (!field?.isMap || field.origin.findings.length > 0) return null;
      for (const { key, value } of field.children())
        setOwn(result, String(key), at === 0 ? value : (result[key] as unknown[]).concat(value));
    }
  }
  return { fields: [Field.of(result)] };
}
