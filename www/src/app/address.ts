/** Keeps the address and the page in step, both ways. */

import { batch, effect } from "@preact/signals";
import { showPlaced } from "./building";
import { algorithmId, kind, parameters, setAlgorithm, setParameters } from "./choice";
import { type LabMenu, menus, messageOf } from "./core";
import { isAtDoor, noteLeft } from "./door";
import { layout } from "./framing";
import { openHomework } from "./homework";
import { keepProblem, markStored, readStored, type Whereabouts, whereabouts } from "./keeping";
import { fragment, isFocused, lesson, placeIn } from "./lessonPlace";
import { type Link, readLink, writeLink } from "./link";
import { cursorChanges, cursorFields } from "./linkedCursor";
import { modeChanges, modeFields } from "./linkedMode";
import { exercise, mode } from "./mode";
import { attempt, complain, open, openExample } from "./opening";
import { paper } from "./paper";
import { goToOpening } from "./player";
import { type Adoption, firstExample, lookAt, openings, outline } from "./problem";
import { inTabStorage } from "./tabStorage";

/** Browsers ignore address changes that come much faster. */
const WRITE_EVERY_MS = 350;

/** Returns whether it opened. */
async function openProblem(problem: Whereabouts, as: Adoption): Promise<boolean> {
  if (problem.type !== "stored") return (await open(problem, undefined, { as }))?.error === null;
  const file = await readStored(problem.key);
  if (!file) {
    complain(
      "This problem was too large for a link, and is not stored in this browser. Ask for it as a file.",
    );
    return false;
  }
  const report = await open({ type: "file", name: "Stored problem", options: {} }, file, { as });
  if (report?.error === null) markStored(problem.key);
  return report?.error === null;
}

/** A wrong part of the link is reported, and the rest still takes effect. */
function applySettings(link: Link) {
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
    for (const [id, values] of Object.entries(parameters)) attempt(() => setParameters(id, values));
    modeChanges(link).forEach(attempt);
  });
  // Afterwards, since leaving an exercise moves the cursor.
  batch(() => cursorChanges(cursor).forEach(attempt));
  if (cursor.placed) showPlaced(cursor.placed);
}

let isRestoring = false;

async function restore(hash: string, as: Adoption) {
  try {
    // Behind it stands the door, where nothing runs and no key steps.
    if (openHomework(hash)) return showDoor();
    const place = placeIn(hash);
    if (place) {
      const { link, then } =
        place.content.paragraphs[Math.min(place.at, place.content.paragraphs.length - 1)] ?? {};
      isRestoring = true;
      lesson.value = place;
      return await showLink(fragment((place.at === place.content.paragraphs.length && then) || link), as);
    }
  } catch (error) {
    lesson.value = undefined;
    showDoor();
    return complain(messageOf(error));
  }
  isRestoring = true;
  if (isFocused.value) lesson.value = undefined;
  await showLink(hash, as);
  isRestoring = false;
}

/** Without making it the address. */
export async function showLink(hash: string, as: Adoption = "open") {
  if (hash.length <= 1) return showDoor();
  const link = readLink(hash);
  isRestoring = true;
  const papersLab = menus.labs.find(({ papers }) => papers.some(({ id }) => id === link.cursor.study));
  const problem = link.problem ?? { ...firstExample, id: papersLab?.examples[0]?.id ?? firstExample.id };
  if (await openProblem(problem, as)) applySettings(link);
  isAtDoor.value = false;
  isRestoring = false;
}

function showDoor() {
  batch(() => {
    isAtDoor.value = true;
    // What is opened from here must not land in a lesson's exercise.
    mode.value = "step";
    layout.value = "full";
    if (attempt.value?.report.error) attempt.value = undefined;
  });
}

/** The address may lag behind the page, so the tab's storage always has the latest, for a reload to find. */
const remember = (hash: string) => inTabStorage((storage) => storage.setItem("address", hash));

let wanted: string | undefined;
let pause: number | undefined;
/** The address as we last saw it. If it differs, the user has changed it and the event is on its way. */
let seen = location.hash;

/** Another problem or mode gets an entry of its own in the history, so that Back returns to the one before. */
let isNewPlace = false;

function flush() {
  clearTimeout(pause);
  pause = undefined;
  if (wanted === undefined || location.hash !== seen) return;
  history[isNewPlace ? "pushState" : "replaceState"](null, "", wanted);
  isNewPlace = false;
  seen = location.hash;
  wanted = undefined;
  pause = setTimeout(flush, WRITE_EVERY_MS);
}

function write(hash: string) {
  wanted = hash;
  if (!outline.peek().isVisit) remember(hash);
  if (pause === undefined || isNewPlace) flush();
}

const rememberForLab = (hash: string) =>
  inTabStorage((storage) => storage.setItem(`address:${kind.peek()}`, hash));

/** The mode stays when the lab changes. */
function inMode(hash: string): string {
  const link = readLink(hash);
  return writeLink({
    ...link,
    cursor: { ...link.cursor, mode: mode.value, exercise: exercise.value, layout: undefined },
  });
}

/** After a reload, only the tab's storage knows what another lab showed. */
export function switchTo(lab: LabMenu) {
  if (lab.kind === kind.value) return;
  const left = inTabStorage((storage) => storage.getItem(`address:${lab.kind}`));
  batch(() => {
    if (lookAt(lab.kind)) goToOpening();
    else if (left) location.hash = inMode(left);
    else void open({ type: "example", id: lab.examples[0]?.id ?? "" });
  });
}

/** From the door: to where this tab left the lab, or else to its first example. */
export function enter(lab: LabMenu) {
  const left = inTabStorage((storage) => storage.getItem(`address:${lab.kind}`));
  if (left) location.hash = left;
  else {
    mode.value = "step";
    void openExample({ type: "example", id: lab.examples[0]?.id ?? "" });
  }
}

/** What is on screen, unless its problem is not kept anywhere yet. */
export function currentLink(): Link | undefined {
  const [problem, { cursor, study }] = [whereabouts.value, modeFields()];
  // In an exercise, the step is the student's and not the link's.
  const link = {
    algorithm: algorithmId.value,
    parameters: parameters.value,
    cursor: { ...cursor, ...(mode.value !== "practise" && cursorFields()) },
    study,
  };
  return typeof problem === "string" ? undefined : { problem, ...link };
}

export async function goToLink(hash: string) {
  if (hash === location.hash) await restore(hash, "open");
  else location.hash = hash;
}

export async function followAddress() {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const latest = navigation?.type === "reload" && inTabStorage((storage) => storage.getItem("address"));
  if (latest) write(latest);
  remember(location.hash);
  await restore(location.hash, "first");
  keepProblem();

  // The address is left as it came until something changes, so that a wrong link can be mended by hand.
  isRestoring = true;
  let place = "";
  const placeNow = () => `${openings.peek()} ${mode.peek()}`;
  effect(() => {
    const link = currentLink();
    if (isAtDoor.value || isFocused.value) {
      place = "elsewhere";
      return;
    }
    if (link && !outline.peek().isVisit) {
      rememberForLab(writeLink(link));
      if (layout.peek() === "full") noteLeft(writeLink(link));
    }
    if (isRestoring) place = placeNow();
    if (isRestoring || !link) return;
    if (place !== placeNow()) {
      flush();
      [place, isNewPlace] = [placeNow(), true];
    }
    write(writeLink(link));
  });
  isRestoring = false;

  addEventListener("hashchange", () => {
    paper.value = undefined;
    wanted = undefined;
    isNewPlace = false;
    seen = location.hash;
    remember(seen);
    void restore(location.hash, "open");
  });
}
