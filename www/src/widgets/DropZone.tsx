import { useEffect, useState } from "preact/hooks";
import { openFile } from "../app/files";
import { homework, markFiles } from "../app/homework";
import { stepOutOfLesson } from "../app/lesson";
import { complain } from "../app/opening";

/** Lets a file be dropped anywhere on the page. */
export function DropZone() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", react: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        react(event);
      };
      addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragover", () => setOver(true));
    on("dragleave", (event) => setOver(event.relatedTarget !== null));
    on("drop", (event) => {
      setOver(false);
      const [file, ...others] = event.dataTransfer?.files ?? [];
      if (homework.value) {
        if (file && homework.value.role === "marking") void markFiles([file, ...others]);
      } else if (others.length > 0) complain("Drop one file at a time.");
      else if (file) {
        stepOutOfLesson();
        void openFile(file);
      }
    });
    return () => listening.abort();
  }, []);
  const role = homework.value?.role;
  return (
    isOver &&
    role !== "homework" && (
      <div class="drop-zone">{role ? "Drop the hand-ins to mark them" : "Drop the file to open it"}</div>
    )
  );
}
