import { type ReadonlySignal, signal } from "@preact/signals";

/** A signal that can be exported for reading, and the function with which its own module writes it. */
export function ownSignal<T>(first: T): [ReadonlySignal<T>, (value: T) => void] {
  const own = signal(first);
  const set = (value: T) => {
    own.value = value;
  };
  return [own, set];
}
