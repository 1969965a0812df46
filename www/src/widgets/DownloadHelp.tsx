/** Gives another way to a file that a frame may not have let through. */

import { useEffect, useState } from "preact/hooks";
import { doubtfulDownload, setDoubtfulDownload } from "../app/download";
import { Dialog } from "./Dialog";

/** A longer text would make the box slow. */
const MOST_BYTES = 1_000_000;

/** `undefined` if the file is too large to show, or is not text. */
async function textIn(content: Blob): Promise<string | undefined> {
  if (content.size > MOST_BYTES) return undefined;
  const text = await content.text();
  return text.includes("\0") ? undefined : text;
}

export function DownloadHelp() {
  const file = doubtfulDownload.value;
  const [text, setText] = useState<string>();
  useEffect(() => {
    setText(undefined);
    if (file) void textIn(file.content).then(setText);
  }, [file]);
  const dismiss = () => {
    setDoubtfulDownload(undefined);
  };
  return !file ? null : (
    <Dialog title="Did the file arrive?" onClose={dismiss}>
      {() => (
        <>
          <p>
            Schedlab is inside another page here, and that page may forbid saving. If {file.name} is not among
            your downloads,{" "}
            {text === undefined
              ? "open the address below in a tab of its own, and save the file there."
              : "copy its text from below. You can paste it into a file of that name, or into a message."}
          </p>
          <label class="stacked">
            {text === undefined ? "The address" : "The file’s text"}
            <textarea
              readOnly
              rows={5}
              value={text ?? location.href}
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        </>
      )}
    </Dialog>
  );
}
