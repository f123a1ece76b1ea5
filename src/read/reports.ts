import { finding, located } from '../messages/diagnostics.js';
import type { Agenda } from '../model/agenda.js';
import type { Diagnostic } from '../model/formats.js';
import { textOf } from '../model/ideas.js';
import { keyOf } from '../model/labels.js';
import type { Intent, Report } from '../model/report.js';
import { agentOf, arePlain, isNoAgent, lookupIn, outsider, staleRound, type Lookup } from './authorship.js';
import { foldedKey, type Field } from './field.js';
import { reportKind, type Kind } from './kinds.js';
import { readLabels } from './labels.js';
import { diagnosticsOf, open, type AgentSource } from './source.js';

const UNFINISHED = new Set(['planned', 'pending', 'running']);

export interface Reports {
  readonly reports: Report[];
  /** The names of the sources that were taken for reports. */
  readonly files: string[];
  readonly diagnostics: Diagnostic[];
}

/** `cohort` says who belongs and what they were assigned. No label is ever taken from it. */
export function readReports(
  sources: Iterable<AgentSource>,
  agenda: Agenda,
  cohort: ReadonlyMap<string, Pick<Intent, 'candidate'>> | null,
): Reports {
  const kind = reportKind(agenda.axes);
  const reports: Report[] = [];
  const files: string[] = [];
  const diagnostics: Diagnostic[][] = [];

  for (const source of sources) {
    const found = open(source, kind);
    if (isNoAgent(source, found)) continue;
    files.push(source.name);
    if ('failure' in found) {
      const stranger = outsider(source.agent, cohort);
      if (!stranger) reports.push({ agent: source.agent, state: 'unreadable' });
      diagnostics.push(diagnosticsOf(source.name, found), stranger ? [located(stranger, source.name)] : []);
      continue;
    }
    for (const part of found.parts) {
      const lookup = lookupIn(part, found.header);
      const agent = agentOf(source, lookup);
      const stranger = outsider(agent, cohort);
      if (stranger) (lookup('agent') ?? part).report(stranger);
      else reports.push(readReport(agent, part, lookup, kind, agenda, cohort?.get(agent)?.candidate ?? null));
    }
    diagnostics.push(diagnosticsOf(source.name, found));
  }
  return { reports, files, diagnostics: diagnostics.flat() };
}

function readReport(
  agent: string,
  field: Field,
  lookup: Lookup,
  kind: Kind,
  agenda: Agenda,
  assigned: string | null,
): Report {
  if (!field.isMap) field.report(finding('bad_field', 'report', 'a map with "status" and "labels"'));
  // What was cut off may have been the status that says nothing was built.
  if (!field.isMap || field.origin.cut || !arePlain(lookup, ['agent', 'round', 'status']))
    return { agent, state: 'unreadable' };
  if (['outcome', 'plan', 'alternatives'].every((key) => field.has(key))) {
    field.report(finding('echoed_plan'));
    return { agent, state: 'unreadable' };
  }
  if (staleRound(field, lookup, agenda) !== undefined) return { agent, state: 'stale' };

  const status = keyOf(lookup('status')?.text() ?? '');
  if (agenda.unbuilt.some((unbuilt) => foldedKey(unbuilt) === status)) return { agent, state: 'not_built' };
  if (UNFINISHED.has(status)) return { agent, state: 'unfinished' };
  if (field.has('status') && kind.shapeOf(field) === 'form') {
    field.report(finding('blank_form'));
    return { agent, state: 'unfinished' };
  }

  const candidate = lookup('candidate');
  const named = candidate?.text()?.trim();
  if (named && assigned !== null && named !== assigned)
    candidate!.report(finding('other_candidate', named, assigned));
  const text = textOf({ title: lookup('title')?.value, summary: lookup('summary')?.value });
  const labels = readLabels(field, agenda.axes, {
    hasText: text !== '',
    owner: () => 'This report',
    keepUnlisted: true,
    // An explicit null is an honest "I do not know", and changes may label an axis that has paths.
    misses: (axis, written) => written?.value !== null && axis.paths.size === 0,
  });
  return {
    agent,
    state: 'built',
    labels,
    text,
  };
}
