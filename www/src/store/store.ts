/**
 * All of the user's work, as records whose ids never change. Reads come from memory and are reactive.
 * A write shows at once, and reaches the database and the other tabs soon after.
 */

import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { afterChange, type Change, readChange, writeChange } from "./changes";
import {
  type Attachment,
  attachmentsIn,
  type Entry,
  freshId,
  type Kind,
  type Records,
  revisionOf,
} from "./records";
import type { BrowserStorage } from "./storage";

/** Browsers allow about five million characters for all of a site's local storage. */
const MOST_JOURNAL_BYTES = 2_000_000;

export class Store {
  private readonly isFailing = signal(false);
  /** Whether something that the user made could not be stored. It is still in memory, and is tried again. */
  readonly hasFailed: ReadonlySignal<boolean> = this.isFailing;

  private readonly writer = freshId();
  private count = 0;
  private readonly cells = new Map<string, Signal<Entry | undefined>>();
  /** Changes when a record comes or goes. */
  private readonly membership = signal(0);

  private readonly unsaved = new Map<string, Change>();
  /** By id: the names under which the journal holds a change. */
  private readonly journalled = new Map<string, string[]>();
  private saving = Promise.resolve();
  private isSaveDue = false;
  private hasAskedToPersist = false;

  /** Bytes stay known for as long as anyone holds them, so that they can be stored again if need be. */
  private readonly bytesByKey = new Map<string, WeakRef<Uint8Array>>();
  private readonly keyByBytes = new WeakMap<Uint8Array, string>();
  private readonly storedKeys = new Set<string>();

  private readonly ofTab = new Map<string, Signal<unknown>>();

  private constructor(readonly storage: BrowserStorage) {}

  /** Where storage is forbidden, the store works in memory. */
  static async open(storage: BrowserStorage): Promise<Store> {
    const store = new Store(storage);
    storage.onWrite((ids) => void store.reread(ids));
    await store.refresh();
    await store.replayJournal();
    return store;
  }

  private cell(id: string) {
    const cell = this.cells.get(id) ?? signal<Entry | undefined>(undefined);
    this.cells.set(id, cell);
    return cell;
  }

  private show(id: string, entry: Entry | undefined) {
    const cell = this.cell(id);
    const before = cell.peek();
    if (revisionOf(before) === revisionOf(entry) && before?.savedAt === entry?.savedAt) return;
    batch(() => {
      cell.value = entry;
      if (!before || !entry) this.membership.value = this.membership.peek() + 1;
    });
  }

  /** What this tab has yet to save is newer than anything stored. */
  private showStored(id: string, entry: Entry | undefined) {
    if (!this.unsaved.has(id)) this.show(id, entry);
  }

  private async reread(ids: string[]) {
    for (const id of new Set(ids)) {
      await this.storage.read(id).then(
        (entry) => this.showStored(id, entry),
        () => {},
      );
    }
  }

  /** Reads everything again, since a tab that was asleep has not heard of the others' writes. */
  async refresh() {
    const entries = await this.storage.readAll().catch(() => undefined);
    if (!entries) return;
    const stored = new Map(entries.map((entry) => [entry.id, entry]));
    batch(() => {
      for (const id of new Set([...this.cells.keys(), ...stored.keys()])) this.showStored(id, stored.get(id));
    });
  }

  get<K extends Kind>(kind: K, id: string): Entry<K> | undefined {
    const entry = this.cell(id).value;
    return entry?.kind === kind ? (entry as Entry<K>) : undefined;
  }

  /** Without a kind, every record. */
  all<K extends Kind>(kind?: K): Entry<K>[] {
    this.membership.value;
    return [...this.cells.values()].flatMap((cell) => {
      const entry = cell.peek();
      return entry && (!kind || entry.kind === kind) ? [cell.value as Entry<K>] : [];
    });
  }

  put<K extends Kind>(kind: K, id: string, value: Records[K], { isOwn = true } = {}): Entry<K> {
    const attachments = attachmentsIn(value);
    const entry = { id, kind, value, isOwn, attachments, savedAt: Date.now() };
    const own = { ...entry, writer: this.writer, count: ++this.count };
    this.putEntry(own);
    if (isOwn && !this.hasAskedToPersist) void this.storage.persist();
    this.hasAskedToPersist ||= isOwn;
    return own;
  }

