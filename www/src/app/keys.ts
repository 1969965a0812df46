/** The keys that work anywhere on the page. */

import { shownBuilding } from "./building";
import type { Way } from "./clicker";
import { click } from "./deck";
import { isAtDoor } from "./door";
import { isFocused, paragraph } from "./lessonPlace";
import { mode } from "./mode";
import { paper } from "./paper";
import { isFigure } from "./parts";
import { changeSpeed, first, last, next, previous, togglePlay } from "./player";
import { redo, undo } from "./undoing";
import { fit, pan, zoomBy } from "./viewport";

const KEYS: Record<string, () => void> = {
  ArrowRight: next,
  ArrowLeft: previous,
  PageDown: next,
  PageUp: previous,
  Home: first,
  End: last,
  " ": togglePlay,
  p: togglePlay,
  "]": () => changeSpeed(1),
  "[": () => changeSpeed(-1),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(1 / 2),
  "0": fit,
};

const WITH_SHIFT: Record<string, () => void> = {
  ArrowLeft: () => pan(-0.2, 0),
  ArrowRight: () => pan(0.2, 0),
  ArrowUp: () => pan(0, -0.2),
  ArrowDown: () => pan(0, 0.2),
};

const CLICKER: Partial<Record<string, Way>> = {
  PageDown: "next",
  PageUp: "prev",
  ArrowRight: "next",
  ArrowLeft: "prev",
};

let clicked: Element | null = null;

function actionFor({ key, target, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent) {
  const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
  const way = isFigure.value && !(shiftKey || altKey || ctrlKey || metaKey) ? CLICKER[key] : undefined;
  // A clicker must go on working after a slider or a field was used, so only the arrows are left to those.
  const isForControl =
    isIn("dialog, textarea, [contenteditable], #sheet") ||
    (key.startsWith("Arrow") && isIn("[data-own-keys], input:not([type=range])"));
  if (way && !isForControl) return () => click(way);
  if (
    mode.value === "experiment" ||
    paper.value ||
    isAtDoor.value ||
    altKey ||
    isIn("dialog, textarea, [contenteditable], input[type=text], input[type=number], summary")
  )
    return undefined;
  if (isIn("[data-own-keys]") && /^(Arrow|Page|Home|End)/.test(key)) return undefined;
  // A lesson's problem is not the student's to undo, nor its answer to step to.
  if (isFocused.value && (ctrlKey || metaKey)) return key === "z" ? shownBuilding.value?.undo : undefined;
  if (isFocused.value && !paragraph.value?.controls?.includes("player")) return undefined;
  if (ctrlKey || metaKey)
    return { z: shiftKey ? redo : (!isIn("#sheet") && shownBuilding.value?.undo) || undo, y: redo }[
      key.toLowerCase()
    ];
  if (mode.value === "practise") return undefined;
  // A menu keeps the keys that it needs, but not those that step: choosing and then stepping is common.
  if (isIn("select") && !/^(Arrow(Left|Right)|Page|Home|End)/.test(key)) return undefined;
  // Space presses a button that was reached by keyboard, but plays after one that was clicked.
  if (key === " " && target !== clicked && isIn("button, input:not([type=range])")) return undefined;
  return (shiftKey ? WITH_SHIFT[key] : undefined) ?? KEYS[key];
}

export function listenForKeys() {
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest("button") : null;
  });
  addEventListener("keyup", (event) => {
    if (event.key === " " && event.target === clicked) event.preventDefault();
    if (event.key === "Tab") clicked = null;
  });
  addEventListener("keydown", (event) => {
    const action = event.defaultPrevented ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
