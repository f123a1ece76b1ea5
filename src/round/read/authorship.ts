// What pools and reports have in common: whether a file is one, whose it is, and of which round.
import type { Finding } from '../../base/diagnostics.js';
import { suggestion } from '../../base/spelling.js';
import type { Field } from '../../parse/field.js';
import { isOurs } from '../../parse/kind.js';
import type { Found } from '../../parse/select.js';
import { isMarkdown, type Source } from '../../parse/source.js';
import type { Agenda } from '../agenda.js';
import { aboutAgents } from './agent-messages.js';
import { isAgenda } from './kinds.js';

/** Looks a key up in a document, and then in the front matter above it. */
export type Lookup = (key: string) => Field | undefined;

export function lookupIn(...holders: (Field | undefined)[]): Lookup {
  return (key) => holders.find((holder) => holder?.has(key))?.get(key);
}

/** Prose, an agenda or a result of ours may lie among the agents' files, and is no agent. */
export function isNoAgent(source: AgentSource, found: Found): boolean {
  if ('ours' in source) return true;
  if ('parts' in found) return found.parts.some((part) => isOurs(part) || isAgenda(part));
  const { code } = found.failure.finding;
  return isMarkdown(source) && !source.pathDecides && (code === 'no_document' || code === 'empty_file');
}

/** Whether each of these keys is absent, null or one scalar. Reports those that are not. */
export function arePlain(lookup: Lookup, keys: readonly string[]): boolean {
  const odd = keys.map(lookup).filter((field) => field?.value != null && field.text() === null);
  for (const field of odd) field!.report(aboutAgents.bad_field(String(field!.key), 'one word or number'));
  return odd.length === 0;
}

export function agentOf(source: AgentSource, lookup: Lookup): string {
  const field = lookup('agent');
  const named = field?.text()?.trim();
  if (!named || named === source.agent) return source.agent;
  if (!source.pathDecides) return named;
  field!.report(aboutAgents.agent_mismatch(named, source.agent));
  return source.agent;
}

/** The warning for an agent that is not in the cohort, or null where it is. */
export function outsider(agent: string, cohort: ReadonlyMap<string, unknown> | null): Finding | null {
  if (!cohort || cohort.has(agent)) return null;
  // Comparing every stray file with every agent of a large cohort would be quadratic.
  return aboutAgents.outside_cohort(agent, cohort.size <= 200 ? suggestion(agent, cohort.keys()) : null);
}

/** The round that a stale document names, after reporting it. undefined where it is not stale. */
export function staleRound(
  document: Field,
  lookup: Lookup,
  { round, requiresRound }: Agenda,
): string | null | undefined {
  const field = lookup('round');
  const named = field?.text()?.trim() || null;
  if (named === null ? !requiresRound : round === null || named === round.trim()) return undefined;
  (field ?? document).report(aboutAgents.stale_file(named, round));
  return named;
}

/** A pool or a report, with the agent that its name or path stands for. */
export type AgentSource = Source & {
  readonly agent: string;
  /** The path names the agent, whatever the file says. */
  readonly pathDecides: boolean;
};

/** The pools or the reports of a round. */
export interface AgentFiles {
  /** As the user named them. */
  readonly name: string;
  /** The folder that their names are relative to. Empty for data in memory. */
  readonly root: string;
  readonly sources: Iterable<AgentSource>;
  /** The agents that have a folder, whether or not there is a file in it. */
  readonly folders: readonly string[];
  /** They were named by a pattern that matches nothing. */
  readonly isUnmatched?: boolean;
}
