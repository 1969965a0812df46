/** What must outlive a reload, but not the tab. Where storage is forbidden, nothing is kept. */

import { type Signal, signal } from "@preact/signals";

export function inTabStorage<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(sessionStorage);
  } catch {
    return undefined;
  }
}

/** What must outlive the tab too. */
export function inBrowserStorage<T>(action: (storage: Storage) => T): T | undefined {
  return inTabStorage(() => action(localStorage));
}

/** `about` says what the value belongs to. Returns whether there was room for it. */
export function keepInTab(name: string, about: string, value: unknown): boolean {
  const key = `${name}:${about}`;
  const keep = (storage: Storage) => {
    if (value === undefined) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify(value));
    return true;
  };
  return inTabStorage(keep) ?? false;
}

export function keptInTab<T>(name: string, about: string): T | undefined {
  return inTabStorage((storage) => {
    // The first release kept only the latest, under the name alone.
    const [its, latest]: [string?, T?] = JSON.parse(storage.getItem(name) ?? "[]");
    const own: T | null = JSON.parse(storage.getItem(`${name}:${about}`) ?? "null");
    return own ?? (its === about ? latest : undefined);
  });
}

/** A signal that outlives the tab, and follows other tabs' changes, so that none overwrites another's. */
export function keptSignal<T>(key: string, fresh: T): Signal<T> {
  const read = () =>
    inBrowserStorage<T | null>((storage) => JSON.parse(storage.getItem(key) ?? "null")) ?? fresh;
  const kept = signal(read());
  kept.subscribe(
    (value) => value !== fresh && inBrowserStorage((storage) => storage.setItem(key, JSON.stringify(value))),
  );
  addEventListener("storage", (event) => {
    if (event.key === key) kept.value = read();
  });
  return kept;
}
