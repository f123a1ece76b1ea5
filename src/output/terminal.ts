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

/** Of one list. */
const MAX_ITEMS = 30;
/** The largest ideas should fit on one screen. */
const MAX_GROUPS = 6;
/** Of one group. */
const MAX_MEMBERS = 8;

const SCREEN_LINES = 36;

/** The conclusion comes first. Where it would scroll away, it comes again at the end, where the eye lands. */
export function terminal(view: View, { width, colour }: Screen): string {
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
  const lines = (text: string, room = width): string[] =>
    wrap(logText(clip(text, MAX_TEXT)), room).map(logLines);
  const strong = (text: string, tone: Tone = 'plain'): string[] =>
    lines(text).map((line) => paint(paint(line, tone), 'strong'));

  const draw = (block: Block): string[] => {
    switch (block.kind) {
      case 'heading':
        return strong(block.text);
      case 'text':
        return lines(block.text);
      case 'code':
        return block.lines.map((line) => `    ${line}`);
      case 'table':
        return table(block, width, paint);
      case 'list': {
        const { shown, rest } = limited(block.items, MAX_ITEMS);
        const item = (text: string): string[] =>
          lines(text, width - 4).map((line, index) => `${index === 0 ? '  ' : '    '}${line}`);
        return [...strong(block.title), ...[...shown, ...rest].flatMap(item)];
      }
      case 'groups': {
        const { shown, rest } = limited(block.groups, block.isToActOn ? MAX_ITEMS : MAX_GROUPS);
        // A member gets one line, since its opening words are what joined it. A long name may need a second.
        const member = (text: string): string[] => {
          const all = lines(text, width - 5);
          const kept = all.slice(0, all[0]!.length < width / 3 ? 2 : 1);
          return kept.map(
            (line, at) => `    ${line}${at === kept.length - 1 && at < all.length - 1 ? '…' : ''}`,
          );
        };
        const group = ({ name, about, members }: (typeof shown)[number]): string[] => {
          const few = limited(members, block.isToActOn ? MAX_ITEMS : MAX_MEMBERS);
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
  const { command } = view;
  const next = [
    ...view.next.flatMap((sentence) => lines(sentence)),
    ...(command ? [...lines(command.purpose), `  ${logText(command.line)}`] : []),
  ];
  const paragraphs = [
    [...verdict, ...view.advice.flatMap((sentence) => lines(sentence)), ...next],
    view.blocks.length > 1 ? strong(view.title) : [],
    ...view.blocks.map(draw),
  ]
    .filter((paragraph) => paragraph.length > 0)
    .map((paragraph) => paragraph.join('\n'));
  const text = `${paragraphs.join('\n\n')}\n`;
  return text.split('\n').length > SCREEN_LINES ? `${text}\n${[...verdict, ...next].join('\n')}\n` : text;
}
