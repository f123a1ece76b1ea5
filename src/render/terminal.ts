import { Chalk } from 'chalk';
import { clip } from '../messages/words.js';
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

/** The verdict comes last, where the eye lands after a command and at the end of a CI log. */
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
  const conclusion = [
    ...strong(view.verdict, view.tone),
    ...view.advice.flatMap((sentence) => lines(sentence)),
  ];
  const body = view.blocks.map(draw);
  const paragraphs = (
    view.verdictFirst ? [conclusion, ...body] : [strong(view.title), ...body, conclusion]
  ).filter((paragraph) => paragraph.length > 0);
  return `${paragraphs.map((paragraph) => paragraph.join('\n')).join('\n\n')}\n`;
}
