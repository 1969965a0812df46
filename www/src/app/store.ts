/** Problem files in the browser's storage. They go in as bytes, since WebKit's private windows refuse a Blob. */
import { get, keys, set } from "idb-keyval";

export async function store(key: string, file: Blob) {
  await set(key, await file.arrayBuffer());
}

/** The first release stored Blobs. */
export async function stored(key: string): Promise<Blob | undefined> {
  const entry = await get<Blob | ArrayBuffer>(key);
  return entry && new Blob([entry]);
}

/** The keys that start so, without that start. */
export async function storedUnder(prefix: string): Promise<string[]> {
  return (await keys<string>())
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}
