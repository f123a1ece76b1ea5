/** Folds one more value into a 32-bit hash. It spreads well, and guards nothing. */
export function mixHash(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1) + 0x7f4a7c15;
  return (product ^ (product >>> 15)) >>> 0;
}

export function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = mixHash(hash, text.charCodeAt(at));
  return hash;
}
