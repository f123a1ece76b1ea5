import { toDiagnostic, type Finding } from '../../base/diagnostics.js';
import { isPlaceholder, undecorated } from '../../base/spelling.js';
import type { Diagnostic } from '../../formats.js';
import { errorIn } from '../../parse/extract/run.js';
import type { Field } from '../../parse/field.js';
import type { Kind } from '../../parse/kind.js';
import { aboutSyntax } from '../../parse/messages.js';
import { fieldAt } from '../../parse/paths.js';
import { measuredIn } from '../../parse/scalars.js';
import { diagnosticsOf, open } from '../../parse/source.js';
import { labelAxes, type Agenda } from '../agenda.js';
import { textOf } from '../pool.js';
import type { Account, Intent, Report } from '../report.js';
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
import { reportKind } from './kinds.js';
import { readLabels } from './labels.js';
import { helpedByStatus, helpedIn } from './outcome.js';
import { saysFailed, stateOf, type State } from './status.js';

export type Assigned = Pick<Intent, 'candidate' | 'dealt'>;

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
  cohort: ReadonlyMap<string, Assigned> | null,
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
      diagnostics.push(
        diagnosticsOf(source.name, found),
        stranger ? [toDiagnostic(stranger, source.name)] : [],
      );
      continue;
    }
    for (const part of found.parts) {
      const lookup = lookupIn(part, found.header);
      const agent = agentOf(source, lookup);
      const stranger = outsider(agent, cohort);
      if (stranger) (lookup('agent') ?? part).report(stranger);
      else
        reports.push(
          found.cutOff
            ? { agent, state: 'unreadable' }
            : readReport(agent, part, lookup, kind, agenda, cohort?.get(agent)),
        );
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
  assigned: Assigned | undefined,
): Report {
  if (!field.isMap) field.report(aboutAgents.bad_field('report', 'a map with "status" and "labels"'));
  // What was cut off may have been the status that says nothing was built.
  if (!field.isMap || field.origin.cut || !arePlain(lookup, ['agent', 'round', 'status']))
    return { agent, state: 'unreadable' };
  const impostor = whyNoReport(field, lookup, kind, agenda);
  if (impostor) {
    field.report(impostor);
    return { agent, state: 'unreadable' };
  }
  if (staleRound(field, lookup, agenda) !== undefined) return { agent, state: 'stale' };

  const state = stateIn(lookup, agenda);
  const account = accountIn(lookup);
  if (state !== 'built') return { agent, state, ...account };
  if (field.has('status') && kind.shapeOf(field) === 'form') {
    field.report(aboutAgents.blank_form());
    return { agent, state: 'unfinished', ...account };
  }

  const candidate = lookup('candidate');
  const named = candidate?.text()?.trim();
  if (named && assigned?.candidate && ![assigned, ...assigned.dealt].some((plan) => plan.candidate === named))
    candidate!.report(aboutAgents.other_candidate(named, assigned.candidate));
  const labels = readLabels(field, agenda.axes, {
    hasText: account.text !== '',
    owner: () => 'This report',
    keepUnlisted: true,
    // An explicit null is an honest "I do not know", and changes may label an axis that has paths.
    misses: (axis, written) => written?.value !== null && axis.paths.size === 0,
  });
  return {
    agent,
    state: 'built',
    labels,
    files: agenda.parts ? pathsIn(lookup('files')) : [],
    ...account,
    value: agenda.metric && valueIn(field, lookup, agenda.metric.key),
    unanswered: ['helped', 'lesson'].filter((key) => !lookup(key)),
  };
}

/** Takes a list, or one text with a path on each line or between commas. */
function pathsIn(field: Field | undefined): string[] {
  const written = field?.isList
    ? field.children().map((item) => item.text() ?? '')
    : (field?.text() ?? '').split(/[,;\n]/);
  return written
    .map((path) => path.replaceAll('\\', '/').replace(/^[\s`]*(\.\/)*|(:[\d-]+)?[\s`]*$/g, ''))
    .filter(Boolean);
}

function accountIn(lookup: Lookup): Account {
  const said = (key: string): string | null => {
    const written = lookup(key)?.text()?.trim();
    return written === undefined || isPlaceholder(written) ? null : written;
  };
  const written = said('helped');
  const helped = written === null ? null : helpedIn(undecorated(written));
  if (helped === undefined) lookup('helped')!.report(aboutAgents.unclear_helped(written!));
  return {
    text: textOf({ title: lookup('title')?.value, summary: lookup('summary')?.value }),
    helped: helped ?? helpedByStatus(said('status') ?? '') ?? null,
    lesson: said('lesson'),
    namesRound: said('round') !== null,
    value: null,
  };
}

function valueIn(report: Field, lookup: Lookup, key: string): number | null {
  const metrics = lookup('metrics');
  const field = [fieldAt(report, key) ?? lookup(key), metrics && fieldAt(metrics, key)].find(
    (found) => found?.value != null && found.value !== '',
  );
  if (!field) return null;
  const written = typeof field.value === 'number' ? String(field.value) : field.text();
  const value = measuredIn(written ?? '', key);
  if (value === null) field.report(aboutAgents.not_a_value(key, written));
  return value;
}

/** An error message, or a copy of the plan, may lie where the report should be. */
function whyNoReport(field: Field, lookup: Lookup, kind: Kind, agenda: Agenda): Finding | null {
  const has = (...keys: string[]): boolean => keys.some((key) => field.has(key));
  const status = lookup('status');
  const isCandidate = !status && has('id') && has('quality', 'score', 'review');
  if (
    isCandidate ||
    kind.shapeOf(field) === 'plan' ||
    ['outcome', 'plan', 'alternatives'].every((key) => has(key))
  )
    return aboutSyntax.echoed_plan();

  const state = stateOf(status?.text() ?? '', agenda);
  const tellsOfWork = has('labels', 'summary', ...labelAxes(agenda).map(({ name }) => name));
  const error = ['error', 'errors', 'exception', 'traceback']
    .map((key) => field.get(key)?.value)
    .some((value) => [value].flat().some(Boolean));
  const isHttpError = /^[45]\d\d\b/.test(status?.text() ?? '');
  const isEmpty = !status && !has('title', 'candidate', 'agent', 'helped', 'lesson') && !saysFailed(lookup);
  if (tellsOfWork || state !== undefined || !(error || isHttpError || isEmpty)) return null;
  return aboutAgents.not_a_report(
    errorIn(field) ||
      field
        .children()
        .map((child) => child.text())
        .filter(Boolean)
        .join(' '),
  );
}

function stateIn(lookup: Lookup, agenda: Agenda): State {
  const field = lookup('status');
  const status = field?.text()?.trim() ?? '';
  const state = status === '' ? 'built' : stateOf(status, agenda);
  if (state !== 'unfinished' && saysFailed(lookup)) return 'not_built';
  if (state) return state;
  field!.report(
    agenda.built ? aboutAgents.unlisted_status(status, agenda.built) : aboutAgents.unknown_status(status),
  );
  return agenda.built ? 'not_built' : 'built';
}
