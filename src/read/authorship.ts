// What pools and reports have in common: whether a file is one, whose it is, and of which round.
import { finding } from '../messages/diagnostics.js';
import type { Agenda } from '../model/agenda.js';
import { suggestion } from '../model/labels.js';
import type { Field } from './field.js';
import { isAgenda, isOurs } from './kinds.js';
import type { Found } from './select.js';
import { isMarkdown, type AgentSource } from './source.js';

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
  for (const field of odd) field!.report(finding('bad_field', String(field!.key), 'one word or number'));
  return odd.length === 0;
}

export function agentOf(source: AgentSource, lookup: Lookup): string {
  const field = lookup('agent');
  const named = field?.text()?.trim();
  if (!named || named === source.agent) return source.agent;
  if (!source.pathDecides) return named;
  field!.report(finding('agent_mismatch', named, source.agent));
  return source.agent;
}

/** The warning for an agent that is not in the cohort, or null where it is. */
export function outsider(
  agent: string,
  cohort: ReadonlyMap<string, unknown> | null,
): ReturnType<typeof finding> | null {
  if (!cohort || cohort.has(agent)) return null;
  // Comparing every stray file with every agent of a large cohort would be quadratic.
  return finding('outside_cohort', agent, cohort.size <= 200 ? suggestion(agent, cohort.keys()) : null);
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
  (field ?? document).report(finding('stale_file', named, round));
  return named;
}
