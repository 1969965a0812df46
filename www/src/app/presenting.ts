/** Going into Present, and coming back. */

import { batch } from "@preact/signals";
import { wantedStep, wantedTime } from "./cursor";
import { layout, setLayout } from "./framing";
import { mode, setMode } from "./mode";
import { chooseParts } from "./parts";
import { first } from "./player";

export function startPresenting() {
  if (mode.value === "experiment") setMode("step");
  setLayout("present");
  if (mode.value !== "practise" && wantedStep.value === undefined && wantedTime.value === undefined) first();
  // The layout serves as well in a window, if the browser refuses.
  document.documentElement.requestFullscreen?.().catch(() => {});
}

export function stopPresenting() {
  if (layout.value !== "present") return;
  batch(() => {
    setLayout("full");
    chooseParts(undefined);
  });
  if (document.fullscreenElement) void document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? stopPresenting());
addEventListener("keydown", ({ key, target }) => {
  // Escape first closes what is open.
  const isBusy =
    document.querySelector(".dropdown:popover-open, dialog[open]") ||
    (target instanceof Element && target.closest("#sheet, .inspector"));
  if (key === "Escape" && !isBusy) stopPresenting();
});
