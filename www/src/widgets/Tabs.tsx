interface Props {
  label: string;
  names: readonly string[];
  chosen: number;
  onChoose(index: number): void;
}

/** A row of buttons, of which one is pressed. */
export function Tabs({ label, names, chosen, onChoose }: Props) {
  return (
    <fieldset class="tabs" aria-label={label}>
      {names.map((name, index) => (
        <button key={name} type="button" aria-pressed={index === chosen} onClick={() => onChoose(index)}>
          {name}
        </button>
      ))}
    </fieldset>
  );
}
