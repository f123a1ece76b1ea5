import { markupText } from '../escape.js';

/** Text that is already markup. But for our own styles, only `html` makes one, so no text reaches a page unescaped. */
export interface Markup {
  readonly markup: string;
}

type Content = Markup | string | number | null | false | readonly Content[];

export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return {
    markup: parts.map((part, index) => part.replace(/\n\s*/g, '\n') + render(values[index] ?? null)).join(''),
  };
}

function render(content: Content): string {
  if (content === null || content === false) return '';
  if (typeof content === 'number') return String(Math.round(content * 100) / 100);
  if (typeof content === 'string') return markupText(content);
  return 'markup' in content ? content.markup : content.map(render).join('');
}