  /** For a record that was made elsewhere, and keeps its date and its revision. */
  putEntry(entry: Entry) {
    this.change(entry.id, entry);
  }

  remove(id: string) {
    this.change(id, undefined);
  }

  private change(id: string, entry: Entry | undefined) {
    const files = new Map<string, Uint8Array>();
    for (const key of entry?.attachments ?? []) {
      const bytes = this.bytesByKey.get(key)?.deref();
      if (bytes) files.set(key, bytes);
    }
    const earlier = this.unsaved.get(id);
    const base = earlier ? earlier.base : revisionOf(this.cell(id).peek());
    this.unsaved.set(id, { id, entry, base, files });
    this.show(id, entry);
    void this.save();
  }

  /** The caller puts it in a record straight away, or else holds on to the bytes. */
  attach(bytes: Uint8Array, key = this.keyByBytes.get(bytes) ?? freshId()): Attachment {
    this.keyByBytes.set(bytes, key);
    this.bytesByKey.set(key, new WeakRef(bytes));
    return { attachmentKey: key };
  }

  async read({ attachmentKey: key }: Attachment): Promise<Uint8Array> {
    const known = this.bytesByKey.get(key)?.deref();
    if (known) return known;
    const bytes = await this.storage.readAttachment(key);
    if (!bytes) throw new Error("A file that belongs to it is no longer stored in this browser.");
    this.attach(bytes, key);
    this.storedKeys.add(key);
    return bytes;
  }

  /** Resolves when every write so far has been made, or has failed. */
  save(): Promise<void> {
    if (!this.isSaveDue) this.saving = this.saving.then(() => this.saveAll());
    this.isSaveDue = true;
    return this.saving;
  }

  /** Each has a transaction of its own, so that one that is too large does not hold back the rest. */
  private async saveAll() {
    this.isSaveDue = false;
    const changes = [...this.unsaved.values()];
    const results = await Promise.allSettled(changes.map((change) => this.saveOne(change)));
    this.isFailing.value = changes.some(
      ({ entry }, at) => entry?.isOwn && results[at]?.status === "rejected",
    );
  }

  private async saveOne(change: Change) {
    const { id, files } = change;
    const entries = await this.storage.write(id, (stored) => afterChange(stored, change), files);
    for (const key of files.keys()) this.storedKeys.add(key);
    const later = this.unsaved.get(id);
    if (later && later !== change) {
      later.base = revisionOf(change.entry);
    } else {
      this.unsaved.delete(id);
      for (const name of this.journalled.get(id) ?? []) this.storage.writeJournal(name);
      this.journalled.delete(id);
    }
    for (const entry of entries) this.showStored(entry.id, entry);
  }

  /** For a page that is about to close. Returns whether all that the user made is now safe. */
  writeJournal(): boolean {
    let isSafe = true;
    for (const change of this.unsaved.values()) {
      const name = `${this.writer} ${change.id}`;
      const files = new Map([...change.files].filter(([key]) => !this.storedKeys.has(key)));
      const fits = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0) <= MOST_JOURNAL_BYTES;
      if (fits && this.storage.writeJournal(name, writeChange({ ...change, files }))) {
        this.journalled.set(change.id, [...(this.journalled.get(change.id) ?? []), name]);
      } else if (change.entry?.isOwn) {
        isSafe = false;
      }
    }
    return isSafe;
  }

  private async replayJournal() {
    const journal = this.storage.readJournal().map(([name, text]) => ({ name, change: readChange(text) }));
    journal.sort((a, b) => (a.change.entry?.savedAt ?? 0) - (b.change.entry?.savedAt ?? 0));
    for (const { name, change } of journal) {
      for (const [key, bytes] of change.files) this.attach(bytes, key);
      this.journalled.set(change.id, [...(this.journalled.get(change.id) ?? []), name]);
      this.unsaved.set(change.id, change);
      this.show(change.id, change.entry);
      await this.save();
    }
  }

  /** A value that belongs to this tab's view, and outlives a reload. It is no work, and may be lost. */
  inTab<T>(name: string): Signal<T | undefined> {
    const known = this.ofTab.get(name);
    if (known) return known as Signal<T | undefined>;
    const text = this.storage.readTab(name);
    const made = signal<T | undefined>(text === undefined ? undefined : JSON.parse(text));
    made.subscribe((value) => this.storage.writeTab(name, JSON.stringify(value)));
    this.ofTab.set(name, made);
    return made;
  }
}
