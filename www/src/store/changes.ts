/** A write that is still to be made, and what it does to a record that another tab has changed meanwhile. */

import { strFromU8, strToU8 } from "fflate";
import { type Entry, freshId, isListed, revisionOf } from "./records";

export interface Change {
  id: string;
  /** Without one, the record is deleted. */
  entry?: Entry;
  /** The revision that the tab had seen. */
  base?: string;
  /** The bytes of those of its attachments that are in memory. */
  files: Map<string, Uint8Array>;
}

/** What takes the place of the stored record. A version that its writer never saw is not lost. */
export function afterChange(stored: Entry | undefined, { entry, base }: Change): Entry[] {
  const wanted = entry ? [entry] : [];
  if (!stored || revisionOf(stored) === base) return wanted;
  if (!entry) return [stored];
  if (stored.writer === entry.writer) return [stored.count > entry.count ? stored : entry];
  if (!isListed(entry)) return [stored.savedAt > entry.savedAt ? stored : entry];
  // What was only looked at gives way to what was made.
  if (!entry.isOwn) return [stored];
  return stored.isOwn ? [entry, { ...stored, id: freshId() }] : wanted;
}

export function writeChange({ files, ...change }: Change): string {
  return JSON.stringify({
    ...change,
    files: [...files].map(([key, bytes]) => [key, strFromU8(bytes, true)]),
  });
}

export function readChange(text: string): Change {
  const { files, ...change }: Omit<Change, "files"> & { files: [string, string][] } = JSON.parse(text);
  return { ...change, files: new Map(files.map(([key, bytes]) => [key, strToU8(bytes, true)])) };
}
