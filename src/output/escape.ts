// Users' text stays text: in a terminal, a CI log, Markdown, a page and a file.

/** Controls, line separators, the marks that reorder text, and what XML cannot hold. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu;

const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export function visible(text: string): string {
  return text.replace(UNPRINTABLE, (character) => NAMED[character] ?? unicodeEscape(character));
}

/** For a log: GitHub's runner obeys ##[ anywhere in a line, and Azure's obeys ##vso[. */
export function logText(text: string): string {
  return visible(text).replace(/##(vso)?\[/gi, '##$1\\[');
}

/** GitHub's runner also obeys :: at the start of a line, however it is indented. So this comes after wrapping. */
export function logLines(lines: string): string {
  return lines.replace(/^([^\S\n]*)::/gm, (_, indent: string) => `${indent.slice(1)}\\::`);
}

/** For JSON, and for YAML whose odd strings are quoted. The escapes read back as the same text. */
export function dataText(serialised: string): string {
  // One byte a character is ASCII, and most results have nothing else.
  if (
    Buffer.byteLength(serialised) === serialised.length &&
    !serialised.includes('##') &&
    !serialised.includes('\u007f')
  )
    return serialised;
  return serialised.replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]|#(?=#(?:vso)?\[)/g,
    unicodeEscape,
  );
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
  '[': '&#91;',
};

/** For HTML and XML, in content or in an attribute. */
export function markupText(text: string): string {
  return visible(text).replace(/[&<>"'[]/g, (character) => ENTITIES[character]!);
}

/** Markdown's own syntax. An underscore inside a word starts nothing, and stays readable. */
function markdownText(text: string): string {
  return visible(text.trim())
    .replace(
      /[\\`*[\]{}|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#=:]|^[+-](?!\d)|(?<=^\d{1,9})[.)](?= |$)/gu,
      '\\$&',
    )
    .replace(/[&<>]/g, (character) => ENTITIES[character]!);
}

/** GitHub finds mentions, issue numbers, links and emoji after rendering, so only an unseen joiner stops it. */
export function commentText(text: string): string {
  return markdownText(text).replace(/@(?=\w)|#(?=\d)|:(?=\/\/|[\w+-]{1,40}:)|\bwww(?=\.)/gi, '$&&#8288;');
}
