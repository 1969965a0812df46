import { Download, FolderOpen } from "lucide-preact";
import { switchTo } from "./app/address";
import { kind } from "./app/choice";
import { menus } from "./app/core";
import { openFile, saveFile } from "./app/files";
import { StepThrough } from "./modes/StepThrough";
import { DropZone } from "./widgets/DropZone";
import { GenerateButton } from "./widgets/Generate";
import { HelpButton } from "./widgets/Help";
import { Tooltip } from "./widgets/Tooltip";

export function Page() {
  return (
    <>
      <header class="top">
        <h1>Schedlab</h1>
        <nav aria-label="Labs">
          {menus.labs.map((lab) => (
            <button
              key={lab.kind}
              type="button"
              aria-current={lab.kind === kind.value}
              onClick={() => switchTo(lab)}
            >
              {lab.name}
            </button>
          ))}
        </nav>
        <div class="actions">
          <OpenButton />
          <GenerateButton />
          <button type="button" onClick={saveFile}>
            <Download /> Save
          </button>
          <HelpButton />
        </div>
      </header>
      <StepThrough />
      <DropZone />
      <Tooltip />
    </>
  );
}

function OpenButton() {
  const open = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // Cleared so that choosing the same file again counts as a change.
    input.value = "";
    if (file) void openFile(file);
  };
  return (
    <label class="button">
      <FolderOpen /> Open file
      <input type="file" class="unseen" onChange={(event) => open(event.currentTarget)} />
    </label>
  );
}
