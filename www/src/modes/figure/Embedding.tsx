/** Chooses what an embedded figure shows, beside a preview of it. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Link, writeLink } from "../../app/link";
import { USUAL_PARTS } from "../../app/parts";
import { repaint } from "../../app/solving";
import { copied } from "../../widgets/copied";
import { PartTicks } from "../../widgets/PartTicks";
import { Figure } from "./Figure";

const HEIGHT_PX = 560;

export function Embedding({ link, base, onBack }: { link: Link; base: string; onBack(): void }) {
  const parts = useSignal(USUAL_PARTS);
  const isOnDark = useSignal(false);
  const said = useSignal("");
  // The preview leaves its own layout in the view, and pointing needs the page's.
  useEffect(() => repaint, []);
  const copy = async () => {
    const show = parts.value === USUAL_PARTS ? undefined : parts.value.join(",");
    const frame = document.createElement("iframe");
    frame.title = link.cursor.title ?? "Schedlab";
    frame.width = "100%";
    frame.height = String(HEIGHT_PX);
    frame.setAttribute(
      "src",
      base + writeLink({ ...link, cursor: { ...link.cursor, layout: "embed", show } }),
    );
    if (isOnDark.value) frame.style.colorScheme = "dark";
    said.value = await copied(frame.outerHTML, "snippet");
  };
  return (
    <div class="embedding">
      <div>
        <h3>The figure shows</h3>
        <PartTicks
          parts={parts.value}
          onChange={(chosen) => {
            parts.value = chosen;
          }}
        />
        <label class="tick">
          <input
            type="checkbox"
            checked={isOnDark}
            onChange={() => {
              isOnDark.value = !isOnDark.value;
            }}
          />
          Always dark, for a dark slide
        </label>
      </div>
      <div class="preview" role="img" aria-label="Preview of the figure">
        <div inert style={{ height: `${HEIGHT_PX}px` }}>
          <Figure parts={parts.value} title={link.cursor.title} note={link.cursor.note} />
        </div>
      </div>
      <p class="remark said" role="status">
        {said}
      </p>
      <div class="buttons end">
        <button type="button" onClick={onBack}>
          Back
        </button>
        <button type="button" class="primary" onClick={copy}>
          Copy an iframe
        </button>
      </div>
    </div>
  );
}
