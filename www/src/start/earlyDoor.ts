/** Shows the door as the build drew it, and notes what the user does there until the live page takes over. */

import { magnificationOf } from "../app/magnification";

/** A tap's click comes a moment after the finger has lifted. */
const CLICK_MS = 100;

export interface Touches {
  placed: { task: number; row: number }[];
  held?: number;
  /** The last button or link that was pressed, unless the user has gone back to the puzzle since. */
  pressed?: Element;
}

export interface EarlyDoor {
  touches: Touches;
  /** Passes on the last file chosen. One may come after the live page has taken over, since a file chooser stays open. */
  onFile(open: (file: File) => void): void;
  /** Waits for a press to end, since its end would be lost with the element that it began on. */
  release(): Promise<void>;
}

function notePuzzle(page: HTMLElement, touches: Touches) {
  const cards = [...page.querySelectorAll<HTMLElement>(".task")];
  const chart = page.querySelector<HTMLElement>(".building");
  let dragged: number | undefined;

  const hold = (task: number | undefined) => {
    touches.held = task;
    touches.pressed = undefined;
    page.dataset.waiting = "false";
    for (const [at, card] of cards.entries()) card.ariaPressed = String(at === task);
  };
  const drop = (task: number | undefined, { clientX, clientY }: MouseEvent) => {
    const plots = [...page.querySelectorAll(".plot")].map((each) => each.getBoundingClientRect());
    const plot = plots.find(({ height }) => height > 0);
    if (task === undefined || !plot || !chart?.contains(document.elementFromPoint(clientX, clientY))) return;
    const rows = Number(chart.dataset.rows);
    const row = Math.floor(((clientY - plot.top) / plot.height) * rows);
    touches.placed.push({ task, row: Math.max(0, Math.min(row, rows - 1)) });
    cards[task]?.setAttribute("data-placed", "true");
    hold(undefined);
  };

  for (const [task, card] of cards.entries()) {
    card.addEventListener("click", () => hold(touches.held === task ? undefined : task));
    card.addEventListener("pointerdown", () => {
      dragged = task;
    });
  }
  page.addEventListener("pointerup", (event) => {
    drop(dragged, event);
    dragged = undefined;
  });
  chart?.addEventListener("click", (event) => drop(touches.held, event));
}

function noteButtons(page: HTMLElement, touches: Touches) {
  for (const button of page.querySelectorAll<HTMLElement>("a, button:not(.task)")) {
    button.addEventListener("click", (event) => {
      // With these keys a link opens in another tab, which needs nothing of this one.
      if (button.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      // A link waits as a button does, so that a later press can take its place.
      event.preventDefault();
      touches.pressed = button;
      page.dataset.waiting = "true";
    });
  }
}

function watchFiles(page: HTMLElement): EarlyDoor["onFile"] {
  let chosen: File | undefined;
  let open: ((file: File) => void) | undefined;
  const take = (files?: FileList | null) => {
    if (!files?.[0]) return;
    chosen = files[0];
    open?.(chosen);
  };
  const input = page.querySelector("input");
  input?.addEventListener("change", () => take(input.files));
  page.addEventListener("dragover", (event) => event.preventDefault());
  page.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  return (opener) => {
    open = opener;
    if (chosen) open(chosen);
  };
}

function watchPresses(page: HTMLElement) {
  let ended = Promise.resolve();
  page.addEventListener("pointerdown", () => {
    ended = new Promise((resolve) => {
      for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"])
        addEventListener(type, () => setTimeout(resolve, CLICK_MS), { once: true });
    });
  });
  return async () => {
    // Another press may begin during the wait.
    for (let awaited: unknown; awaited !== ended; await awaited) awaited = ended;
  };
}

export function showEarlyDoor(): EarlyDoor | undefined {
  const page = document.querySelector("template")?.content.querySelector<HTMLElement>(".page");
  if (!page) return undefined;
  const magnification = magnificationOf("full", { width: innerWidth, height: innerHeight });
  document.documentElement.style.setProperty("--magnified", String(magnification));
  page.dataset.magnified = String(magnification > 1);
  document.getElementById("app")?.replaceChildren(page);

  const touches: Touches = { placed: [] };
  notePuzzle(page, touches);
  noteButtons(page, touches);
  return { touches, onFile: watchFiles(page), release: watchPresses(page) };
}
