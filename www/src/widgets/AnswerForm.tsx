/** The fields of a question. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Field, messageOf } from "../app/core";
import { pickedPlace } from "../app/pointer";
import { Alert } from "./Alert";
import { Form } from "./Form";
import { Menu } from "./Menu";

/** More options than this go into a menu. */
const MOST_BUTTONS = 17;

interface Props {
  fields: Field[];
  /** Of the button that answers. */
  label: string;
  takesFocus?: boolean;
  /** Throws if the answer cannot be read. */
  onAnswer(given: string[]): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function AnswerForm({ fields, label, takesFocus, onAnswer, children }: Props) {
  const submitter = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (takesFocus)
      submitter.current?.form?.querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
  }, []);
  const [picks, setPicks] = useState<string[]>([]);
  const [error, setError] = useState("");
  const optionsOf = ({ options }: Field) =>
    options[Math.max(0, options.length > 1 ? (fields[0]?.options[0]?.indexOf(picks[0] ?? "") ?? 0) : 0)];
  const given = fields.map((field, at) =>
    optionsOf(field)?.length === 1
      ? (optionsOf(field)?.[0] ?? "")
      : optionsOf(field)?.includes(picks[at] ?? "") === false
        ? ""
        : (picks[at] ?? ""),
  );
  const submit = () => {
    try {
      onAnswer(given);
    } catch (cause) {
      setError(messageOf(cause));
    }
  };
  const pick = (at: number) => (text: string) => {
    setError("");
    setPicks((old) => Object.assign([...old], { [at]: text }));
  };
  const place = pickedPlace.value;
  useLayoutEffect(() => {
    const at = fields.findIndex(({ options }) => options.some((own) => own.includes(place ?? "")));
    if (place !== undefined && at >= 0) pick(at)(place);
  }, [place]);
  return (
    <Form onSubmit={submit}>
      {fields.map((field, at) => (
        <Picker
          label={field.label}
          options={optionsOf(field)}
          value={given[at] ?? ""}
          isFirst={at === 0}
          onPick={pick(at)}
        />
      ))}
      <div class="buttons answer-buttons">
        <button ref={submitter} type="submit" class="primary" data-once>
          {label}
        </button>
        {children}
      </div>
      {error && <Alert>{error}</Alert>}
    </Form>
  );
}

interface PickerProps {
  label: string;
  /** Without options, a number is typed. */
  options: string[] | undefined;
  value: string;
  isFirst: boolean;
  onPick(text: string): void;
}

function Picker({ label, options, value, isFirst, onPick }: PickerProps) {
  if (!options) {
    return (
      <label class="field">
        <span>{label}</span>
        <input
          type="text"
          inputMode="decimal"
          autocomplete="off"
          data-first
          value={value}
          onInput={(event) => onPick(event.currentTarget.value)}
        />
      </label>
    );
  }
  if (options.length > MOST_BUTTONS)
    return (
      <Menu
        label={label}
        value={value}
        options={[["", "choose…"], ...options.map((each) => [each, each] as const)]}
        onPick={onPick}
      />
    );
  return (
    <fieldset class="options">
      <legend>{label}</legend>
      {options.map((option, at) => (
        <label key={option} class="button">
          <input
            type="radio"
            name={label}
            data-first={(isFirst && at === 0) || undefined}
            checked={option === value}
            onChange={() => onPick(option)}
          />
          {option}
        </label>
      ))}
    </fieldset>
  );
}
