// What a use case is given, and what it gives back. The command fills these from files, and the library from data.
import { basename, join } from 'node:path';
import { finding, located, type Finding } from '../messages/diagnostics.js';
import type { Allocation, Assignment, Diagnostic } from '../model/formats.js';
import { suggestion } from '../model/labels.js';
import type { AgentSource, Source } from '../read/source.js';
import { readStored, type Stored, type StoredKind } from '../read/stored.js';
import { InputError, refuse } from './input-error.js';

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
export interface Said {
  readonly stored: readonly Diagnostic[];
  readonly printed: readonly Diagnostic[];
}

const renamed = (diagnostics: readonly Diagnostic[], rename: (file: string) => string): Diagnostic[] =>
  diagnostics.map((diagnostic) => ({ ...diagnostic, file: diagnostic.file && rename(diagnostic.file) }));

/** Of files that were named by their paths. */
export const ofNamed = (printed: readonly Diagnostic[]): Said => ({
  printed,
  stored: renamed(printed, basename),
});

/** Of files that were found under a folder. */
export const ofFound = (root: string, stored: readonly Diagnostic[]): Said => ({
  stored,
  printed: renamed(stored, (file) => join(root, file)),
});

/** Of the run as a whole. */
export const ofRun = (findings: readonly Finding[]): Said => ofNamed(findings.map((found) => located(found)));

export interface Done<Result> {
  readonly result: Result;
  /** To be printed. */
  readonly diagnostics: readonly Diagnostic[];
  /** The paths of the files that were found and read. */
  readonly inputs: readonly string[];
}

/** A result with all that was said on the way to it. */
export function done<Result extends { diagnostics: Diagnostic[] }>(
  result: Result,
  said: readonly Said[],
  inputs: readonly string[] = [],
): Done<Result> {
  return {
    result: { ...result, diagnostics: [...said.flatMap(({ stored }) => stored), ...result.diagnostics] },
    diagnostics: [...said.flatMap(({ printed }) => printed), ...result.diagnostics],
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

export function otherRound(given: string | null | undefined, planned: string | null): Finding[] {
  return given == null || planned === null || given.trim() === planned.trim()
    ? []
    : [finding('other_round', given, planned)];
}
