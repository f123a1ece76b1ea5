// A result with its diagnostics, as they are stored and as they are printed.
import { basename, join } from 'node:path';
import type { Diagnostic } from '../formats.js';
import { located, type Finding } from './diagnostics.js';

/** Diagnostics as a result stores them, with no folder of this machine, and as they are printed, with paths that open. */
export interface Diagnostics {
  readonly stored: readonly Diagnostic[];
  readonly printed: readonly Diagnostic[];
}

const renamed = (diagnostics: readonly Diagnostic[], rename: (file: string) => string): Diagnostic[] =>
  diagnostics.map((diagnostic) => ({ ...diagnostic, file: diagnostic.file && rename(diagnostic.file) }));

/** Of files that were named by their paths. */
export const ofNamed = (printed: readonly Diagnostic[]): Diagnostics => ({
  printed,
  stored: renamed(printed, basename),
});

/** Of files that were found under a folder. */
export const ofFound = (root: string, stored: readonly Diagnostic[]): Diagnostics => ({
  stored,
  printed: renamed(stored, (file) => join(root, file)),
});

/** Of the run as a whole. */
export const ofRun = (findings: readonly Finding[]): Diagnostics =>
  ofNamed(findings.map((found) => located(found)));

/** What a use case gives back. */
export interface Diagnosed<Result> {
  readonly result: Result;
  /** To be printed. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A result with the diagnostics of every step that led to it. */
export function diagnosed<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  steps: readonly Diagnostics[],
): Diagnosed<Result> {
  return {
    result: { ...result, diagnostics: [...steps.flatMap(({ stored }) => stored), ...result.diagnostics] },
    diagnostics: [...steps.flatMap(({ printed }) => printed), ...result.diagnostics],
  };
}
