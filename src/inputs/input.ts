// A command reads paths on the command line, and the caller's data in the library. An Input is either.
export type Input = { readonly path: string } | { readonly name: string; readonly data: unknown };

export type Keyed<Value> = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

export const nameOfInput = (given: Input): string => ('path' in given ? given.path : given.name);

/** Returns undefined for anything but a record or a Map, since a caller in JavaScript may pass anything. */
export function entriesOf<Value>(keyed: Keyed<Value>): [string, Value][] | undefined {
  if (keyed instanceof Map) return [...(keyed as ReadonlyMap<string, Value>)];
  return Object.prototype.toString.call(keyed) === '[object Object]'
    ? Object.entries<Value>(keyed as Record<string, Value>)
    : undefined;
}
