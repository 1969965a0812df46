/** Named problems, kept in this browser. */

import { del } from "idb-keyval";
import { Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { isAtDoor } from "../app/door";
import { problemFile, problemTitle } from "../app/files";
import { open } from "../app/opening";
import { store, stored, storedUnder } from "../app/store";
import { Alert } from "./Alert";
import { Form } from "./Form";
import { IconButton } from "./IconButton";
import { SaveInstead } from "./SaveInstead";

/** An entry is a problem file. */
const PREFIX = "named:";

export function Shelf({ close }: { close(): void }) {
  const [names, setNames] = useState<string[]>([]);
  const [name, setName] = useState(problemTitle());
  const [hasFailed, setFailed] = useState(false);
  const andList = async (change?: () => Promise<void>) => {
    try {
      await change?.();
      setNames(await storedUnder(PREFIX));
    } catch {
      setFailed(true);
    }
  };
  useEffect(() => void andList(), []);
  const keep = () => {
    const title = name.trim();
    if (!names.includes(title) || confirm(`Replace the problem that is kept as “${title}”?`))
      void andList(async () => store(PREFIX + title, await problemFile(title)));
  };
  const reopen = (name: string) =>
    andList(async () => {
      await open({ type: "file", name, options: {} }, await stored(PREFIX + name));
      close();
    });
  return (
    <>
      {!isAtDoor.value && (
        <Form onSubmit={keep}>
          <label class="stacked">
            Name
            <input
              type="text"
              required
              pattern=".*\S.*"
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
          <div class="buttons end">
            <button type="submit" class="primary">
              {names.includes(name.trim()) ? "Replace it with this problem" : "Keep this problem"}
            </button>
          </div>
        </Form>
      )}
      {hasFailed && (
        <Alert>
          This browser’s storage is full or forbidden. <SaveInstead />
        </Alert>
      )}
      <h3>{names.length > 0 ? "Kept in this browser" : "Nothing is kept in this browser yet"}</h3>
      <ol class="shelf" aria-live="polite">
        {names.map((each) => (
          <li key={each}>
            <button type="button" onClick={() => reopen(each)}>
              {each}
            </button>
            <IconButton
              icon={Trash2}
              label={`Delete ${each}`}
              onClick={() =>
                confirm(`Delete “${each}” from this browser?`) && andList(() => del(PREFIX + each))
              }
            />
          </li>
        ))}
      </ol>
    </>
  );
}
