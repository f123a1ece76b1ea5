// A result with its diagnostics, as they are stored and as they are printed.
import { basename, join } from 'node:path';
import type { Diagnostic } from '../formats.js';
import { toDiagnostic, type Finding } from './diagnostics.js';

/** Diagnostics as a result stores them, with no folder of this machine, and as they are printed, with paths that open. */
export interface Diagnostics {
  readonly stored: readonly Diagnostic[];
  readonly printed: readonly Diagnostic[];
}

const withFileNames = (diagnostics: readonly Diagnostic[], rename: (file: string) => string): Diagnostic[] =>
  diagnostics.map((diagnostic) => ({ ...diagnostic, file: diagnostic.file && rename(diagnostic.file) }));

/** Of files that were named by their paths. */
export const diagnosticsOfPaths = (printed: readonly Diagnostic[]): Diagnostics => ({
  printed,
  stored: withFileNames(printed, basename),
});

/** Of files that were found under a folder. */
export const diagnosticsUnder = (root: string, stored: readonly Diagnostic[]): Diagnostics => ({
  stored,
  printed: withFileNames(stored, (file) => join(root, file)),
});

/** Of the run as a whole. */
export const diagnosticsOfRun = (findings: readonly Finding[]): Diagnostics =>
  diagnosticsOfPaths(findings.map((found) => toDiagnostic(found)));

/** What a use case gives back. */
export interface Diagnosed<Result> {
  readonly result: Result;
  /** To be printed. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A result with the diagnostics of every step that led to it. */
export function withDiagnostics<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  steps: readonly Diagnostics[],
): Diagnosed<Result> {
  return {
    result: { ...result, diagnostics: [...steps.flatMap(({ stored }) => stored), ...result.diagnostics] },
    diagnostics: [...steps.flatMap(({ printed }) => printed), ...result.diagnostics],
  };
}
