/** The user's own heuristic, as it is typed. */

import { batch, effect, useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { algorithm, algorithmId, choiceOf, lab } from "../../app/choice";
import type { Named } from "../../app/core";
import { messageOf, readRule, ruleName } from "../../app/core";
import { snapshot } from "../../app/cursor";
import { findLoss, NONE_FOUND } from "../../app/finding";
import { offered } from "../../app/framing";
import { plainly } from "../../app/lineup";
import { setMode } from "../../app/mode";
import { choose } from "../../app/player";
import { forget } from "../../app/recent";
import {
  asOwn,
  editRule,
  keepCopy,
  ruleId,
  ruleReading,
  rules,
  ruleText,
  showRule,
  takeRule,
} from "../../app/ruleText";
import { isStale, shownRun, status } from "../../app/solving";
import { Alert } from "../Alert";
import { Command, Dropdown } from "../Dropdown";
import { IconButton } from "../IconButton";

const HINT = "Say which task to pick, and where. Ctrl+Space lists the names; point at one for its meaning.";

const plain = (text: string) => text.replace(/\r\n?/g, "\n");

/** `isBare` leaves out the ways to other rules and problems. */
export function RuleEditor({ isBare }: { isBare?: boolean }) {
  const box = useRef<HTMLDivElement>(null);
  const named = useSignal<Named | undefined>(undefined);
  const [codeMirror, setCodeMirror] = useState<typeof ruleEditor>();
  useLayoutEffect(() => void started.loadRuleEditor?.().then(setCodeMirror), []);
  useLayoutEffect(() => {
    if (!box.current || !codeMirror) return;
    const { createEditor, light } = codeMirror;
    const id = ruleId.peek();
    const editor = createEditor(box.current, ruleText.peek(), {
      readRule,
      onChange: (text) => id === ruleId.peek() && text !== plain(ruleText.peek()) && editRule(text),
      onName: (found) => {
        named.value = found;
      },
    });
    const dispose = effect(() => {
      const text = plain(ruleText.value);
      const { doc } = editor.state;
      const isShown = shownRun.value?.choice.parameters.text === ruleText.value;
      const effects = light.of(isShown ? snapshot.value?.explanation?.line : undefined);
      const changes = text === doc.toString() ? undefined : { from: 0, to: doc.length, insert: text };
      // Not at once, since the editor may be in the middle of telling of a change.
      queueMicrotask(() => editor.state.doc === doc && editor.dispatch({ effects, changes }));
    });
    return () => {
      dispose();
      editor.destroy();
    };
    // Each rule gets a new editor, or Undo would write the rule before over this one.
  }, [ruleId.value, codeMirror]);
  const { mistake } = ruleReading.value;
  return (
    <>
      <div ref={box} class="rule-editor" aria-busy={!codeMirror} />
      <div id="rule-help" class="rule-help">
        {mistake ? (
          <Alert>{mistake.text}</Alert>
        ) : named.value ? (
          <p>
            <code>{named.value.usage}</code> {named.value.help}
          </p>
        ) : (
          <p>{HINT}</p>
        )}
      </div>
      {!isBare && (
        <div class="rule-tools">
          <Gallery />
          <FindLoss />
        </div>
      )}
    </>
  );
}

const keysOf = (text: string) => text.split("\n").find((line) => line.trim().startsWith("pick")) ?? "";

function Gallery() {
  const others = rules.value.filter(({ id }) => id !== ruleId.value);
  return (
    <Dropdown label="Start from another" class="quiet">
      <Command name="Keep a copy" detail="The copy stays as it is while you edit on" run={keepCopy} />
      {others.length > 0 && <h3>Yours, kept in this browser</h3>}
      {others.map((rule) => (
        <div key={rule.id} class="kept-rule">
          <Command name={rule.name} detail={keysOf(rule.text)} run={() => showRule(rule)} />
          <IconButton
            icon={Trash2}
            label={`Delete ${rule.name}`}
            onClick={() => confirm(`Delete “${rule.name}” from this browser?`) && forget(rule.id)}
          />
        </div>
      ))}
      <h3>Published rules</h3>
      {lab.value.gallery.map(({ text }) => (
        <Command
          key={text}
          name={ruleName(text)}
          detail={text.trim().split("# ").at(-1) ?? ""}
          run={() => takeRule(asOwn(text))}
        />
      ))}
    </Dropdown>
  );
}

function FindLoss() {
  const said = useSignal("");
  const find = async () => {
    said.value = "Searching…";
    const { algorithm, rival } = lab.value.usual;
    for (const winner of [algorithm, rival]) {
      if (!(await findLoss(plainly(winner), choiceOf(algorithmId.value)))) continue;
      setMode("compare");
      return "";
    }
    return NONE_FOUND;
  };
  const start = async () => {
    said.value = await find().catch(messageOf);
  };
  return (
    <>
      <button
        type="button"
        class="quiet"
        disabled={isStale.value || status.value.type === "failed" || said.value.endsWith("…")}
        onClick={start}
      >
        Find where it loses
      </button>
      <p class="remark" role="status">
        {said.value}
      </p>
    </>
  );
}

export function EditAsRule() {
  const sample = lab.value.gallery.find(({ sameAs }) => sameAs === algorithmId.value);
  const typed = offered.value.find(({ can }) => can.isTyped);
  const edit = () =>
    batch(() => {
      takeRule(asOwn(sample?.text ?? ""));
      choose(typed?.id ?? "");
    });
  // The rule says the algorithm as it is with its usual parameters.
  const isUsual = algorithm.value?.parameters.every(
    ({ name, default: usual }) => (choiceOf(algorithmId.value).parameters[name] ?? usual) === usual,
  );
  return sample && typed && isUsual ? (
    <button type="button" class="quiet as-rule" onClick={edit}>
      Edit as a rule
    </button>
  ) : null;
}
