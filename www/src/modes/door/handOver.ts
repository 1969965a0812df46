/** Puts the live page in place of the door that the build drew, and carries out what the user did there. */

import { openFile } from "../../app/files";
import type { EarlyDoor } from "../../start/earlyDoor";
import { openPuzzle } from "./Puzzle";

const cards = () => [...document.querySelectorAll<HTMLElement>(".puzzle .task")];
const nameOf = (control: Element) => (control.closest("label") ?? control).textContent;

/** The control of the live page that has the same words. */
function twinOf(early: Element | null | undefined) {
  const controls = [...document.querySelectorAll<HTMLElement>("a, button, input")];
  return early ? controls.find((control) => nameOf(control) === nameOf(early)) : undefined;
}

export async function handOver({ touches, onFile, release }: EarlyDoor, showLivePage: () => void) {
  await release();
  const { placed, held, pressed } = touches;
  if (placed.length > 0) {
    // The live puzzle finds these moves in the store.
    const { building } = openPuzzle();
    for (const { task, row } of placed) building.move((builder) => builder.put(task, row, ""));
  }
  const focused = document.querySelector("#app :focus");
  const focusedTask = cards().findIndex((card) => card.contains(focused));
  const top = document.querySelector(".door")?.scrollTop;

  showLivePage();

  document.querySelector(".door")?.scrollTo({ top });
  (cards()[focusedTask] ?? twinOf(focused))?.focus({ preventScroll: true });
  if (held !== undefined) cards()[held]?.click();
  twinOf(pressed)?.click();
  onFile((chosen) => void openFile(chosen));
}
