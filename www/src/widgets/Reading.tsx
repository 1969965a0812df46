/** Says how a file was read, or why it was not, and lets the user correct any guess. */

import { X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { type Attempt, dismissAttempt } from "../app/opening";
import { outline } from "../app/problem";
import { Guesses, MachineCount, rereading } from "./Guesses";
import { IconButton } from "./IconButton";

export function Reading({ shown }: { shown: Attempt }) {
  const { error, notices } = shown.report;
  const name = shown.source?.type === "file" ? shown.source.name : undefined;
  const isRereading =
    shown.source?.type === "file" &&
    Object.keys(shown.source.options).some((key) => key !== "lab" && key !== "wantsDue");
  const box = useRef<HTMLDivElement>(null);
  // On a phone, this lies far below the button that opens a file.
  useEffect(() => {
    box.current?.scrollIntoView({ block: "nearest" });
  }, [shown]);
  const reread = rereading(shown, false);
  const dismiss = () => {
    dismissAttempt();
  };
  return (
    <div ref={box} class="reading" data-failed={error !== null}>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
      {error === null ? (
        <div role="status">
          {notices.map((notice) => (
            <p key={notice}>{notice}</p>
          ))}
        </div>
      ) : (
        <p role="alert">
          {name && (
            <strong>
              {name} {isRereading ? "cannot be read that way" : "was not opened"}.{" "}
            </strong>
          )}
          {error}
        </p>
      )}
      {/* Reading the file again would throw the edits away. */}
      <fieldset disabled={error === null && outline.value.source === null}>
        {shown.report.preview ? (
          <>
            <MachineCount shown={shown} reread={reread} />
            <button type="button" class="link" onClick={() => rereading(shown, true).change({})}>
              Read it another way…
            </button>
          </>
        ) : (
          <Guesses shown={shown} reread={reread} />
        )}
      </fieldset>
    </div>
  );
}
