// The files that a command is pointed at by name: an agenda, or a result that cohort wrote.
import type { ErrorObject } from 'ajv';
import { InputError } from '../../base/diagnostics.js';
import { stepsOf } from '../../base/pointer.js';
import type { Allocation, Audit, Diagnostic, Measurement, Sweep } from '../../formats.js';
import { validate as isAllocation } from '../../generated/validate-allocation.js';
import { validate as isAudit } from '../../generated/validate-audit.js';
import { validate as isMeasurement } from '../../generated/validate-measurement.js';
import { validate as isSweep } from '../../generated/validate-sweep.js';
import { Field } from '../../parse/field.js';
import { isOurs } from '../../parse/kind.js';
import { aboutSyntax } from '../../parse/messages.js';
import { diagnosticsOf, open, type Source } from '../../parse/source.js';
import type { Agenda } from '../agenda.js';
import { withParts } from '../parts.js';
import { aboutAgenda } from './agenda-messages.js';
import { readAgenda } from './agenda.js';
import { AGENDA, RESULT } from './kinds.js';

export type Stored =
  | { readonly kind: 'agenda'; readonly agenda: Agenda }
  | { readonly kind: 'allocation'; readonly agenda: Agenda; readonly allocation: Allocation }
  | { readonly kind: 'measurement'; readonly measurement: Measurement }
  | { readonly kind: 'audit'; readonly audit: Audit }
  | { readonly kind: 'sweep'; readonly sweep: Sweep };

export type StoredKind = Stored['kind'];

/** The warnings that lose a part of the text and leave the rest sure. Any other stops the run. */
const HARMLESS = new Set(['text_cut_at_hash', 'numeric_path_order']);

const NAMES = {
  agenda: 'an agenda',
  allocation: 'an allocation',
  measurement: 'a measurement',
  audit: 'an audit',
  sweep: 'a sweep',
};

const VALIDATORS = { allocation: isAllocation, measurement: isMeasurement, audit: isAudit, sweep: isSweep };

/** @internal `stored` is null where there is an error. */
export function readStored<K extends StoredKind>(
  source: Source,
  kinds: readonly K[],
): { stored: Extract<Stored, { kind: K }> | null; diagnostics: Diagnostic[] } {
  const found = open(source, kinds.every((kind) => kind === 'agenda') ? AGENDA : RESULT);
  const root = 'parts' in found ? found.parts[0] : undefined;
  const stored = root && !root.origin.cut && !root.isFaulty() ? interpret(root, kinds) : null;
  const diagnostics = diagnosticsOf(source.name, found).map((diagnostic): Diagnostic =>
    diagnostic.severity === 'warning' && !HARMLESS.has(diagnostic.code)
      ? { ...diagnostic, severity: 'error' }
      : diagnostic,
  );
  const failed = diagnostics.some(({ severity }) => severity === 'error');
  return { stored: failed ? null : (stored as Extract<Stored, { kind: K }> | null), diagnostics };
}

function interpret(root: Field, kinds: readonly StoredKind[]): Stored | null {
  const format = isOurs(root) ? root.at('format').text()!.slice('cohort/'.length) : 'agenda';
  const kind = kinds.find((wanted) => wanted === format);
  if (!kind) {
    const found =
      !isOurs(root) && !root.has('axes')
        ? 'some other document'
        : (NAMES[format as StoredKind] ?? `a ${format} result`);
    root.report(
      aboutSyntax.wrong_document(
        found,
        kinds.map((wanted) => NAMES[wanted]),
      ),
    );
    return null;
  }
  if (kind === 'agenda') {
    const agenda = readAgenda(root);
    return agenda && { kind, agenda };
  }

  const version = root.at('version');
  const validate = VALIDATORS[kind];
  if (typeof version.value === 'number' && version.value > 1)
    version.report(aboutAgenda.newer_version(String(version.value)));
  else if (!validate(root.value)) reportDamage(root, validate.errors![0]!);
  else if (kind !== 'allocation') return { kind, [kind]: root.value } as unknown as Stored;
  else {
    // Places and spellings would cost a second parse of a large file, so they are sought only for a fault.
    const unplaced = Field.of(root.at('agenda').value);
    const agenda = readAgenda(unplaced, { isStored: true });
    if (unplaced.origin.findings.some(({ finding }) => finding.severity === 'error'))
      readAgenda(root.at('agenda'), { isStored: true });
    const allocation = root.value as Allocation;
    return agenda && { kind, agenda: withParts(agenda, allocation.parts), allocation };
  }
  return null;
}

function reportDamage(root: Field, { instancePath, message }: ErrorObject): void {
  const steps = stepsOf(instancePath);
  const field = steps.reduce((parent, step) => parent.at(parent.isList ? Number(step) : step), root);
  field.report(aboutAgenda.damaged_result(steps.join('.') || 'it', message ?? 'is invalid'));
}

export function resultOf(
  stored: Exclude<Stored, { kind: 'agenda' }>,
): Allocation | Measurement | Audit | Sweep {
  switch (stored.kind) {
    case 'allocation':
      return stored.allocation;
    case 'measurement':
      return stored.measurement;
    case 'audit':
      return stored.audit;
    case 'sweep':
      return stored.sweep;
  }
}

export type Loaded<K extends StoredKind> = Extract<Stored, { kind: K }> & {
  readonly diagnostics: readonly Diagnostic[];
};

/** @internal */
export function readOrRefuse<K extends StoredKind>(source: Source, kinds: readonly K[]): Loaded<K> {
  const { stored, diagnostics } = readStored(source, kinds);
  if (!stored) throw new InputError(diagnostics);
  return { ...stored, diagnostics };
}
