import MarkdownIt from 'markdown-it';

export type Token = ReturnType<InstanceType<typeof MarkdownIt>['parse']>[number];

let parser: InstanceType<typeof MarkdownIt> | undefined;

export const tokensOf = (text: string): Token[] => (parser ??= new MarkdownIt()).parse(text, {});

/** Without emphasis and links' addresses. */
export const plainText = ({ children }: Token): string =>
  (children ?? [])
    .map(({ type, content }) => (type.endsWith('break') ? '\n' : content))
    .join('')
    .replace(/<br\s*\/?>/gi, '\n');

export const plainCell = (cell: string): string =>
  /[*_`[\\<&~]/.test(cell)
    ? (parser ??= new MarkdownIt()).parseInline(cell.trim(), {}).map(plainText).join('')
    : cell.trim();
