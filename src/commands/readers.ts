// The readers of logs and of git are slow to load, so the command line imports this file only when an option needs them.
import { loadChanges } from '../changes/git/changes.js';
import { ownFiles } from '../changes/own-work.js';
import { historyAt } from '../inputs/history.js';

export const readers = { historyAt, loadChanges, ownFiles };

export type Readers = typeof readers;
