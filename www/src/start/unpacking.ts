/** Unpacks the file's pieces side by side, each as soon as the browser has read it. */

/** The build gives the script of `unpacker.ts`. */
declare const UNPACKER: string;

const script = URL.createObjectURL(new Blob([UNPACKER], { type: "text/javascript" }));
/** The workers that still wait for their pieces, in the file's order. */
const waiting: Worker[] = [];

/** Starts the worker for the file's next piece, so that it is ready when the piece arrives. */
export function expectPiece(): Promise<Uint8Array[]> {
  const worker = new Worker(script);
  waiting.push(worker);
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", reject);
    worker.addEventListener("message", ({ data }) => {
      resolve(data);
      worker.terminate();
    });
  });
}

/** A file that was cut short gives no error by itself. Its last pieces just never arrive. */
export async function allPiecesCame() {
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  if (waiting.length > 0) throw new Error("The file ends before its last piece.");
}

export function unpack(piece: Element) {
  waiting.shift()?.postMessage(piece.textContent);
  // Its text is up to a megabyte long, and has done its work.
  piece.remove();
}

export function joined(chunks: Uint8Array[]) {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
