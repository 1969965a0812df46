import type { Parameter } from "../app/core";

interface Props {
  parameter: Pick<Parameter, "label"> & Partial<Parameter>;
  value: string;
  /** What a blank stands for. */
  blank?: string;
  isWrong?: boolean;
  onChange(value: string): void;
}

export function ParameterField({ parameter: { label, range }, value, blank, isWrong, onChange }: Props) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is its control
    <label class="field">
      <span>{label}</span>
      {range?.type === "choice" ? (
        <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {range.options.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input
          type="text"
          data-range={range?.type}
          inputMode={
            !range || range.type === "whole" || range.type === "seed"
              ? "numeric"
              : range.type === "code" || range.type === "proportions"
                ? "text"
                : "decimal"
          }
          placeholder={
            blank ??
            (range?.type === "number" || range?.type === "count" ? (range.blank ?? undefined) : undefined)
          }
          value={value}
          aria-invalid={isWrong}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </label>
  );
}
