import { isRecord } from '../base/collections.js';
import type { Finding, Place } from '../base/diagnostics.js';
import { MAX_WARNINGS } from '../base/limits.js';
import { keyOf } from '../base/spelling.js';
import { aboutSyntax } from './messages.js';

/** Stands where a value has no one reading: it is cut off, broken, or given twice. */
export const UNREADABLE = Symbol('unreadable');

export interface PlacedFinding {
  readonly finding: Finding;
  readonly place: Place | null;
}

/** One note stands for all of its kind, and warnings stop past the limit, so junk cannot flood a run. */
export function addFinding(findings: PlacedFinding[], found: Finding, placeOf: () => Place | null): void {
  const isSpare =
    found.severity === 'note'
      ? findings.some((placed) => placed.finding.code === found.code)
      : found.severity === 'warning' && findings.length > 2 * MAX_WARNINGS;
  if (!isSpare) findings.push({ finding: found, place: placeOf() });
}

/** Where a value and its key begin in the text, and how a scalar was spelled. */
export interface Position {
  readonly at: number;
  keyAt?: number;
  readonly spelling?: string;
  readonly children?: Map<string | number, Position>;
}

/** The document that a field is part of. */
export interface Origin {
  /** Worked out on demand, so that a file with nothing to report never pays for it. */
  readonly positions: () => Position | undefined;
  readonly placeAt: (offset: number) => Place | null;
  readonly findings: PlacedFinding[];
  /** Whether any value is UNREADABLE. */
  readonly faulty: boolean;
  /** Whether the text ended before the document did. */
  readonly cut: boolean;
  /** JSON does, by its closing bracket. YAML that is cut off may still be valid. */
  readonly showsItsEnd?: boolean;
}

/** A value in a document, which knows its place and its spelling. */
export class Field {
  #keys: Map<string, string | null> | undefined;

  constructor(
    readonly value: unknown,
    readonly origin: Origin,
    readonly parent: Field | null = null,
    readonly key: string | number = '',
  ) {}

  /** Data that came from no text. */
  static of(value: unknown): Field {
    return Field.clean(
      value,
      () => null,
      () => undefined,
    );
  }

  /** A document that a quick parser read with nothing to report. `locate` parses it again, if a place is ever asked for. */
  static clean(value: unknown, placeAt: Origin['placeAt'], locate: () => Field | undefined): Field {
    let located: { root: Position | undefined } | undefined;
    const positions = (): Position | undefined => (located ??= { root: locate()?.origin.positions() }).root;
    return new Field(value, {
      positions,
      placeAt,
      findings: [],
      faulty: false,
      cut: false,
      showsItsEnd: true,
    });
  }

  get isMap(): boolean {
    return isRecord(this.value);
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  /** The value under exactly this key or position. */
  at(key: string | number): Field {
    const holder = this.value as Record<string | number, unknown>;
    const held = typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key);
    return new Field(held ? holder[key] : undefined, this.origin, this, key);
  }

  has(name: string): boolean {
    return isRecord(this.value) && (Object.hasOwn(this.value, name) || this.#index().has(foldedKey(name)));
  }

  /** The value under a key, which matches as labels do. Two near spellings are UNREADABLE. */
  get(name: string): Field | undefined {
    if (!isRecord(this.value)) return undefined;
    if (Object.hasOwn(this.value, name)) return new Field(this.value[name], this.origin, this, name);
    const written = this.#index().get(foldedKey(name));
    if (written === undefined) return undefined;
    if (written === null) return new Field(UNREADABLE, this.origin, this, name);
    const field = this.at(written);
    field.reportKey(aboutSyntax.key_spelling(written, name));
    return field;
  }

  /** The items of a list, or the values of a map. */
  children(): Field[] {
    if (Array.isArray(this.value))
      return Array.from(this.value, (item, index) => new Field(item, this.origin, this, index));
    return isRecord(this.value) ? Object.keys(this.value).map((key) => this.at(key)) : [];
  }

  /** A scalar as it was spelled: the id 1.10 is not 1.1. null for anything else. */
  text(): string | null {
    const { value } = this;
    if (typeof value === 'string') return value;
    if (typeof value !== 'number' && typeof value !== 'boolean') return null;
    return this.spelling() ?? String(value);
  }

  spelling(): string | undefined {
    return this.#position()?.spelling;
  }

  /** Whether this or anything in it is UNREADABLE. */
  isFaulty(): boolean {
    return (
      this.origin.faulty && (this.value === UNREADABLE || this.children().some((child) => child.isFaulty()))
    );
  }

  /** Where the value begins, or else the nearest thing that holds it. */
  place(): Place | null {
    const position = this.#position();
    return position ? this.origin.placeAt(position.at) : (this.parent?.place() ?? null);
  }

  report(found: Finding): void {
    addFinding(this.origin.findings, found, () => this.place());
  }

  reportKey(found: Finding): void {
    addFinding(this.origin.findings, found, () => {
      const at = this.#position()?.keyAt;
      return at === undefined ? this.place() : this.origin.placeAt(at);
    });
  }

  #position(): Position | undefined {
    return this.parent ? this.parent.#position()?.children?.get(this.key) : this.origin.positions();
  }

  #index(): Map<string, string | null> {
    if (this.#keys) return this.#keys;
    const keys = new Map<string, string | null>();
    for (const written of Object.keys(this.value as object)) {
      const key = foldedKey(written);
      keys.set(key, keys.has(key) ? null : written);
    }
    return (this.#keys = keys);
  }
}

const folded = new Map<string, string>();

/** The same few keys recur in every candidate of every pool, so their folded forms are kept. */
export function foldedKey(key: string): string {
  let known = folded.get(key);
  if (known === undefined) {
    known = keyOf(key);
    if (folded.size < 1000 && key.length < 100) folded.set(key, known);
  }
  return known;
}
