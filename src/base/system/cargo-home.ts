// Cargo's cache moves only with its home folder, which also holds the user's settings and tokens.
import { mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from './files.js';
import { errorCodeOf } from './write.js';

const SETTINGS = ['config.toml', 'config'];
const TOKENS = ['credentials.toml', 'credentials'];

/** Makes a home folder with an empty cache and links to the user's files, for a Cargo that runs in `folder`. */
export function makeCargoHome(home: string, folder: string): string {
  const usersHome = resolve(process.env.CARGO_HOME || join(homedir(), '.cargo'));
  // Cargo also reads the settings in every .cargo above its folder. Read twice, their lists would be doubled.
  const isAbove = basename(usersHome) === '.cargo' && isInside(folder, dirname(usersHome));
  mkdirSync(home);
  for (const name of isAbove ? TOKENS : [...SETTINGS, ...TOKENS])
    errorCodeOf(() => symlinkSync(join(usersHome, name), join(home, name)));
  return home;
}
