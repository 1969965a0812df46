/** The front door: whether it is on show, and what a returning user may go on with. */

import { effect, signal } from "@preact/signals";
import { openings, outline } from "./problem";
import { inBrowserStorage } from "./tabStorage";

export const isAtDoor = signal(false);

// Opening a problem, by whatever means, leads in.
effect(() => {
  openings.value;
  isAtDoor.value = false;
});

export interface Left {
  hash: string;
  title: string;
}

/** The latest problem, and the latest that was the user's own, which a look at an example must not push out. */
const KEYS = ["latest", "latest own"] as const;

export function noteLeft(hash: string) {
  const { front, source } = outline.peek();
  const left: Left = { hash, title: front.title || "Your problem" };
  for (const key of source?.type === "example" ? [KEYS[0]] : KEYS) {
    inBrowserStorage((storage) => storage.setItem(`schedlab ${key}`, JSON.stringify(left)));
  }
}

export function leftEarlier(): Left[] {
  const read = (key: string): Left | undefined =>
    inBrowserStorage((storage) => JSON.parse(storage.getItem(`schedlab ${key}`) ?? "null") ?? undefined);
  const [latest, own] = KEYS.map(read);
  return [latest, own?.hash === latest?.hash ? undefined : own].filter((each) => each !== undefined);
}
