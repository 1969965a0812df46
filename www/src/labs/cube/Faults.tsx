/** The list of faulty processors, which a click on the cube changes too. */

import { effect, signal } from "@preact/signals";
import type { Parameter } from "../../app/core";
import { adjust, edit, openings, outline, settle } from "../../app/problem";
import { CheckedField } from "../../widgets/CheckedField";

const FAULTY: Parameter = {
  name: "faulty",
  label: "Faulty processors",
  default: "",
  range: { type: "code" },
};

/** A problem without faults does not state the value. */
const written = () =>
  outline.value.values.find(({ parameter }) => parameter.name === FAULTY.name)?.value ?? "";

/** The field appears once the user asks for it or has used it, and then stays while they empty it. */
const isWanted = signal(false);

effect(() => {
  openings.value;
  isWanted.value = false;
});

export function askForFaults() {
  keep();
  requestAnimationFrame(() => document.querySelector<HTMLElement>(".faults input")?.focus());
}

export function toggleFault(processor: number) {
  const faulty = new Set(written().match(/\d+/g)?.map(Number));
  if (!faulty.delete(processor)) faulty.add(processor);
  edit({ type: "set", name: FAULTY.name, value: [...faulty].join() });
}

function keep() {
  isWanted.value = true;
}

export function Faults() {
  if (!isWanted.value && written() === "") return null;
  return (
    <div class="faults" onFocusIn={keep} onFocusOut={settle}>
      <CheckedField
        key={openings.value}
        parameter={FAULTY}
        value={written()}
        apply={(text) => adjust(FAULTY.name, text)}
      />
    </div>
  );
}
