/** Setting an experiment up. */

import { useSignal } from "@preact/signals";
import { FolderOpen } from "lucide-preact";
import { algorithms, isSimulation, kind, lab } from "../../app/choice";
import { type Choice, labelsOf, messageOf, type Parameter, writeChoices } from "../../app/core";
import { cutAtLimit, problemTitle } from "../../app/files";
import { plainly } from "../../app/lineup";
import { runStudy } from "../../app/studying";
import {
  CUSTOM,
  changeSettings,
  changeSetup,
  command,
  entrants,
  FILES,
  paper,
  setup,
  showSetup,
  THIS_PROBLEM,
} from "../../app/studySetup";
import { inNewWorker } from "../../app/workers";
import { Alert } from "../../widgets/Alert";
import { FileButton } from "../../widgets/FileButton";
import { Menu } from "../../widgets/Menu";
import { ParameterField } from "../../widgets/ParameterField";
import { isSame, RuleTicks } from "../../widgets/rule/RuleTicks";
import { Chip, isVariant, needsChip, VariantButton } from "../../widgets/Variants";

function rerun(name: string) {
  changeSetup({ name, settings: {} });
  void runStudy();
}

export function SetupCard() {
  const { name, seed, schedules = [] } = setup.value;
  return (
    <section class="card study-setup">
      <h2>Re-run a paper</h2>
      {lab.value.papers.map(({ id, name: title }) => (
        <button key={id} type="button" aria-pressed={id === name} onClick={() => rerun(id)}>
          {title}
        </button>
      ))}
      <h2>Set-up</h2>
      {paper.value ? <Fields list={paper.value.parameters} /> : <Custom />}
      <ParameterField parameter={{ label: "Seed" }} value={seed} onChange={(seed) => changeSetup({ seed })} />
      {schedules.map((each) => (
        <Chip
          label={each.name}
          onRemove={() => changeSetup({ schedules: schedules.filter((other) => other !== each) })}
        />
      ))}
      {name !== CUSTOM && (
        <button type="button" onClick={() => showSetup(CUSTOM)}>
          Set up your own
        </button>
      )}
      <details>
        <summary>On the command line</summary>
        <code>{command()}</code>
      </details>
    </section>
  );
}

function Fields({ list }: { list: (Pick<Parameter, "name" | "label" | "default"> & Partial<Parameter>)[] }) {
  const { settings } = setup.value;
  return list
    .filter(({ name }) => name !== settings.sweep)
    .map((parameter) => (
      <ParameterField
        key={parameter.name}
        parameter={parameter}
        value={settings[parameter.name] ?? parameter.default}
        onChange={(value) => changeSettings({ [parameter.name]: value })}
      />
    ));
}

function Custom() {
  const { settings, files = [] } = setup.value;
  const generators = lab.value.generators.filter(({ isRandom }) => isRandom);
  const generator = generators.find(({ id }) => id === settings.generator);
  const lengths = lab.value.shared.filter(({ name }) => lab.value.shortRun.some(([own]) => own === name));
  const own = algorithms.value
    .filter(({ id }) => entrants.value.some(({ algorithm }) => algorithm === id))
    .flatMap(({ parameters }) => parameters);
  const named = (list: Parameter[]) =>
    list
      .filter(({ range }) => range.type !== "seed" && range.type !== "code")
      .map(({ name, label }) => [name, label] as const);
  const sweeps = new Map([
    ["", "Nothing"],
    ...named(own),
    ...named(lab.value.sweepable),
    ...named(generator?.parameters ?? []),
  ]);
  const trials = generator || isSimulation.value ? 100 : settings.generator === FILES ? files.length : 1;
  const sweep = (name: string) => {
    const range = [...(generator?.parameters ?? []), ...own].find((each) => each.name === name)?.range;
    changeSettings({
      sweep: name || undefined,
      values: !name ? undefined : range?.type === "choice" ? range.options.join(", ") : "",
    });
  };
  return (
    <>
      <Menu
        label="Problems"
        value={settings.generator}
        options={[
          ...generators.map(({ id, name }) => [id, name] as const),
          [THIS_PROBLEM, `This problem: ${problemTitle() || "yours"}`],
          [FILES, "Files"],
        ]}
        onPick={(id) =>
          changeSetup({ settings: { generator: id, algorithms: writeChoices(entrants.value) } })
        }
      />
      {settings.generator === FILES && <Files />}
      <Fields
        list={[
          ...(generator?.parameters ?? []),
          ...lab.value.sweepable.filter(({ name }) => name in settings),
          ...lengths,
          { name: "trials", label: "Trials", default: String(trials) },
        ]}
      />
      <Menu label="Sweep" value={settings.sweep} options={[...sweeps]} onPick={sweep} />
      {settings.sweep && (
        <label class="field">
          <span>Values</span>
          <input
            type="text"
            placeholder="such as 2, 4, 8"
            value={settings.values ?? ""}
            onInput={(event) => changeSettings({ values: event.currentTarget.value })}
          />
        </label>
      )}
      <Entrants />
    </>
  );
}

function Files() {
  const [error, notices] = [useSignal(""), useSignal<string[]>([])];
  const read = (files: File[]) =>
    inNewWorker(async (worker) => {
      const [documents, said]: [Uint8Array[], string[]] = [[], []];
      for (const file of files) {
        const loaded = await worker.load(
          { type: "file", name: file.name, options: { lab: kind.value } },
          cutAtLimit(file),
        );
        if (!loaded.document) throw new Error(`${file.name} was not opened. ${loaded.report.error}`);
        if (loaded.report.kind !== kind.value) throw new Error(`${file.name} belongs to another lab.`);
        documents.push(loaded.document);
        said.push(...loaded.report.notices);
      }
      [error.value, notices.value] = ["", [...new Set(said)]];
      changeSetup({ files: documents });
    }).catch((cause) => {
      error.value = messageOf(cause);
    });
  const count = setup.value.files?.length;
  return (
    <>
      <FileButton multiple onFiles={read}>
        <FolderOpen /> Choose files{count && ` (${count} chosen)`}
      </FileButton>
      {error.value && <Alert>{error.value}</Alert>}
      {notices.value.map((notice) => (
        <p class="remark">{notice}</p>
      ))}
    </>
  );
}

function Entrants() {
  const all = entrants.value;
  const set = (choices: Choice[]) => changeSettings({ algorithms: writeChoices(choices) });
  const labels = labelsOf(kind.value, all);
  return (
    <>
      <ol class="ticks" aria-label="Algorithms">
        {algorithms.value
          .filter(({ can }) => !can.isTyped)
          .map(({ id, name }) => {
            const own = all.find((each) => each.algorithm === id && !isVariant(each));
            return (
              <li key={id}>
                <label class="tick">
                  <input
                    type="checkbox"
                    checked={Boolean(own)}
                    onChange={() => set(own ? all.filter((each) => each !== own) : [...all, plainly(id)])}
                  />
                  <span>{name}</span>
                </label>
              </li>
            );
          })}
      </ol>
      <RuleTicks
        ticked={all}
        onToggle={(rule, isTicked) =>
          set(isTicked ? all.filter((each) => !isSame(each, rule)) : [...all, rule])
        }
      />
      {all.map(
        (choice, at) =>
          needsChip(choice) && (
            <Chip label={labels[at] ?? ""} onRemove={() => set(all.filter((each) => each !== choice))} />
          ),
      )}
      <VariantButton onAdd={(choice) => set([...all, choice])} />
    </>
  );
}
