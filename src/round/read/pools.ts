import { groupBy } from '../../base/collections.js';
import { toDiagnostic } from '../../base/diagnostics.js';
import { MAX_CANDIDATES } from '../../base/limits.js';
import { byText } from '../../base/order.js';
import type { Diagnostic } from '../../formats.js';
import { decoded } from '../../parse/encoded.js';
import type { Field } from '../../parse/field.js';
import type { Document } from '../../parse/select.js';
import { diagnosticsOf, open } from '../../parse/source.js';
import type { Agenda, Fields } from '../agenda.js';
import { flawClause, flawOf, type Candidate, type Pool } from '../pool.js';
import { aboutAgents } from './agent-messages.js';
import {
  agentOf,
  arePlain,
  isNoAgent,
  lookupIn,
  outsider,
  staleRound,
  type AgentSource,
  type Lookup,
} from './authorship.js';
import { readCandidates } from './candidates.js';
import { POOL, poolKind } from './kinds.js';
import { mapped } from './plan-fields.js';
import { numericKeys } from './quality.js';

type Received = Exclude<Pool, { state: 'missing' }>;

export interface Pools {
  /** One for each agent of the cohort, by id. */
  readonly pools: Pool[];
  /** The names of the sources that were taken for pools. */
  readonly files: string[];
  readonly diagnostics: Diagnostic[];
}

/**
 * `expected` are the agents that should have a pool: the roster, or whoever has a folder. Any pool that is
 * not of `only` is passed over.
 */
export function readPools(
  sources: Iterable<AgentSource>,
  agenda: Agenda,
  expected: Iterable<string>,
  only?: ReadonlySet<string>,
): Pools {
  const kind = poolKind(agenda.fields);
  const received: Received[] = [];
  const files: string[] = [];
  const diagnostics: Diagnostic[][] = [];

  for (const source of sources) {
    const found = open(source, kind);
    if (isNoAgent(source, found)) continue;
    const pool = 'parts' in found ? readPool(source, found, agenda) : null;
    const agent = pool?.agent ?? source.agent;
    const stranger = outsider(agent, agenda.roster);
    files.push(source.name);
    if (only && !only.has(agent)) continue;
    const said = diagnosticsOf(source.name, found);
    diagnostics.push(stranger ? [...(pool ? [] : said), toDiagnostic(stranger, source.name)] : said);
    if (stranger) continue;
    const why = said.find(({ severity }) => severity === 'warning')?.message ?? '';
    received.push(
      pool && pool.state !== 'unreadable' ? pool : { agent, state: 'unreadable', files: [source.name], why },
    );
  }

  const byAgent = groupBy(received, (pool) => pool.agent);
  const missing = [...expected].filter((agent) => !byAgent.has(agent)).sort(byText);
  const pools: Pool[] = missing.map((agent) => ({ agent, state: 'missing' }));
  for (const [agent, all] of byAgent) {
    const current = all.filter((pool) => pool.state !== 'stale');
    if (current.length < 2) pools.push(current[0] ?? all[0]!);
    else {
      const names = current.flatMap((pool) => (pool.state === 'read' ? pool.file : pool.files));
      const clash = aboutAgents.two_pools(agent, names);
      diagnostics.push([toDiagnostic(clash, names[1])]);
      pools.push({ agent, state: 'unreadable', files: names, why: clash.message });
    }
  }
  if (missing.length > 0) diagnostics.push([toDiagnostic(aboutAgents.missing_pool(missing))]);
  return { pools: pools.sort((a, b) => byText(a.agent, b.agent)), files, diagnostics: diagnostics.flat() };
}

function readPool(source: AgentSource, { parts, header, cutOff }: Document, agenda: Agenda): Received {
  const [first] = parts;
  const file = source.name;
  if (!first) return { agent: source.agent, state: 'read', file, choice: null, candidates: [] };
  const lookup = lookupIn(first, header);
  const agent = agentOf(source, lookup);
  const unreadable = { agent, state: 'unreadable', files: [file], why: '' } as const;
  if (!arePlain(lookup, ['agent', 'round'])) return unreadable;
  const round = staleRound(first, lookup, agenda);
  if (round !== undefined) return { agent, state: 'stale', file, round };

  const written = entriesOf(first, parts, agenda.fields)?.map(decoded);
  // The last candidate may have lost its review.
  const entries = cutOff && !written?.at(-1)?.origin.showsItsEnd ? written?.slice(0, -1) : written;
  if (entries && entries.length > MAX_CANDIDATES) {
    first.report(aboutAgents.too_many_candidates(MAX_CANDIDATES));
    return unreadable;
  }
  const candidates = readCandidates(entries ?? [], agenda);
  if (candidates.length === 0 && (entries?.length !== 0 || first.origin.cut || cutOff)) return unreadable;
  if (candidates.length === 0) first.report(aboutAgents.empty_pool());
  else if (candidates.every((candidate) => flawOf(candidate, agenda)))
    first.report(
      aboutAgents.no_usable_candidate(
        agenda.minQuality !== null,
        candidates.some(({ quality }) => quality !== null) ? [] : numericKeys(entries!),
      ),
    );
  return { agent, state: 'read', file, choice: readChoice(lookup, candidates, agenda), candidates };
}

/** The fields that should each be a candidate, or null where `candidates` is no list. */
function entriesOf(first: Field, parts: readonly Field[], fields: Fields): readonly Field[] | null {
  const list = decoded(mapped(first, fields.candidates)[0] ?? first.get('candidates'));
  if (!list) {
    if (Object.values(fields).flat().length === 0) first.report(aboutAgents.bare_candidates());
    const isHeading =
      parts.length > 1 &&
      first.isMap &&
      first.children().every(({ key }) => /^(agent|round|choice)$/i.test(String(key)));
    return parts.slice(isHeading ? 1 : 0);
  }
  if (list.isList || list.value == null) return list.children();
  if (POOL.shapeOf(list) === 'part') return [list];
  if (list.isMap) list.report(aboutAgents.candidates_by_id());
  else if (!list.isFaulty())
    list.report(
      aboutAgents.bad_field('candidates', 'a list of maps, each with "id", "quality" and "labels"'),
    );
  return list.isMap ? list.children() : null;
}

function readChoice(lookup: Lookup, candidates: readonly Candidate[], agenda: Agenda): string | null {
  const field = lookup('choice');
  const id = arePlain(lookup, ['choice']) ? field?.text()?.trim() : null;
  if (!field || !id || candidates.length === 0) return null;
  const chosen = candidates.find((candidate) => candidate.id === id);
  const flaw = chosen && flawOf(chosen, agenda);
  if (!chosen)
    field.report(
      aboutAgents.choice_not_found(
        id,
        candidates.map((candidate) => candidate.id),
      ),
    );
  else if (flaw) field.report(aboutAgents.choice_not_usable(id, flawClause(flaw, chosen.quality, agenda)));
  return chosen ? id : null;
}
