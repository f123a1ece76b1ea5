import { setFlagsFromString } from 'node:v8';

/** V8 lets the heap grow to several times what is in use. This trades some time for that memory, in the whole process. */
export function collectGarbageEarly(): void {
  setFlagsFromString('--heap-growing-percent=10');
}
