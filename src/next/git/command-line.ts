// Spells a git command for the user to paste, in the folder that they are in.
import { isInside } from '../../base/system/files.js';
import { shellWord } from '../../base/words.js';
import type { Repository } from '../../changes/git/git.js';

export function gitCommandIn({ top }: Repository, words: readonly string[]): string {
  const elsewhere = isInside(process.cwd(), top) ? [] : ['-C', top];
  return ['git', ...elsewhere, ...words].map(shellWord).join(' ');
}
