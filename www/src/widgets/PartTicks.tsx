import { labPage } from "../app/labPage";
import { ALL_PARTS, PARTS, type Part, PICTURES } from "../app/parts";

/** A tick for each part that this lab has. */
export function PartTicks({ parts, onChange }: { parts: Part[]; onChange(parts: Part[]): void }) {
  const page = labPage.value;
  const nameOf = (part: Part) => {
    const picture = PICTURES.find((each) => each === part);
    return picture ? page.parts[picture] && page.pictures[picture]?.name : PARTS[part];
  };
  const toggle = (part: Part) =>
    onChange(ALL_PARTS.filter((each) => parts.includes(each) !== (each === part)));
  return (
    <ol class="ticks" aria-label="Parts to show">
      {ALL_PARTS.filter(nameOf).map((part) => (
        <li key={part}>
          <label class="tick">
            <input type="checkbox" checked={parts.includes(part)} onChange={() => toggle(part)} />
            {nameOf(part)}
          </label>
        </li>
      ))}
    </ol>
  );
}
