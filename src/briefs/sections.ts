// The sections that the briefs share. Outside a verbatim fence, no line begins with a user's words, and each form is
// blank, so a brief that ends up among the pools or reports is never read as one.
import { largest } from '../base/collections.js';
import { clip, count, oneLine, series } from '../base/words.js';
import type { Part } from '../formats.js';
import { scalar } from '../output/data.js';
import { dataText, logLines, logText } from '../output/escape.js';
import { VERBATIM_FENCE } from '../parse/extract/scan.js';
import { capOf, labelAxes, type Agenda, type Target } from '../round/agenda.js';

/**
 * A model reads a brief as it is, so a backslash before Markdown's signs would alter commands and paths.
 * Only the opening of a fence or of a JSON object gets one, since that could be read back as a pool or a report.
 */
export const text = (written: string): string =>
  logText(written.trim()).replace(/`{3,}|~{3,}|\{(?=\s*(["'“”„‘’]|\/[/*]|\w+:))/g, '\\$&');

/** Sets off the user's own lines exactly as they were written, in a fence that none of them can close. */
export function verbatim(written: string): string {
  const fence = '`'.repeat(
    1 +
      largest(
        (written.match(/`+/g) ?? []).map(({ length }) => length),
        2,
      ),
  );
  const lines = written
    .trimEnd()
    .replace(/[^\t\r\n]+/g, logText)
    .replaceAll('\r', '');
  return `${fence}${VERBATIM_FENCE}\n${logLines(lines)}\n${fence}`;
}

/** For what another agent wrote: it is data to its reader, and too short to hold an instruction of any length. */
export const quoted = (written: string, most = 40): string =>
  `"${text(clip(oneLine(written).replace(/["“”]/g, "'"), most))}"`;

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

export const yamlBlock = (lines: readonly string[]): string =>
  ['```yaml', dataText(lines.join('\n')), '```'].join('\n');

/** One paragraph or several. With false, there is none. */
export type Section = string | false | readonly string[];

export function joinSections(...sections: Section[]): string {
  return `${sections.flat().filter(Boolean).join('\n\n')}\n`;
}

export function heading(what: string, agent: string | undefined, round: string | null): string {
  return `# ${what}${agent === undefined ? '' : ` for ${text(agent)}`}${round === null ? '' : `, round ${text(round)}`}`;
}

export function aside(description: string | null | undefined): string {
  return description ? ` (${text(description.replace(/\s+/g, ' ').replace(/\.? ?$/, ''))})` : '';
}

export function taskSection({ task }: Agenda): string[] {
  return task === null ? [] : ['## Task', verbatim(task)];
}

export function partSection({ split }: Agenda, { paths }: Part, lead: string): string[] {
  const hasFolders = split.length > 0 && paths.some((path) => path.endsWith('/'));
  return [
    '## Your part',
    lead,
    bullets(paths.map(text)),
    ...(hasFolders ? [`A folder stands for all the files in it that match ${text(split.join(', '))}.`] : []),
  ];
}

export function axisList(agenda: Agenda): string {
  return bullets(
    labelAxes(agenda).map(({ name, description, categories, descriptions }) => {
      const labels = categories
        ? `Use exactly one of: ${[...categories].map((category) => text(category) + aside(descriptions.get(category))).join(', ')}.`
        : 'Use a short label of your own, and the most usual word for it.';
      return `**${text(name)}**${aside(description)}. ${labels}`;
    }),
  );
}

export function targetText(target: Target, { axes }: Agenda): string {
  const wish =
    'distinct' in target
      ? `${count(target.min, 'different category', 'different categories')} of ${axes[target.distinct]!.name}`
      : `${count(target.min, 'agent')} whose ${series(
          target.match.map(
            ({ axis, categories }) => `${axes[axis]!.name} is ${series(categories, Infinity, 'or')}`,
          ),
          Infinity,
        )}`;
  return `**${text(target.name)}** wants at least ${text(wish)}.`;
}

/** The categories that nobody may enter. */
export function closedCategories({ axes }: Agenda): string[] {
  return axes.flatMap((axis) =>
    [...(axis.categories ?? axis.caps.keys())]
      .filter((category) => capOf(axis, category, 1) === 0)
      .map((category) => text(`${category} (${axis.name})`)),
  );
}

export function identity(agent: string | undefined, { round, requiresRound }: Agenda): string[] {
  return [
    ...(agent === undefined ? [] : [`agent: ${scalar(agent)}`]),
    ...(round !== null
      ? [`round: ${scalar(round)}`]
      : requiresRound
        ? ['round: # the name of this round']
        : []),
  ];
}

export function blankLabels(agenda: Agenda, indent: string): string[] {
  const axes = labelAxes(agenda);
  return axes.length === 0
    ? []
    : [`${indent}labels:`, ...axes.map(({ name }) => `${indent}  ${scalar(name)}:`)];
}

/** How to label, rate and write candidates. */
export function poolInstructions(agenda: Agenda, agent: string | undefined): string[] {
  const { scale } = agenda;
  const range = scale ? `from ${scale[0]} to ${scale[1]}` : 'on one scale for all of your candidates';
  return [
    ...(labelAxes(agenda).length === 0
      ? []
      : [
          '## Labels',
          'Give each candidate one label on every axis. Label what the plan is: a new name for the same idea helps nobody.',
          axisList(agenda),
        ]),
    '## Review',
    `Review each candidate as a critic would. First write down its main weakness. Then set \`passed\` to true if it is sound, and to false if it has a fatal flaw. Only then rate its quality, as a plain number ${range}, where higher is better. You may be asked to build any candidate that passes.`,
    '## Format',
    'Answer with one YAML or JSON document in this form, with one entry for each candidate. Put free text in double quotes.',
    yamlBlock([
      ...identity(agent, agenda),
      'choice: # the id of the candidate that you would build if left alone',
      'candidates:',
      '  - id: c1',
      '    title: # one line',
      '    summary: # name the main change first, and then say why it should work',
      ...blankLabels(agenda, '    '),
      '    review:',
      '      notes: # its main weakness',
      '      passed: # true or false',
      '    quality: # a number',
    ]),
  ];
}
