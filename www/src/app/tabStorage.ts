/** What must outlive a reload, but not the tab. Where storage is forbidden, nothing is kept. */

export function inTabStorage<T>(action: (storage: Storage) => T): T | undefined {
  try {
    return action(sessionStorage);
  } catch {
    return undefined;
  }
}

/** `about` says what the value belongs to. Only the latest is kept under each name. */
export function keepInTab(name: string, about: string, value: unknown) {
  inTabStorage((storage) => storage.setItem(name, JSON.stringify([about, value])));
}

export function keptInTab<T>(name: string, about: string): T | undefined {
  const [its, value] =
    inTabStorage((storage): [string?, T?] => JSON.parse(storage.getItem(name) ?? "[]")) ?? [];
  return its === about ? value : undefined;
}
