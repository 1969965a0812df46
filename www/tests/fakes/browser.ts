/** A browser's storage, and its tabs with their histories. */

import { IDBFactory } from "fake-indexeddb";

export class WebStorage {
  items = new Map();
  isFull = false;

  get length() {
    return this.items.size;
  }
  key = (at) => [...this.items.keys()][at] ?? null;
  getItem = (key) => this.items.get(key) ?? null;
  removeItem = (key) => this.items.delete(key);
  setItem(key, text) {
    if (this.isFull) throw new DOMException("Full", "QuotaExceededError");
    this.items.set(key, text);
  }
}

/** One with nothing stored. Returns its local storage. */
export function freshBrowser() {
  globalThis.indexedDB = new IDBFactory();
  return new WebStorage();
}

/** What outlives a reload. */
export const freshSession = (hash = "") => ({
  entries: [{ hash, state: null }],
  at: 0,
  storage: new WebStorage(),
});

export function windowOf(localStorage, session = freshSession(), type = "navigate") {
  const window = new EventTarget();
  const entry = (state, hash) => ({ state: structuredClone(state), hash: hash === "#" ? "" : hash });
  const history = {
    get state() {
      return session.entries[session.at].state;
    },
    replaceState(state, _, hash) {
      session.entries[session.at] = entry(state, hash);
    },
    pushState(state, _, hash) {
      session.entries.splice(++session.at, Infinity, entry(state, hash));
    },
    go(by) {
      if (!session.entries[session.at + by]) return;
      session.at += by;
      window.dispatchEvent(new Event("popstate"));
    },
  };
  const location = {
    get hash() {
      return session.entries[session.at].hash;
    },
    get href() {
      return this.hash;
    },
    assign(hash) {
      history.pushState(null, "", hash);
      window.dispatchEvent(new Event("popstate"));
    },
  };
  const performance = { getEntriesByType: () => [{ type }] };
  const sessionStorage = session.storage;
  return Object.assign(window, {
    history,
    location,
    performance,
    localStorage,
    sessionStorage,
    navigator: {},
  });
}
