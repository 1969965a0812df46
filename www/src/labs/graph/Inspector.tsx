import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { Item, Surface } from "../../app/core";
import { snapshot } from "../../app/cursor";
import { view } from "../../app/solving";
import { IconButton } from "../../widgets/IconButton";
import { draw, remove, select } from "./gestures";

const WIDTH = 290;
const HEIGHT = 58;

const backToGraph = () => document.getElementById("graph")?.focus();

/** Edits the selected task or edge, beside it. */
export function Inspector({ item, surface }: { item: Item; surface: Surface }) {
  const shown = snapshot.value?.inspection;
  if (!shown) return null;
  const { left, right, bottom } = view.value?.outlines("diagram", item)[0] ?? {
    left: 0,
    right: 0,
    bottom: 0,
  };
  const width = Math.min(item.type === "task" ? WIDTH : WIDTH / 2, surface.width);
  const style = {
    width: `${width}px`,
    left: `${Math.max(0, Math.min((left + right - width) / 2, surface.width - width))}px`,
    // Just above the task it would cover the parents, which the task's sentence names.
    top: `${bottom + HEIGHT + 6 <= surface.height ? bottom + 6 : 0}px`,
  };
  // The drawing around a task has no spot to spare, so the box stands under it.
  const isUnder = snapshot.value?.drawings?.chosen === "around";
  const weigh = (text: string) => draw({ type: "weigh", item, text });
  const key = `${item.type}${item.index}`;
  return (
    <fieldset
      class="inspector"
      aria-label={shown.name}
      style={isUnder ? undefined : style}
      data-under={isUnder}
      key={key}
    >
      {item.type === "task" ? (
        <>
          <Field
            label="Name"
            value={shown.name}
            apply={(name) => draw({ type: "rename", task: item.index, name })}
          />
          <Field label="Times" value={shown.weight} apply={weigh} />
          <Field label="Edge to" value="" apply={(to) => draw({ type: "joinNamed", from: item.index, to })} />
        </>
      ) : (
        <Field label="Data" value={shown.weight} apply={weigh} />
      )}
      <IconButton
        icon={Trash2}
        label={`Remove this ${item.type}`}
        keys="Delete"
        onClick={() => remove(item)}
      />
    </fieldset>
  );
}

/** It takes effect on Enter or on leaving. `apply` returns whether the value was accepted. */
function Field({ label, value, apply }: { label: string; value: string; apply(text: string): boolean }) {
  const typed = useSignal<{ text: string; isWrong?: boolean } | undefined>(undefined);
  const commit = () => {
    const { text = value } = typed.value ?? {};
    typed.value = text === value || apply(text) ? undefined : { text, isWrong: true };
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    if (key === "Enter") commit();
    if (key !== "Escape") return;
    typed.value = undefined;
    select(undefined);
    backToGraph();
  };
  return (
    <label data-field={label}>
      {label}
      <input
        type="text"
        value={typed.value?.text ?? value}
        aria-invalid={typed.value?.isWrong}
        aria-describedby="sheet-message"
        onInput={(event) => {
          typed.value = { text: event.currentTarget.value };
        }}
        onBlur={commit}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
