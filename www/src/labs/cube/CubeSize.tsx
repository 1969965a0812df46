import { lab } from "../../app/choice";
import type { Outline } from "../../app/core";
import { open } from "../../app/opening";
import { edit, outline } from "../../app/problem";

export const dimensionOf = ({ values }: Outline) => Number(values[0]?.value);

/** The cube's dimension. For a family of problems, it picks the member. */
export function CubeSize() {
  const [{ source, values }, dimension] = [outline.value, dimensionOf(outline.value)];
  const recipe = source?.type === "recipe" ? source : undefined;
  const family = lab.value.generators.find(({ id, isRandom }) => id === recipe?.generator && !isRandom)
    ?.parameters[0];
  const range = (family ?? values[0]?.parameter)?.range;
  if (range?.type !== "whole") return null;
  const { min, max } = range;
  const change = (value: string) => {
    if (recipe && family) void open({ ...recipe, parameters: { [family.name]: value } });
    else edit({ type: "set", name: "dimension", value });
  };
  return (
    <label class="field cube-size">
      <span>Cube</span>
      <select
        value={dimension}
        onChange={({ currentTarget }) => {
          const { value } = currentTarget;
          currentTarget.value = String(dimension);
          change(value);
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
