/** CodeMirror, set up for rules. It is a script of its own, so the page hands it the core's reader of rules. */

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewlineKeepIndent } from "@codemirror/commands";
import { EditorState, Facet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Named, RuleReading } from "../../app/core";

type Reader = (text: string) => RuleReading;

const reader = Facet.define<Reader, Reader>({ combine: ([only]) => only as Reader });
const reading = StateField.define<RuleReading>({
  create: (state) => state.facet(reader)(state.doc.toString()),
  update: (old, { docChanged, newDoc, startState }) =>
    docChanged ? startState.facet(reader)(newDoc.toString()) : old,
});

/** The line at work, counted from 0. */
export const light = StateEffect.define<number | undefined>();
const lit = StateField.define<number | undefined>({
  create: () => undefined,
  update: (old, change) =>
    change.effects.reduce((line, effect) => (effect.is(light) ? effect.value : line), old),
});

const marks = EditorView.decorations.compute([reading, lit], (state) => {
  const { colours, mistake } = state.field(reading);
  const line = state.field(lit);
  const all = colours.map(({ from, to, text }) => Decoration.mark({ class: `rule-${text}` }).range(from, to));
  // What is missing has no place of its own, so the sign before it is marked.
  if (mistake && mistake.to > 0)
    all.push(
      Decoration.mark({ class: "rule-mistake" }).range(Math.min(mistake.from, mistake.to - 1), mistake.to),
    );
  if (line !== undefined && line < state.doc.lines)
    all.push(
      Decoration.line({ attributes: { "aria-current": "step" } }).range(state.doc.line(line + 1).from),
    );
  return Decoration.set(all, true);
});

function complete(context: CompletionContext) {
  const typed = context.matchBefore(/[\p{L}_]\w*/u);
  const { names } = context.state.field(reading);
  // A single letter is a variable, and Enter after a whole word must end the line.
  const isWanted = typed && typed.text.length > 1 && names.every(({ name }) => name !== typed.text);
  if (context.matchBefore(/#.*/) || !(isWanted || context.explicit)) return null;
  const options = names.filter(({ name }) => name.startsWith(typed?.text ?? ""));
  return {
    from: typed?.from ?? context.pos,
    options: options.map(({ name, usage }) => ({ label: name, displayLabel: usage })),
  };
}

/** Firefox pastes where the caret is, even if the focus has gone to the table. CodeMirror keeps a copy of its place. */
function dropCaret({ contentDOM }: EditorView) {
  const selection = getSelection();
  const hasLeft = document.activeElement !== contentDOM;
  if (hasLeft && selection && contentDOM.contains(selection.anchorNode)) selection.removeAllRanges();
}

interface Page {
  readRule: Reader;
  onChange(text: string): void;
  /** Of the name at the cursor or under the pointer. */
  onName(named: Named | undefined): void;
}

export function createEditor(
  parent: HTMLElement,
  doc: string,
  { readRule, onChange, onName }: Page,
): EditorView {
  const nameAt = (state: EditorState, at: number | null) => {
    const word = at === null ? null : state.wordAt(at);
    onName(
      state.field(reading).names.find(({ name }) => word && name === state.sliceDoc(word.from, word.to)),
    );
  };
  const extensions = [
    reader.of(readRule),
    reading,
    lit,
    marks,
    lineNumbers(),
    history(),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([...historyKeymap, { key: "Enter", run: insertNewlineKeepIndent }]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Rule", "aria-describedby": "rule-help", tabindex: "0" }),
    EditorView.domEventHandlers({
      mousemove: (event, view) => nameAt(view.state, view.posAtCoords(event)),
      blur: (_, view) => dropCaret(view),
    }),
    EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
      if (docChanged) onChange(state.doc.toString());
      if (docChanged || selectionSet) nameAt(state, state.selection.main.head);
    }),
  ];
  return new EditorView({ parent, state: EditorState.create({ doc, extensions }) });
}
