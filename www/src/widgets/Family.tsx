import { computed } from "@preact/signals";
import { lab } from "../app/choice";
import { open } from "../app/opening";
import { outline } from "../app/problem";

/** Larger members are reached by a link or the command. */
const MOST = 32;

/** The generator of the problem on screen, if chance has no part in it. */
export const family = computed(() => {
  const { source } = outline.value;
  return lab.value.generators.find(
    ({ id, isRandom }) => source?.type === "recipe" && id === source.generator && !isRandom,
  );
});

/** The sliders that pick a member of a family of problems, such as a rule's worst cases. */
export function Family() {
  const { source } = outline.value;
  if (source?.type !== "recipe" || !family.value) return null;
  return family.value.parameters.map(({ name, label, range, default: usual }) => {
    if (range.type !== "whole") return null;
    const value = Number(source.parameters[name] ?? usual);
    const max = Math.min(range.max, Math.max(MOST, value));
    const slide = (to: string) =>
      open({ ...source, parameters: { ...source.parameters, [name]: to } }, undefined, {
        isSmall: true,
        isVariation: true,
      });
    return (
      <label key={name} class="field slider">
        <span>{label}</span>
        <input
          type="range"
          aria-label={label}
          data-own-keys
          min={range.min}
          max={max}
          value={value}
          style={{ "--done": `${(100 * (value - range.min)) / (max - range.min)}%` }}
          onInput={(event) => slide(event.currentTarget.value)}
        />
        <b>{value}</b>
      </label>
    );
  });
}
