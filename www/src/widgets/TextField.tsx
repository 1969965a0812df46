interface Props {
  label: string;
  value: string;
  /** For text of several lines. */
  rows?: number;
  onInput(text: string): void;
}

export function TextField({ label, value, rows, onInput }: Props) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it has one or the other
    <label class="stacked">
      {label}
      {rows ? (
        <textarea rows={rows} value={value} onInput={(event) => onInput(event.currentTarget.value)} />
      ) : (
        <input type="text" value={value} onInput={(event) => onInput(event.currentTarget.value)} />
      )}
    </label>
  );
}
