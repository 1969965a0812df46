/** What is on screen as a place that can be returned to, and the way from a place to the screen. */

import { batch, computed } from "@preact/signals";
import type { Place, WorkIds } from "../store/records";
import { showPlaced } from "./building";
import { algorithmId, clearParameters, isTyped, parameters, setAlgorithm, setParameters } from "./choice";
import { menus, messageOf } from "./core";
import { leaveDoor } from "./door";
import { whereabouts } from "./keeping";
import { rivalRules } from "./lineup";
import { type Link, readLink, type Whereabouts, writeLink } from "./link";
import { cursorChanges, cursorFields } from "./linkedCursor";
import { modeChanges, modeFields } from "./linkedMode";
import { mode } from "./mode";
import { complain, open, openCopy, reopen, type Shown } from "./opening";
import { shownProblem } from "./openProblems";
import { firstExample } from "./problem";
import { ruleId, showRule } from "./ruleText";
import { store } from "./store";
import { studyId } from "./studySetup";

export function currentLink(): Link {
  const { cursor, study } = modeFields();
  return {
    problem: whereabouts.value,
    algorithm: algorithmId.value,
    parameters: parameters.value,
    // In an exercise, the step is the student's and not the link's.
    cursor: { ...cursor, ...(mode.value !== "practise" && cursorFields()) },
    study,
  };
}

export const currentPlace = computed(
  (): Place => ({
    hash: writeLink(currentLink()),
    work: {
      problem: shownProblem.value.id.value,
      rule: isTyped(algorithmId.value) ? ruleId.value : undefined,
      study: mode.value === "experiment" ? studyId.value : undefined,
      rivals: mode.value === "compare" ? rivalRules.value : undefined,
    },
  }),
);

/** A wrong part of the link is reported, and the rest still takes effect. */
function applySettings(link: Link, work: WorkIds) {
  const attempt = (change: () => void) => {
    try {
      change();
    } catch (error) {
      complain(`Part of the link was not used. ${messageOf(error)}`);
    }
  };
  const { algorithm, parameters, cursor } = link;
  batch(() => {
    if (algorithm !== undefined) attempt(() => setAlgorithm(algorithm));
    for (const [id, values] of Object.entries(parameters)) {
      if (work.rule && isTyped(id)) showRule({ id: work.rule, text: values.text ?? "" });
      else attempt(() => setParameters(id, values));
    }
    modeChanges(link, work).forEach(attempt);
  });
  // Afterwards, since leaving an exercise moves the cursor.
  batch(() => cursorChanges(cursor).forEach(attempt));
}

/** With an `id`, the problem takes the place of a record that is no longer there. */
async function openLinked(problem: Whereabouts, id: string | undefined, isPassing: boolean): Promise<Shown> {
  if (problem.type !== "stored") {
    const report = await open(problem, undefined, { id, isPassing });
    return report && report.error === null;
  }
  if (store.get("problem", problem.key)) return openCopy(problem.key);
  complain("This problem was too large for a link, and is not stored in this browser. Ask for it as a file.");
  return false;
}

/** Work that has a record is shown as it now stands, whatever the address says of it. */
export async function showPlace({ hash, work = {} }: Place, { isPassing = false } = {}) {
  const link = readLink(hash);
  const papersLab = menus.labs.find(({ papers }) => papers.some(({ id }) => id === link.cursor.study));
  const linked = link.problem ?? { ...firstExample, id: papersLab?.examples[0]?.id ?? firstExample.id };
  const isReturn = work.problem !== undefined && store.get("problem", work.problem) !== undefined;
  const isShown = isReturn
    ? await reopen(work.problem ?? "", link.algorithm === undefined ? undefined : clearParameters)
    : await openLinked(linked, work.problem, isPassing);
  // A later request has taken over.
  if (isShown === undefined) return;
  if (isShown) applySettings(link, work);
  if (isShown && !isReturn && link.cursor.placed) showPlaced(link.cursor.placed);
  leaveDoor();
}
