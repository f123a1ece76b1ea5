// The files, and the sections of files, that decide what a test or a benchmark runs. A work that changed one could
// pass with no test run at all. The names are from each tool's own manual.
import { isDeepStrictEqual } from 'node:util';
import { parse as parseToml } from 'smol-toml';
import { isRecord, own } from '../base/collections.js';
import { literal } from '../base/spelling.js';
import { globMatcher } from './globs.js';

export const isSteeringFile = globMatcher([
  // Task runners, and the shell in which npm runs scripts.
  '{GNUmakefile,Makefile,makefile,Justfile,justfile,.justfile,Taskfile.yml,Taskfile.yaml,Rakefile,.npmrc}',
  // Python.
  '{conftest.py,pytest.ini,.pytest.ini,pytest.toml,.pytest.toml,tox.ini,tox.toml,noxfile.py,.coveragerc}',
  '{sitecustomize,usercustomize}.py',
  // JavaScript.
  '{jest,vitest,playwright,ava}.config.*',
  '{jest,vitest}.setup.*',
  'vitest.{workspace,projects}.*',
  '{.mocharc,.c8rc,.nycrc}{,.*}',
  '{mocha.opts,karma.conf.*}',
  // Rust, Ruby and PHP.
  '**/.cargo/config{,.toml}',
  '**/.config/nextest.toml',
  '{.rspec,phpunit.xml,phpunit.xml.dist}',
]);

/** A file in which only some sections steer. The rest of it, such as a new dependency, is work. */
export interface SectionedFile {
  readonly sections: readonly string[];
  /** Returns what a section holds, or undefined where the text has none. It throws where the text is broken. */
  readonly read: (text: string, section: string) => unknown;
  /** Returns the edited text with the section as it was. */
  readonly restore: (edited: string, original: string, section: string) => string;
}

const parseJson = (text: string): Record<string, unknown> =>
  JSON.parse(text.trim() || '{}') as Record<string, unknown>;

const jsonFile = (...sections: string[]): SectionedFile => ({
  sections,
  read: (text, section) => own(parseJson(text), section),
  restore(edited, original, section) {
    const restored = { ...parseJson(edited), [section]: own(parseJson(original), section) };
    const text =
      JSON.stringify(restored, null, /^[ \t]+/m.exec(edited)?.[0]) + /\r?\n$|$/.exec(edited)![0].slice(-1);
    return edited.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
  },
});

/** Cuts INI or TOML before each header, and keeps either the tables under a section or all the others. */
function tablesOf(text: string, section: string, areInside: boolean): string[] {
  const header = new RegExp(String.raw`^\[+\s*${literal(section)}\s*[\].:]`);
  return text
    .split(/^(?=\[+[\w\s"'.:-]+\]+\s*(?:[#;].*)?$)/m)
    .filter((table) => header.test(table) === areInside);
}

function restoreTables(edited: string, original: string, section: string): string {
  const tables = [...tablesOf(edited, section, false), ...tablesOf(original, section, true)];
  return tables.map((table) => table.replace(/(?<=[^\n])$/, '\n')).join('');
}

const tomlFile = (...sections: string[]): SectionedFile => ({
  sections,
  read: (text, section) =>
    section
      .split('.')
      .reduce<unknown>((table, key) => (isRecord(table) ? own(table, key) : undefined), parseToml(text)),
  restore: restoreTables,
});

const iniFile = (...sections: string[]): SectionedFile => ({
  sections,
  read: (text, section) =>
    tablesOf(text, section, true)
      .map((table) => table.trim())
      .join('\n') || undefined,
  restore: restoreTables,
});

/** Vite's configuration is code, so all of it counts once it has settings for Vitest. */
const VITE: SectionedFile = {
  sections: ['the settings'],
  read: (text) => (/\btest["']?\s*:/.test(text) ? text : undefined),
  restore: (_, original) => original,
};

const SECTIONED: readonly (readonly [name: RegExp, file: SectionedFile])[] = [
  [/^package\.json$/, jsonFile('scripts', 'jest', 'mocha', 'ava', 'c8', 'nyc')],
  [/^composer\.json$/, jsonFile('scripts')],
  [/^deno\.json$/, jsonFile('tasks', 'test')],
  [/^pyproject\.toml$/, tomlFile('tool.pytest', 'tool.coverage', 'tool.tox')],
  [/^setup\.cfg$/, iniFile('tool:pytest', 'coverage', 'tox')],
  [/^vite\.config\./, VITE],
];

export const sectionedFileAt = (path: string): SectionedFile | undefined =>
  SECTIONED.find(([name]) => name.test(path.slice(path.lastIndexOf('/') + 1)))?.[1];

/** Returns the steering sections in which two texts differ, or null where one of them cannot be read. */
export function sectionsChanged(
  { sections, read }: SectionedFile,
  original: string,
  edited: string,
): string[] | null {
  try {
    return sections.filter((section) => !isDeepStrictEqual(read(original, section), read(edited, section)));
  } catch {
    return null;
  }
}

/** `text` is null where the sections cannot be restored alone, so that the whole file must be. */
export function withSectionsRestored(
  file: SectionedFile,
  original: string,
  edited: string,
): { sections: string[]; text: string | null } {
  const sections = sectionsChanged(file, original, edited);
  if (!sections) return { sections: [], text: null };
  const text = sections.reduce((current, section) => file.restore(current, original, section), edited);
  const isRestored = text !== original && sectionsChanged(file, original, text)?.length === 0;
  return { sections, text: isRestored || sections.length === 0 ? text : null };
}
