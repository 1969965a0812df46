import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { messageOf, type Parameter } from "../app/core";
import { Alert } from "./Alert";
import { ParameterField } from "./ParameterField";

interface Props {
  parameter: Parameter;
  value: string;
  /** Throws, and changes nothing, if the value is wrong. */
  apply(text: string): void;
}

/** Counts the values that any field has had accepted. */
const accepted = signal(0);

/** A field that takes effect at each keystroke, and keeps a wrong value beside its cause. */
export function CheckedField({ parameter, value, apply }: Props) {
  const typed = useSignal<{ text: string; error?: string } | undefined>(undefined);
  useEffect(() => {
    if (typed.value?.text.trim() !== value) typed.value = undefined;
  }, [value]);
  const change = (text: string) => {
    try {
      apply(text);
      accepted.value++;
      typed.value = parameter.range.type === "choice" ? undefined : { text };
    } catch (error) {
      typed.value = { text, error: `${messageOf(error)} The chart still uses ${value || "the default"}.` };
    }
  };
  // A value may have been wrong only beside another, which has now changed.
  useEffect(() => {
    if (typed.value?.error) change(typed.value.text);
  }, [accepted.value]);
  const error = typed.value?.error;
  return (
    <>
      <ParameterField
        parameter={parameter}
        value={typed.value?.text ?? value}
        isWrong={!!error}
        onChange={change}
      />
      {error && <Alert>{error}</Alert>}
    </>
  );
}
