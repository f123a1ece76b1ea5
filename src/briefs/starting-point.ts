// The same prompt gives the same plans, so each agent of a roster is asked to begin somewhere else.
import { hashOf } from '../base/hash.js';
import { capOf, type Agenda } from '../round/agenda.js';
import { aside, text } from './parts.js';

/** For an agenda with fewer categories than agents. They fit any task. */
const ANGLES = [
  'what could be removed or made simpler',
  'the part that has been looked at least',
  'the cases that go worst today',
  'an assumption that nobody has tested',
  'what goes in, and not how it is worked on',
  'how another field solves a problem like this',
  'what a measurement could settle before any change',
  'the change with the largest effect if it worked',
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
        (category) => `**${text(category)}**${aside(axis.descriptions.get(category))} on ${text(axis.name)}`,
      ),
    );
  }
  const starts = parts.length >= roster.length ? parts : [...parts, ...ANGLES];
  const start = starts[(roster.indexOf(agent) + turnOf(agenda.round)) % starts.length]!;
  return [
    '## Where to begin',
    `Begin your thinking from ${start}. Other agents begin elsewhere. This is a starting point and no assignment: follow your best ideas wherever they lead.`,
  ];
}

/** One more for each numbered round. */
function turnOf(round: string | null): number {
  const [, stem = round ?? '', number = '0'] = /^(.*?)(\d{1,9})\D*$/s.exec(round ?? '') ?? [];
  return hashOf(stem) + Number(number);
}
