/** Keeps the problem where a reload will find it: in the address if it fits there, else in the browser's storage. */

import { effect, signal } from "@preact/signals";
import { set } from "idb-keyval";
import type { Outline, Source } from "./core";
import { editor, outline } from "./problem";
import { store, stored, storedUnder } from "./store";
import { withProblem } from "./workers";

export type Whereabouts = Exclude<Source, { type: "file" }> | { type: "stored"; key: string };

/** Up to this many cells, a link is made at once on this thread. */
const SMALL = 4096;
const SETTLE_MS = 400;

/** Where the problem on screen can be found again; "pending" until it is safe, and "nowhere" if that failed. */
export const whereabouts = signal<Whereabouts | "pending" | "nowhere">("pending");

/** A version that came from storage, and so need not be stored again. */
let restored: { version: Outline; key: string } | undefined;

/** An entry is a problem file. */
export async function readStored(key: string): Promise<Blob | undefined> {
  try {
    // From here on no tab overwrites it. If storage is full, none can.
    await set(`opened:${key}`, true).catch(() => {});
    return await stored(`problem:${key}`);
  } catch {
    return undefined;
  }
}

export function markStored(key: string) {
  restored = { version: outline.value, key };
  whereabouts.value = { type: "stored", key };
}

async function keepLarge(): Promise<Whereabouts | "pending"> {
  const version = outline.value;
  const { file, link } = await withProblem((worker) => worker.write());
  if (link) return { type: "link", packed: link };
  const opened = await storedUnder("opened:");
  if (version !== outline.value) return "pending";
  const key = editor.entry(opened, crypto.getRandomValues(new BigUint64Array(1)).join(""));
  await store(`problem:${key}`, file);
  return { type: "stored", key };
}

function keepAtOnce({ source, tasks, machines }: Outline): Whereabouts | undefined {
  if (source && source.type !== "file") return source;
  const packed = tasks * Math.max(machines, 1) <= SMALL && editor.link();
  return packed ? { type: "link", packed } : undefined;
}

export function keepProblem() {
  effect(() => {
    const version = outline.value;
    if (restored?.version === version) return;
    const kept = keepAtOnce(version);
    whereabouts.value = kept ?? "pending";
    if (kept) return;
    const keep = async () => {
      if (restored?.version === version) return;
      const result = await keepLarge().catch(() => "nowhere" as const);
      if (version === outline.value) whereabouts.value = result;
    };
    const timer = setTimeout(keep, version.source ? 0 : SETTLE_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("beforeunload", (event) => {
    if (typeof whereabouts.value === "string") event.preventDefault();
  });
}
