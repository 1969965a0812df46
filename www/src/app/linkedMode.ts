/** The mode, and what is set up in it, as the fields of a link. */

import type { WorkIds } from "../store/records";
import { writePlaced } from "./building";
import { kind, lab } from "./choice";
import { readChoices, writeChoices } from "./core";
import { heading, layout, narrowedIds, setHeading, setLayout, setNarrowed } from "./framing";
import { labPage } from "./labPage";
import { rivals, setRivals } from "./lineup";
import type { Link } from "./link";
import { oneOf } from "./linkedCursor";
import { exercise, MODES, type Mode, mode, setExercise, setMode } from "./mode";
import { ALL_PARTS, chooseParts, chosenParts, PICTURES } from "./parts";
import { CUSTOM, setup, showStudy, THIS_PROBLEM } from "./studySetup";

export function modeFields(): Pick<Link, "cursor" | "study"> {
  const { name, settings, seed } = setup.value;
  const isExperiment = mode.value === "experiment";
  return {
    cursor: {
      mode: mode.value === "step" ? undefined : mode.value,
      exercise: mode.value === "practise" && exercise.value === "build" ? "build" : undefined,
      placed: writePlaced(),
      ...heading.value,
      menu: narrowedIds.value?.join(","),
      layout: layout.value === "full" ? undefined : layout.value,
      show: chosenParts.value?.join(","),
      against: mode.value === "compare" ? writeChoices(rivals.value) : undefined,
      study: isExperiment ? name : undefined,
    },
    study: isExperiment ? { ...settings, seed } : {},
  };
}

/** A change for each field. Each throws if its field is wrong. */
export function modeChanges(
  { cursor, study: { seed = "1", ...settings } }: Link,
  work: WorkIds,
): (() => void)[] {
  return [
    () => {
      setMode(
        oneOf("mode", Object.keys(MODES) as Mode[], cursor.mode ?? (cursor.study ? "experiment" : "step")),
      );
    },
    () => {
      setExercise(oneOf("exercise", ["predict", "build"], cursor.exercise ?? "predict"));
    },
    () => {
      setHeading({ title: cursor.title, note: cursor.note, about: cursor.about });
    },
    () => {
      setLayout(oneOf("layout", ["full", "present", "embed"], cursor.layout ?? "full"));
    },
    () => {
      const names = cursor.show
        ?.toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean);
      const parts = names?.map((name) => oneOf("part to show", ALL_PARTS, name));
      const lacking = PICTURES.filter((part) => parts?.includes(part) && !labPage.value.parts[part]);
      const isBlank = lacking.length > 0 && lacking.length === parts?.length;
      chooseParts(isBlank ? undefined : parts);
      if (isBlank) throw new Error(`This lab has no ${lacking.join(" and no ")} to show.`);
    },
    () => {
      setNarrowed(
        cursor.menu === undefined
          ? undefined
          : { kind: kind.value, ids: readChoices(kind.value, cursor.menu).map(({ algorithm }) => algorithm) },
      );
    },
    () =>
      setRivals(
        cursor.against === undefined ? undefined : readChoices(kind.value, cursor.against),
        work.rivals,
      ),
    () => {
      if (cursor.study === undefined) return;
      readChoices(kind.value, settings.algorithms ?? "");
      const name = oneOf("study", [CUSTOM, ...lab.value.papers.map(({ id }) => id)], cursor.study);
      // As on the command line, a study without a generator is of the problem itself.
      const problems = name === CUSTOM ? { generator: THIS_PROBLEM } : undefined;
      showStudy({ name, settings: { ...problems, ...settings }, seed }, work.study);
    },
  ];
}
