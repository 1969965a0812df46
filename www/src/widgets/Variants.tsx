/** Adding an algorithm with parameters of its own, and taking one away. */

import { Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { algorithmId, algorithms, isShared, kind } from "../app/choice";
import { type Choice, checkChoice, messageOf } from "../app/core";
import { plainly } from "../app/lineup";
import { Alert } from "./Alert";
import { DialogButton } from "./DialogButton";
import { Form } from "./Form";
import { IconButton } from "./IconButton";
import { Menu } from "./Menu";
import { ParameterField } from "./ParameterField";
import { isSame, ownRules } from "./rule/RuleTicks";

/** One that no tick stands for. */
export const needsChip = (choice: Choice) =>
  isVariant(choice) && !ownRules.value.some((rule) => isSame(rule, choice));

export const isVariant = ({ parameters }: Choice) => Object.keys(parameters).length > 0;

export function VariantButton({ onAdd }: { onAdd(choice: Choice): void }) {
  return (
    <DialogButton
      label={
        <>
          <Plus /> With other parameters…
        </>
      }
      title="Add a variant"
    >
      {(close) => <VariantForm onAdd={onAdd} close={close} />}
    </DialogButton>
  );
}

function VariantForm({ onAdd, close }: { onAdd(choice: Choice): void; close(): void }) {
  const all = algorithms.value
    .filter(({ can }) => !can.isTyped)
    .map((each) => ({ ...each, parameters: each.parameters.filter(({ name }) => !isShared(name)) }))
    .filter(({ parameters }) => parameters.length > 0);
  const [choice, setChoice] = useState(
    plainly((all.find(({ id }) => id === algorithmId.value) ?? all[0])?.id ?? ""),
  );
  const [error, setError] = useState("");
  const add = () => {
    try {
      checkChoice(kind.value, choice);
      onAdd(choice);
      close();
    } catch (error) {
      setError(messageOf(error));
    }
  };
  return (
    <Form onSubmit={add}>
      <Menu
        label="Variant of"
        value={choice.algorithm}
        options={all.map(({ id, name }) => [id, name])}
        onPick={(id) => setChoice(plainly(id))}
      />
      {all
        .find(({ id }) => id === choice.algorithm)
        ?.parameters.map((parameter) => (
          <ParameterField
            key={parameter.name}
            parameter={parameter}
            value={choice.parameters[parameter.name] ?? parameter.default}
            onChange={(value) =>
              setChoice((old) => ({ ...old, parameters: { ...old.parameters, [parameter.name]: value } }))
            }
          />
        ))}
      {error && <Alert>{error}</Alert>}
      <div class="buttons end">
        <button type="submit" class="primary">
          Add
        </button>
      </div>
    </Form>
  );
}

export function Chip({ label, onRemove }: { label: string; onRemove(): void }) {
  return (
    <p class="chip">
      <span>{label}</span>
      <IconButton icon={X} label={`Remove ${label}`} onClick={onRemove} />
    </p>
  );
}
