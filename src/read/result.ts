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

const DID_NOT_HELP = new RegExp(
  [
    `^(?:no|non|zero|negligible)(?: \\w+){0,3} ${GAIN}\\b`,
    // "No changes" and "no change made" say that nothing was built.
    '^no(?! code)(?: \\w+){0,2} change(?: in\\b| on\\b| (?:was )?(?:seen|measured|observed)|$)',
    `^${NOT}(?: \\w+ly| any| much)? ${TO_GAIN}\\b`,
    '^(?:\\w+ ){0,2}(?:slower|worse|within (?:the )?noise)\\b',
  ].join('|'),
);

const SAYS_NEITHER = new RegExp(
  [
    `^no(?: \\w+){0,2} (?:${FAULT}|slower|worse)\\b`,
    `^${NOT} (?:regress\\w*|hurt|slow\\w*|worse|break|broke|crash)\\b`,
    `^${FAULT}(?: \\w+)? ${OF_A_FAULT}\\b`,
  ].join('|'),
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
    .map((clause) => clause.match(/[\p{L}\p{M}\p{N}]+/gu)?.join(' ') ?? '')
    .filter(Boolean);
}

/** undefined where it does not speak of the result. A bare "failed" may mean either, so what follows it decides. */
export function resultIn(status: string): 'did_not_help' | 'neither' | undefined {
  const [first = '', second = ''] = clausesOf(status);
  if (SAYS_NEITHER.test(first)) return 'neither';
  const telling = /^(fail(ed|ure)?|no|unsuccessful|completed?|done|finished|built)$/.test(first)
    ? second
    : first;
  return DID_NOT_HELP.test(telling) && !SAYS_NEITHER.test(telling) ? 'did_not_help' : undefined;
}
