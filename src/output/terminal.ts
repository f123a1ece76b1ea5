import { Chalk } from 'chalk';
import { clip } from '../base/words.js';
import { limited, type Block, type Tone, type View } from './blocks.js';
import { logLines, logText } from './escape.js';
import { MAX_TEXT, table, type Paint } from './terminal-table.js';
import { wrap } from './wrap.js';

export interface Screen {
  readonly width: number;
  readonly colour: boolean;
}

/** How much is shown of one list, of a block of groups, of one group and of one table. */
interface Room {
  readonly items: number;
  readonly groups: number;
  readonly members: number;
  readonly rows: number;
}

const AMPLE: Room = { items: 30, groups: 6, members: 8, rows: Infinity };

/** A view that must fit is drawn in each of these in turn, and then loses its last blocks. */
const TIGHT: readonly Room[] = [
  { items: 10, groups: 6, members: 4, rows: 20 },
  { items: 4, groups: 5, members: 3, rows: 10 },
  { items: 3, groups: 4, members: 2, rows: 8 },
  { items: 2, groups: 3, members: 2, rows: 7 },
];

const MAX_LINES = 60;

const SHORT_FORM = 'This is the short form. For all of it, add --format html, markdown or json.';

export function terminal(view: View, screen: Screen): string {
  const fits = (text: string): boolean => text.split('\n').length - 1 <= MAX_LINES;
  let text = drawn(view, screen, AMPLE);
  if (!view.mustFit) return text;
  const short = (blocks: number): View => ({
    ...view,
    blocks: [...view.blocks.slice(0, blocks), { kind: 'text', text: SHORT_FORM }],
  });
  for (const room of TIGHT) if (!fits(text)) text = drawn(short(Infinity), screen, room);
  for (let kept = view.blocks.length - 1; kept > 0 && !fits(text); kept--)
    text = drawn(short(kept), screen, TIGHT.at(-1)!);
  return text;
}

const SCREEN_LINES = 36;

/** The conclusion comes first. Where it would scroll away, it comes again at the end, where the eye lands. */
function drawn(view: View, { width, colour }: Screen, room: Room): string {
  const chalk = new Chalk({ level: colour ? 1 : 0 });
  const styles = {
    good: chalk.green,
    bad: chalk.red,
    warn: chalk.yellow,
    strong: chalk.bold,
    faint: chalk.dim,
    plain: chalk,
  };
  const paint: Paint = (text, style) => styles[style](text);
  const lines = (text: string, columns = width): string[] =>
    wrap(logText(clip(text, MAX_TEXT)), columns).map(logLines);
  const strong = (text: string, tone: Tone = 'plain'): string[] =>
    lines(text).map((line) => paint(paint(line, tone), 'strong'));

  const draw = (block: Block): string[] => {
    switch (block.kind) {
      case 'heading':
        return strong(block.text);
      case 'text':
        return lines(block.text);
      case 'code':
        return [
          ...(block.title ? strong(block.title) : []),
          ...block.lines.map((line) => logLines(`    ${logText(line)}`)),
        ];
      case 'table': {
        const { shown, rest } = limited(block.rows, room.rows);
        return [...table({ ...block, rows: shown }, width, paint), ...rest.flatMap((text) => lines(text))];
      }
      case 'list': {
        const { shown, rest } = limited(block.items, room.items);
        const item = (text: string): string[] =>
          lines(text, width - 4).map((line, index) => `${index === 0 ? '  ' : '    '}${line}`);
        return [...strong(block.title), ...[...shown, ...rest].flatMap(item)];
      }
      case 'groups': {
        const { shown, rest } = limited(block.groups, room.groups);
        // A member gets one line, since its opening words are what joined it. A long name may need a second.
        const member = (text: string): string[] => {
          const all = lines(text, width - 5);
          const kept = all.slice(0, all[0]!.length < width / 3 ? 2 : 1);
          return kept.map(
            (line, at) => `    ${line}${at === kept.length - 1 && at < all.length - 1 ? '…' : ''}`,
          );
        };
        const group = ({ name, about, members }: (typeof shown)[number]): string[] => {
          const few = limited(members, room.members);
          return [
            ...lines(`${name}: ${about}`, width - 2).map((line) => `  ${line}`),
            ...[...few.shown, ...few.rest].flatMap(member).map((line) => paint(line, 'faint')),
          ];
        };
        return [...strong(block.title), ...shown.flatMap(group), ...rest.flatMap((text) => lines(text))];
      }
      default:
        return [];
    }
  };
  const verdict = strong(view.verdict, view.tone);

  const next = [
    ...view.next.flatMap((sentence) => lines(sentence)),
    ...(view.commands ?? []).flatMap(({ purpose, line }) => [...lines(purpose), `  ${logText(line)}`]),
  ];
  const paragraphs = [
    [...verdict, ...view.advice.flatMap((sentence) => lines(sentence)), ...next],
    view.blocks.length > 1 ? strong(view.title) : [],
    ...view.blocks.map(draw),
  ]
    .filter((paragraph) => paragraph.length > 0)
    .map((paragraph) => paragraph.join('\n'));
  const text = `${paragraphs.join('\n\n')}\n`;
  return text.split('\n').length > SCREEN_LINES && !view.isSaidOnce
    ? `${text}\n${[...verdict, ...next].join('\n')}\n`
    : text;
}
