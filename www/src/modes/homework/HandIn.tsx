/** The two ways to take a hand-in away: as a file, and as a code. */

import { useState } from "preact/hooks";
import { download } from "../../app/download";
import { copied } from "../../widgets/copied";

interface Props {
  /** The file's name begins with this. */
  name: string;
  /** Returns the file, and then the code. */
  write(): string[];
}

export function HandIn({ name, write }: Props) {
  const [said, setSaid] = useState("");
  const save = () => download(write()[0] ?? "", `${name} hand in`, "json");
  const copy = async () => setSaid(await copied(write()[1] ?? "", "code"));
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={save}>
          Save the hand-in
        </button>
        <button type="button" onClick={copy}>
          Copy it as a code
        </button>
      </div>
      {said && (
        <p class="said" role="status">
          {said}
        </p>
      )}
    </>
  );
}
