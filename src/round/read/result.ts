// Whether a status speaks of the result, as "no speedup" does. Such work was built, whatever its first word.

const oneOf = (words: string): string => `(?:${words.trim().split(/,\s+/).join('|')})`;

const GAIN =
  oneOf(`improve\\w*, gain\\w*, speed ?ups?, wins?, benefits?, savings?, reductions?, advantage, uplift, boost,
  effects?, differences?, impact, faster, better, quicker, smaller, help\\w*`);
const TO_GAIN =
  oneOf(`improv\\w+, help\\w*, beat\\w*, outperform\\w*, exceed\\w*, surpass\\w*, speed, reduc\\w+, lower\\w*, cut,
  shrink, raise, increase, gain\\w*, win, pay off, move, matter, faster, better, significant, measurable,
  (?:make|show|give|yield|find|measure|see)(?: \\w+){0,3} ${GAIN}, (?:reach|meet|hit|match)(?: \\w+){0,2} (?:target|goal|baseline|threshold)`);
const NOT = oneOf('fail\\w* to, unable to, (?:did|does|do|could|can|was|is) ?no?t, not, nothing');
const FAULT =
  oneOf(`regressions?, slowdowns?, loss(?:es)?, errors?, failures?, crash(?:es)?, timeouts?, exceptions?, ooms?,
  issues?, problems?, leaks?, warnings?, bugs?, breakage`);
const OF_A_FAULT =
  oneOf(`rates?, counts?, handling, down, up, lower\\w*, higher, reduced, halved, doubled, dropped, fell, rose,
  unchanged, fixed, gone, resolved, eliminated, improved, cut, decreased, increased`);

/** Each saying is its opening and its rest. The whole takes long to compile, and most statuses never get that far. */
function anyOf(...sayings: (readonly [string, string])[]): (clause: string) => boolean {
  const patterns = sayings.map(([opening, rest]) => [
    new RegExp(`^${opening}`),
    new RegExp(`^${opening}${rest}`),
  ]);
  return (clause) => patterns.some((both) => both.every((pattern) => pattern.test(clause)));
}

const didNotHelp = anyOf(
  ['(?:no|non|zero|negligible)', `(?: \\w+){0,3} ${GAIN}\\b`],
  // "No changes" and "no change made" say that nothing was built.
  ['no', '(?! code)(?: \\w+){0,2} change(?: in\\b| on\\b| (?:was )?(?:seen|measured|observed)|$)'],
  [NOT, `(?: \\w+ly| any| much)? ${TO_GAIN}\\b`],
  ['(?=.*(?:slower|worse|noise))', '(?:\\w+ ){0,2}(?:slower|worse|within (?:the )?noise)\\b'],
);

const saysNeither = anyOf(
  ['no', `(?: \\w+){0,2} (?:${FAULT}|slower|worse)\\b`],
  [NOT, ' (?:regress\\w*|hurt|slow\\w*|worse|break|broke|crash)\\b'],
  [FAULT, `(?: \\w+)? ${OF_A_FAULT}\\b`],
);

/** In lower case, with nothing but single spaces between the words. */
export function clausesOf(status: string): string[] {
  return status
    .slice(0, 200)
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/['’]/g, '')
    .split(/[:;,(—–]|\. | - /)
    .map(
      (clause) => clause.match(/[^ -~]/.test(clause) ? /[\p{L}\p{M}\p{N}]+/gu : /[a-z\d]+/g)?.join(' ') ?? '',
    )
    .filter(Boolean);
}

/** undefined where it does not speak of the result. A bare "failed" may mean either, so what follows it decides. */
export function resultIn(status: string): 'did_not_help' | 'neither' | undefined {
  const [first = '', second = ''] = clausesOf(status);
  if (saysNeither(first)) return 'neither';
  const telling = /^(fail(ed|ure)?|no|unsuccessful|completed?|done|finished|built)$/.test(first)
    ? second
    : first;
  return didNotHelp(telling) && !saysNeither(telling) ? 'did_not_help' : undefined;
}
