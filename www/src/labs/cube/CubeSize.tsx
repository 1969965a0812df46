import type { Outline } from "../../app/core";
import { edit, outline } from "../../app/problem";
import { family } from "../../widgets/Family";

export const dimensionOf = ({ values }: Outline) => Number(values[0]?.value);

/** The cube's dimension. A family of problems has a slider for that. */
export function CubeSize() {
  const { values } = outline.value;
  const dimension = dimensionOf(outline.value);
  const range = values[0]?.parameter.range;
  if (range?.type !== "whole" || family.value) return null;
  const { min, max } = range;

  return (
    <label class="field cube-size">
      <span>Cube</span>
      <select
        value={dimension}
        onChange={({ currentTarget }) => {
          const { value } = currentTarget;
          currentTarget.value = String(dimension);
          edit({ type: "set", name: "dimension", value });
        }}
      >
        {Array.from({ length: max - min + 1 }, (_, at) => min + at).map((each) => (
          <option key={each} value={each}>
            {each < 14 ? "Dimension" : "Dim."} {each}: {2 ** each} {each === 0 ? "processor" : "processors"}
          </option>
        ))}
      </select>
    </label>
  );
}
