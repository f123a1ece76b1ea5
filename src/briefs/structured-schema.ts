// Schemas for the structured-output modes of LLMs. Those take only a subset of JSON Schema: an object
// at the root, every key required, no other keys, and no $schema, oneOf or numeric bounds.
//
// There is no `agent` key. The file's name or path decides, where a model might invent one.
import { keepsAllSound, labelAxes, statusWords, type Agenda, type Axis } from '../round/agenda.js';

type Schema = Readonly<Record<string, unknown>>;

const object = (properties: Readonly<Record<string, Schema>>): Schema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const text = (description: string): Schema => ({ type: 'string', description });
const orNull = ({ description, ...schema }: Schema): Schema => ({
  description,
  anyOf: [schema, { type: 'null' }],
});

function label({ name, description, categories, descriptions }: Axis): Schema {
  const meanings = [...descriptions].map(([category, meaning]) => `${category}: ${meaning}`);
  return {
    ...text([description ?? `The label on ${name}.`, ...meanings].join('\n')),
    ...(categories && { enum: [...categories] }),
  };
}

function roundKey({ round, requiresRound }: Agenda): Record<string, Schema> {
  return round !== null
    ? { round: { type: 'string', enum: [round] } }
    : requiresRound
      ? { round: text('The name of this round.') }
      : {};
}

export function poolSchema(agenda: Agenda): Schema {
  const [axes, { scale }] = [labelAxes(agenda), agenda];
  const candidate = object({
    id: text('A short name, unique in this pool.'),
    title: text('One line.'),
    summary: text('Name the main change first, and then say why it should work.'),
    ...(axes.length > 0 && {
      labels: object(Object.fromEntries(axes.map((axis) => [axis.name, label(axis)]))),
    }),
    review: object({
      notes: text('Its main weakness.'),
      passed: { type: 'boolean', description: 'false if it has a fatal flaw.' },
    }),
    quality: {
      type: 'number',
      description: `${scale ? `From ${scale[0]} to ${scale[1]}. ` : ''}Higher is better.`,
    },
  });
  return object({
    ...roundKey(agenda),
    candidates: {
      type: 'array',
      description: 'Several plans that differ in their main change.',
      items: candidate,
    },
    choice: orNull(text('The id of the candidate that you would build if left alone.')),
  });
}

export function reportSchema(agenda: Agenda): Schema {
  const [axes, { built, unbuilt }] = [labelAxes(agenda), statusWords(agenda)];
  return object({
    ...roundKey(agenda),
    status: text(
      `${built} if you built something${unbuilt === undefined ? '' : `, or ${unbuilt} if you built nothing`}.`,
    ),
    candidate: orNull(text('The id of the candidate that you worked on.')),
    title: text('One line.'),
    summary: text('What you really built. Name the main change first.'),
    ...(agenda.metric && {
      [agenda.metric.key]: orNull({
        type: 'number',
        description: `As you measured it on your finished work, where ${agenda.metric.better} is better. null where you did not.`,
      }),
    }),
    helped: orNull({
      type: 'boolean',
      description: `Whether it ${keepsAllSound(agenda) ? 'is worth keeping' : 'measurably improved on what there was'}. null where you cannot tell.`,
    }),
    lesson: text('One sentence: what a later round should know.'),
    ...(axes.length > 0 && {
      labels: {
        ...object(Object.fromEntries(axes.map((axis) => [axis.name, orNull(label(axis))]))),
        description: 'The work as it turned out. null where you cannot tell.',
      },
    }),
  });
}
