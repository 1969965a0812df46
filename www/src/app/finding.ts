/** Looks for a small problem on which one algorithm beats another. */

import { kind } from "./choice";
import type { Choice } from "./core";
import { setLineup } from "./lineup";
import { open } from "./opening";
import { inNewWorker } from "./workers";
export const NONE_FOUND = "None was found among small problems. That is no proof that none exists.";

let searches = 0;

/** Without a winner, it is the optimum. Opens the problem with the two lined up, and says whether there was one. */
export async function findLoss(winner: Choice | undefined, loser: Choice): Promise<boolean> {
  const lab = kind.value;
  const seed = ++searches;
  const found = await inNewWorker((worker) => worker.find(lab, winner, loser, seed));
  if (!found) return false;
  await open({ type: "file", name: "Found", options: {} }, new Blob([found.file]), { quiet: true });
  setLineup([loser, found.winner]);
  return true;
}
