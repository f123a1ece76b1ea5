/** The files by which a folder is known to be a round's: how it began, and its verdict. */
export const ROUND_FILES = { start: 'round.json', measurement: 'measurement.json' } as const;
