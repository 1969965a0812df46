/** Lets a slide deck share its clicker with an embedded figure. `docs/teaching.md` gives the deck's side. */

import { effect } from "@preact/signals";
import { moves, type Way } from "./clicker";

const isInFrame = parent !== window;

// No message holds anything of the user's work, so a deck at any address may hear it.
const tellDeck = (message: object) => parent.postMessage(message, "*");

/** A press for which the figure has no step left is handed back to the deck. */
export function click(way: Way) {
  const move = moves.value[way];
  if (move) move();
  else if (isInFrame) tellDeck({ schedlab: way });
}

export function followDeck() {
  if (!isInFrame) return;
  effect(() =>
    tellDeck({ schedlab: "steps", next: Boolean(moves.value.next), prev: Boolean(moves.value.prev) }),
  );
  addEventListener("message", ({ source, data }: MessageEvent<{ schedlab?: string } | null>) => {
    const way = data?.schedlab;
    if (source === parent && (way === "next" || way === "prev")) click(way);
  });
}
