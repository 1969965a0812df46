import { useState } from "preact/hooks";
import { lab } from "../app/choice";
import { freshSeed, type GeneratorEntry, menus } from "../app/core";
import { isOpening, open } from "../app/opening";
import { outline } from "../app/problem";
import { Alert } from "./Alert";
import { Dialog } from "./Dialog";
import { Form } from "./Form";
import { ParameterField } from "./ParameterField";

export function GenerateDialog({ onClose }: { onClose(): void }) {
  const [chosen, setChosen] = useState("");
  const all = lab.value.generators.filter(({ isRandom }) => isRandom);
  const generator = all.find(({ name }) => name === chosen) ?? all[0];
  const range = { type: "choice" as const, options: all.map(({ name }) => name) };
  return (
    generator && (
      <Dialog title={all.length > 1 ? "Generate" : generator.name} onClose={onClose}>
        {(close) => (
          <>
            {all.length > 1 && (
              <ParameterField
                parameter={{ label: "Kind", range }}
                value={generator.name}
                onChange={setChosen}
              />
            )}
            <Recipe key={generator.id} generator={generator} close={close} />
          </>
        )}
      </Dialog>
    )
  );
}

function Recipe({ generator, close }: { generator: GeneratorEntry; close(): void }) {
  const { source } = outline.peek();
  const current = source?.type === "recipe" && source.generator === generator.id ? source : undefined;
  const [parameters, setParameters] = useState(current?.parameters ?? {});
  const [seed, setSeed] = useState(current?.seed ?? menus.defaultSeed);
  const [error, setError] = useState<string | null>(null);
  const generate = async () => {
    const report = await open({ type: "recipe", generator: generator.id, parameters, seed }, undefined, {
      quiet: true,
    });
    if (report?.error) setError(report.error);
    else close();
  };
  return (
    <Form onSubmit={generate}>
      <p class="idea">{generator.idea}</p>
      {generator.parameters.map((parameter) => (
        <ParameterField
          key={parameter.name}
          parameter={parameter}
          value={parameters[parameter.name] ?? parameter.default}
          onChange={(value) => setParameters((old) => ({ ...old, [parameter.name]: value }))}
        />
      ))}
      <ParameterField parameter={{ label: "Seed" }} value={seed} onChange={setSeed} />
      {error && <Alert>{error}</Alert>}
      <div class="buttons end">
        <button type="button" onClick={() => setSeed(freshSeed())}>
          New seed
        </button>
        <button type="submit" class="primary">
          {isOpening.value ? "Generating…" : "Generate"}
        </button>
      </div>
    </Form>
  );
}
