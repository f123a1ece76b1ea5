// The same prompt gives the same plans, so each agent of a roster is asked to begin somewhere else.
import { hashOf } from '../base/hash.js';
import { capOf, type Agenda } from '../round/agenda.js';
import { aside, text } from './sections.js';

/** For an agenda with fewer categories than agents. They fit any task, and a planner that can only read. */
const ANGLES = [
  'looking for work that the code does and could skip, or for parts that could be simpler',
  'reading the part of the code that seems to have had the least attention',
  'reading the code for the inputs or cases that it would handle worst',
  'listing what the code takes for granted, and asking where that does not hold',
  'thinking about the data that the code is given, and asking whether it could be prepared, ordered or stored differently',
  'recalling how other projects or fields solve a problem like this',
  'working out from the code where most of the cost or error arises, before you think of any change',
  'asking which change would have the largest effect if it worked, however hard it is',
];

export function startingPoint(agenda: Agenda, agent: string | undefined): string[] {
  const roster = [...(agenda.roster?.keys() ?? [])];
  if (agent === undefined || roster.length < 2) return [];

  // As few axes as give everyone a category of their own, so that one round's starts lie apart on the first.
  const parts: string[] = [];
  for (const axis of agenda.axes.filter(({ steering }) => steering)) {
    if (parts.length >= roster.length) break;
    const open = [...(axis.categories ?? [])].filter((category) => capOf(axis, category, 1) !== 0);
    parts.push(
      ...open.map(
        (category) =>
          `thinking about **${text(category)}**${aside(axis.descriptions.get(category))} on ${text(axis.name)}`,
      ),
    );
  }
  const starts = parts.length >= roster.length ? parts : [...parts, ...ANGLES];
  const start = starts[(roster.indexOf(agent) + turnOf(agenda.round)) % starts.length]!;
  return [
    '## Where to begin',
    `Begin by ${start}. Other agents begin elsewhere. This is a starting point and no assignment: follow your best ideas wherever they lead.`,
  ];
}

/** One more for each numbered round. */
function turnOf(round: string | null): number {
  const [, stem = round ?? '', number = '0'] = /^(.*?)(\d{1,9})\D*$/s.exec(round ?? '') ?? [];
  return hashOf(stem) + Number(number);
}
