/** Saving all of the user's work as one file, and opening that again. */

import { ARCHIVE_EXTENSION, readArchive, writeArchive } from "../store/archive";
import { messageOf } from "./core";
import { download } from "./download";
import { writeNow } from "./keeping";
import { ownSignal } from "./ownSignal";
import { store } from "./store";

/** How the opening of a file of saved work went. While there is something to say, Recent is on show. */
const [savedWorkNews, setSavedWorkNews] = ownSignal<{ text: string; isError: boolean } | undefined>(
  undefined,
);

export { savedWorkNews };

export const isSavedWork = ({ name }: File) => name.toLowerCase().endsWith(`.${ARCHIVE_EXTENSION}`);

export async function saveAllWork() {
  writeNow();
  download(new Blob([(await writeArchive(store)) as BlobPart]), "my work", ARCHIVE_EXTENSION);
}

const prefersFile = (count: number) =>
  confirm(
    `The file and this browser hold different versions of ${count} of your answers, attempts and drafts. ` +
      "Press OK to take those of the file, or Cancel to keep those of this browser.",
  );

export async function openSavedWork(file: File) {
  try {
    const count = readArchive(store, new Uint8Array(await file.arrayBuffer()), prefersFile);
    const added = count === 1 ? "One piece of work was" : `${count} pieces of work were`;
    const text =
      count === 0 ? `All the work in ${file.name} is here already.` : `${added} added from ${file.name}.`;
    setSavedWorkNews({ text, isError: false });
  } catch (error) {
    setSavedWorkNews({ text: `${file.name} was not opened. ${messageOf(error)}`, isError: true });
  }
}

export const dismissSavedWorkNews = () => setSavedWorkNews(undefined);
