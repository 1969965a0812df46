/** The cursor as the fields of a link. What is at its default is left out. */
import { algorithmId, algorithms, BASELINE, isSearch, kind, overlays } from "./choice";
import { isRunning } from "./clock";
import type { Chart } from "./core";
import { chart, isBinary, isSimulation, wantedStep, wantedTime, wantsRanks } from "./cursor";
import type { LinkedCursor } from "./link";

const CHARTS: Chart[] = ["imbalance", "queues", "responses", "figures"];

export function cursorFields(): LinkedCursor {
  const unless = (usual: string, value: string) =>
    isSimulation.value && value !== usual ? value : undefined;
  return {
    phase: wantsRanks.value ? (isSearch(algorithmId.value) ? "moves" : "ranks") : undefined,
    step: wantedStep.value?.toString(),
    time: isRunning.value ? undefined : wantedTime.value?.toString(),
    addresses: kind.value === "cube" && !isBinary.value ? "decimal" : undefined,
    chart: unless("imbalance", chart.value),
    overlay: unless(BASELINE.join(" "), overlays.value.join(" ")),
  };
}

export function oneOf<T extends string>(field: string, options: readonly T[], text: string): T {
  const found = options.find((option) => option === text);
  if (!found) throw new Error(`The ${field} must be one of ${options.join(", ")}, not “${text}”.`);
  return found;
}

/** A change for each field. Each throws if its field is wrong. */
export function cursorChanges(fields: LinkedCursor): (() => void)[] {
  const { step, time, overlay } = fields;
  return [
    () => {
      wantsRanks.value =
        oneOf("phase", ["ranks", "moves", "placing"], fields.phase ?? "placing") !== "placing";
    },
    () => {
      if (step !== undefined && !/^\d+$/.test(step))
        throw new Error(`The step must be a whole number, not “${step}”.`);
      wantedStep.value = step === undefined ? undefined : Number(step);
    },
    () => {
      if (time !== undefined && !(Number(time) >= 0))
        throw new Error(`The time must be a number, 0 or more, not “${time}”.`);
      wantedTime.value = time === undefined ? undefined : Number(time);
    },
    () => {
      isBinary.value = oneOf("addresses", ["binary", "decimal"], fields.addresses ?? "binary") === "binary";
    },
    () => {
      chart.value = oneOf("chart", CHARTS, fields.chart ?? "imbalance");
    },
    () => {
      const ids = algorithms.value.map(({ id }) => id);
      overlays.value =
        overlay
          ?.split(" ")
          .filter(Boolean)
          .map((id) => oneOf("overlay", ids, id)) ?? BASELINE;
    },
  ];
}
