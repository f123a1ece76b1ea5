import type { Diagnosed } from '../base/diagnosed.js';
import type { Next } from '../formats.js';
import type { RoundFolder } from './folder.js';

/** What one call of next comes to. */
export interface Step extends Diagnosed<Next> {
  readonly folder: RoundFolder;
  /** The agenda or a flag states a limit, which turns the gate on. */
  readonly statesLimit: boolean;
}
