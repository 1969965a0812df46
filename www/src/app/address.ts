/**
 * Keeps the browser's history and the page in step, both ways. An entry holds a view and the ids of the work
 * that it is of, so Back never takes back an edit. Its address carries the work too, so that copying it shares it.
 */

import { batch, computed, effect } from "@preact/signals";
import type { Place } from "../store/records";
import { kind } from "./choice";
import { type LabMenu, messageOf } from "./core";
import { goToDoor, isAtDoor } from "./door";
import { setLayout } from "./framing";
import { openHomework } from "./homework";
import { isWritten, keepProblem } from "./keeping";
import { fragment, isFocused, placeIn, setLesson } from "./lessonPlace";
import { readLink, writeLink } from "./link";
import { exercise, type Mode, mode, setMode } from "./mode";
import { attempt, complain, dismissAttempt, open, openExample, reopen } from "./opening";
import { returnTo, shownProblem } from "./openProblems";
import { closePaper } from "./paper";
import { chooseParts } from "./parts";
import { currentPlace, showPlace } from "./place";
import { goToOpening } from "./player";
import { outline } from "./problem";
import { noteVisit } from "./recent";
import { perLab, store } from "./store";
import { tab } from "./tab";

/** Browsers ignore address changes that come much faster. */
const WRITE_EVERY_MS = 350;

/** The present entry of the history. The browser's own may lag behind, so a reload looks here. */
const entry = store.inTab<Place>("entry");
/** Where this tab left each lab. */
export const places = perLab<Place>("places");

let pause: number | undefined;
/** The place that the browser's entry is still to be given. */
let wanted: Place | undefined;
/** The address as we last saw it. If it differs, the user has changed it and the event is on its way. */
let seen = tab.location.hash;

function setEntry({ hash, work }: Place, isNew: boolean) {
  tab.history[isNew ? "pushState" : "replaceState"](work ?? null, "", hash || "#");
  seen = tab.location.hash;
}

function flush(isNew = false) {
  clearTimeout(pause);
  pause = undefined;
  if (!wanted || tab.location.hash !== seen) return;
  setEntry(wanted, isNew);
  if (!wanted.work?.view) noteVisit(wanted);
  wanted = undefined;
  pause = setTimeout(() => flush(), WRITE_EVERY_MS);
}

/** Another problem, mode or study gets an entry of its own, so that Back returns to the one before. */
const subject = computed(() => [shownProblem.value.id, mode.value, currentPlace.value.work?.study]);

/** What was on screen when the entry was last brought up to date. It is `undefined` at the door. */
let followed: { place: string; subject: unknown[] } | undefined;
/** Counts the places that were gone to, and says which of them is still being shown. */
let arrivals = 0;
let arriving: number | undefined;
/** Whether a lesson shows an answer, which a reload must not give away. */
let isAside = false;

/** `address` is left as it came, so that a wrong link can be mended by hand. */
function follow({ isArrival = false, address = "" } = {}) {
  if (arriving !== undefined || isAside) return;
  if (isAtDoor.value) {
    followed = undefined;
    return;
  }
  const place = currentPlace.value;
  const now = { place: JSON.stringify(place), subject: subject.value };
  const isSameSubject = now.subject.every((part, at) => part === followed?.subject[at]);
  const isNew = !isArrival && !isFocused.value && !isSameSubject;
  const isSameWork = JSON.stringify(place.work) === JSON.stringify(entry.value?.work);
  if (!isArrival && !isNew && (now.place === followed?.place || (isSameWork && !isWritten.value))) return;
  followed = now;

  if (isNew) flush();
  wanted = isFocused.value
    ? { hash: tab.location.hash, work: { ...place.work, view: place.hash } }
    : { ...place, hash: address || place.hash };
  entry.value = wanted;
  const { isPassing, trialOf } = shownProblem.value;
  if (!isPassing && !trialOf) places.set(kind.value, place);
  if (isNew || isArrival || !(isSameWork || isFocused.value)) flush(isNew);
  // Writing the address takes the browser some milliseconds, which the picture need not wait for.
  else pause ??= setTimeout(() => flush());
}

