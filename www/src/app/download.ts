/** Hands files to the user. */

import { ownSignal } from "./ownSignal";

const PNG_SCALE = 2;

/** The latest file that was offered from a frame which may have dropped it. */
export const [doubtfulDownload, setDoubtfulDownload] = ownSignal<{ name: string; content: Blob } | undefined>(
  undefined,
);

/** A sandboxed frame drops a download without a word, and a frame of another origin cannot see its sandbox. */
function mayDropDownloads(view: Window): boolean {
  if (view === view.top) return false;
  const frame = view.frameElement;
  if (!frame) return true;
  const allowed = frame.getAttribute("sandbox");
  return (allowed !== null && !allowed.includes("allow-downloads")) || mayDropDownloads(view.parent);
}

export function download(content: Blob | string, title: string, extension: string) {
  const name =
    title
      .replace(/\.\w+$/, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "problem";
  // Without the mark, Excel takes UTF-8 for a local code page.
  const href = URL.createObjectURL(
    new Blob(extension === "csv" ? ["\ufeff", content] : [content], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (mayDropDownloads(window))
    setDoubtfulDownload({ name: `${name}.${extension}`, content: new Blob([content]) });
}

export const svgAddress = (svg: string) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export async function downloadPicture(svg: string, title: string, format: "svg" | "png") {
  if (format === "svg") return download(svg, title, format);
  const image = Object.assign(new Image(), { src: svgAddress(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  download(await canvas.convertToBlob(), title, format);
}
