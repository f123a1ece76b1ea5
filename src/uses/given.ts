// What a use case is given, and what it gives back. The command fills these from files, and the library from data.
import { basename, join } from 'node:path';
import { remembered, type HistorySource } from '../history/remember.js';
import { finding, located, type Finding } from '../messages/diagnostics.js';
import { InputError, refuse } from '../messages/input-error.js';
import { isDecided } from '../model/experiment.js';
import type { Allocation, Assignment, Diagnostic } from '../model/formats.js';
import { suggestion } from '../model/labels.js';
import type { Plan } from '../model/report.js';
import { planOf } from '../read/plan.js';
import type { AgentSource, Source } from '../read/source.js';
import { readStored, type Stored, type StoredKind } from '../read/stored.js';

export type Loaded<K extends StoredKind> = Extract<Stored, { kind: K }> & {
  readonly diagnostics: readonly Diagnostic[];
};

export function accepted<K extends StoredKind>(source: Source, kinds: readonly K[]): Loaded<K> {
  const { stored, diagnostics } = readStored(source, kinds);
  if (!stored) throw new InputError(diagnostics);
  return { ...stored, diagnostics };
}

/** The pools or the reports of a round. */
export interface AgentFiles {
  /** As the user named them. */
  readonly name: string;
  /** The folder that their names are relative to. Empty for data in memory. */
  readonly root: string;
  readonly sources: Iterable<AgentSource>;
  /** The agents that have a folder, whether or not there is a file in it. */
  readonly folders: readonly string[];
  /** What was noticed in finding them. */
  readonly diagnostics?: readonly Diagnostic[];
}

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
  /** The paths of the files that were found and read. */
  readonly inputs: readonly string[];
}

/** A result with the diagnostics of every step that led to it. */
export function diagnosed<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  steps: readonly Diagnostics[],
  inputs: readonly string[] = [],
): Diagnosed<Result> {
  return {
    result: { ...result, diagnostics: [...steps.flatMap(({ stored }) => stored), ...result.diagnostics] },
    diagnostics: [...steps.flatMap(({ printed }) => printed), ...result.diagnostics],
    inputs,
  };
}

export function assignmentOf({ assignments }: Allocation, agent: string): Assignment {
  const agents = assignments.map((entry) => entry.agent);
  return assignments[agents.indexOf(agent)] ?? noSuchAgent(agent, agents);
}

export function noSuchAgent(agent: string, agents: readonly string[]): never {
  return refuse(finding('no_such_agent', agent, suggestion(agent, agents), agents));
}

export function areOtherRounds(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a.trim() !== b.trim();
}

/** The plan as the flags leave it, with what was noticed in loading it. */
export interface LoadedPlan extends Plan {
  /** The round that its file names. */
  readonly writtenRound: string | null;
  readonly diagnostics: readonly Diagnostic[];
}

export function planFrom(
  loaded: Loaded<'agenda' | 'allocation'>,
  flags: Parameters<typeof planOf>[1],
): LoadedPlan {
  return { ...planOf(loaded, flags), writtenRound: loaded.agenda.round, diagnostics: loaded.diagnostics };
}

export function historyDiagnostics(
  sources: readonly HistorySource[] = [],
  round: string | null,
): Diagnostics {
  return ofNamed(
    sources.flatMap((source) => {
      const tried = remembered([source], round).filter(({ text }) => text !== '');
      return tried.length === 0 || tried.some(isDecided)
        ? source.diagnostics
        : [...source.diagnostics, located(finding('closes_nothing', tried.length), source.name)];
    }),
  );
}