function showDoor() {
  batch(() => {
    goToDoor();
    // What is opened from here must not land in a lesson's exercise.
    setMode("step");
    setLayout("full");
    chooseParts(undefined);
    if (attempt.value?.report.error) dismissAttempt();
  });
}

/** Resolves to whether the address is to be kept as it came. */
async function show({ hash, work }: Place): Promise<boolean> {
  try {
    if (openHomework(hash)) {
      // Behind it stands the door, where nothing runs and no key steps.
      showDoor();
      return true;
    }
    const place = placeIn(hash);
    if (place) {
      const { paragraphs } = place.content;
      const { link, then } = paragraphs[Math.min(place.at, paragraphs.length - 1)] ?? {};
      setLesson(place);
      const own = fragment((place.at === paragraphs.length && then) || link);
      await showPlace({ hash: work?.view ?? own, work }, { isPassing: true });
      return true;
    }
  } catch (error) {
    setLesson(undefined);
    showDoor();
    complain(messageOf(error));
    return true;
  }
  if (isFocused.value) setLesson(undefined);
  if (hash.length <= 1) showDoor();
  else await showPlace({ hash, work });
  return !work && readLink(hash).problem?.type !== "stored";
}

async function arriveAt(place: Place) {
  const ticket = ++arrivals;
  arriving = ticket;
  isAside = false;
  wanted = undefined;
  seen = tab.location.hash;
  entry.value = place;
  closePaper();
  const isLeftAlone = await show(place);
  if (arriving !== ticket) return;
  arriving = undefined;
  if (attempt.value?.report.error && !isAtDoor.value) {
    // The entry stays a link, so that a reload says again what is wrong with it.
    followed = { place: JSON.stringify(currentPlace.value), subject: subject.value };
  } else {
    follow({ isArrival: true, address: isLeftAlone ? place.hash : "" });
  }
}

export function goTo(place: Place): Promise<void> {
  follow();
  flush();
  setEntry(place, place.hash !== tab.location.hash || place.work !== undefined);
  return arriveAt(place);
}

export const goToLink = (hash: string) => goTo({ hash });

/** Shows a link within a lesson, without making it the address. */
export async function showLink(hash: string) {
  follow();
  flush();
  isAside = isFocused.value;
  await showPlace({ hash }, { isPassing: isFocused.value });
}

/** The mode stays when the lab changes. */
export function switchTo(lab: LabMenu) {
  if (lab.kind === kind.value) return;
  const left = places.of(lab.kind);
  if (!left) return void open({ type: "example", id: lab.examples[0]?.id ?? "" });
  batch(() => {
    if (returnTo(left.work?.problem ?? "")) return goToOpening();
    const link = readLink(left.hash);
    const cursor = {
      ...link.cursor,
      mode: mode.value,
      exercise: exercise.value,
      layout: undefined,
      show: undefined,
    };
    void goTo({ ...left, hash: writeLink({ ...link, cursor }) });
  });
}

/** From the door: to where this tab left the lab, or else to its first example. */
export function enter(lab: LabMenu) {
  const left = places.of(lab.kind);
  if (left) return void goTo(left);
  setMode("step");
  void openExample({ type: "example", id: lab.examples[0]?.id ?? "" });
}

/** A trial is only looked at, so in Experiment “this problem” is again the one that the study was set up with. */
export function chooseMode(chosen: Mode) {
  const { trialOf } = shownProblem.value;
  const choose = () => {
    setMode(chosen);
  };
  if (chosen === "experiment" && trialOf && outline.value.source && store.get("problem", trialOf))
    void reopen(trialOf, choose);
  else choose();
}

const browsersEntry = (): Place => ({ hash: tab.location.hash, work: tab.history.state ?? undefined });

export async function followAddress() {
  const [navigation] = tab.performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // The address may have been changed while the page was starting.
  const isReload = navigation?.type === "reload" && started.hash === tab.location.hash;
  const latest = isReload ? entry.value : undefined;
  if (latest) setEntry(latest, false);
  keepProblem();
  tab.addEventListener("popstate", () => void arriveAt(browsersEntry()));
  await arriveAt(browsersEntry());
  effect(() => {
    [currentPlace.value, isAtDoor.value, isWritten.value];
    // Not at once, so that one gesture makes one entry, however many changes follow from it.
    queueMicrotask(follow);
  });
}
