interface Props<T> {
  label: string;
  value: T | null | undefined;
  /** Each value, with its text. */
  options: readonly (readonly [T, string])[];
  onPick(value: T): void;
}

export function Menu<T extends string | number>({ label, value, options, onPick }: Props<T>) {
  const pick = (index: number) => {
    const option = options[index];
    if (option) onPick(option[0]);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value ?? ""}
        onChange={(event) => pick(event.currentTarget.selectedIndex)}
      >
        {options.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
