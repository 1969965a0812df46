/** All of the user's work as one file: a zip that holds the records as JSON, and each attachment. */

import { strFromU8, strToU8, unzipSync, type Zippable, zipSync } from "fflate";
import { type Entry, freshId, isListed, visitId } from "./records";
import type { Store } from "./store";

export const ARCHIVE_EXTENSION = "schedlab";
const INDEX = "work.json";
const VERSION = 1;
/** The most that a file may unpack to. */
const MOST_BYTES = 2 ** 30;

export async function writeArchive(store: Store): Promise<Uint8Array> {
  const own = store.all().filter(({ isOwn }) => isOwn);
  const visits = own.flatMap(({ id }) => store.get("visit", visitId(id)) ?? []);
  const files: Zippable = {
    [INDEX]: strToU8(JSON.stringify({ version: VERSION, records: [...own, ...visits] })),
  };
  for (const key of own.flatMap(({ attachments }) => attachments)) {
    // One file that the browser has lost must not keep the user from saving the rest.
    const bytes = await store.read({ attachmentKey: key }).catch(() => undefined);
    if (bytes) files[key] = bytes;
  }
  // It is not compressed, as that would hold the page up for seconds where the work is large.
  return zipSync(files, { level: 0 });
}

const isEntry = (entry: Partial<Entry> | null) =>
  typeof entry?.id === "string" &&
  typeof entry.kind === "string" &&
  entry.value !== undefined &&
  entry.value !== null &&
  Array.isArray(entry.attachments);

function unpack(archive: Uint8Array) {
  try {
    let size = 0;
    const files = unzipSync(archive, {
      filter({ originalSize }) {
        size += originalSize;
        if (size > MOST_BYTES) throw new RangeError("It is too large.");
        return true;
      },
    });
    const index: { version: number; records: Entry[] } = JSON.parse(
      strFromU8(files[INDEX] ?? new Uint8Array()),
    );
    if (index.version > VERSION || index.records.every(isEntry)) return { files, ...index };
  } catch {}
  throw new Error("It is damaged, or it is not a file that “Save all my work” wrote.");
}

/**
 * Adds the file's work to the store, and returns how many of its pieces were new. A problem, rule or study
 * that differs from the one here stands beside it. There can be only one of anything else, so `prefersFile` is asked.
 */
export function readArchive(
  store: Store,
  archive: Uint8Array,
  prefersFile: (count: number) => boolean,
): number {
  const { files, version, records } = unpack(archive);
  if (version > VERSION) throw new Error("It was saved by a later version of Schedlab.");
  const here = new Map(store.all().map((entry) => [entry.id, entry]));
  const contentOf = ({ kind, value }: Entry) => JSON.stringify([kind, value]);
  const listedHere = new Set([...here.values()].filter(isListed).map(contentOf));
  const rivalOf = (entry: Entry) => {
    const rival = here.get(entry.id);
    return rival && contentOf(rival) !== contentOf(entry) ? rival : undefined;
  };
  const contested = records.filter((entry) => entry.isOwn && !isListed(entry) && rivalOf(entry));
  const replaced = contested.length > 0 && prefersFile(contested.length) ? contested : [];

  const taken = records.flatMap((entry) => {
    if (!here.has(entry.id) || replaced.includes(entry)) return [entry];
    return isListed(entry) && !listedHere.has(contentOf(entry)) ? [{ ...entry, id: freshId() }] : [];
  });
  for (const entry of taken) {
    for (const key of entry.attachments) if (files[key]) store.attach(files[key], key);
    store.putEntry(entry);
  }
  return taken.filter(({ isOwn }) => isOwn).length;
}
