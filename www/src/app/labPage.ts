/** What a lab brings to the page. Each lab's folder has one, and `labs/index.ts` lists them. */
import { computed } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Building } from "./building";
import { kind } from "./choice";
import type { BuiltTask, Options, Outline, Picture, Summary } from "./core";
import type { PicturePart } from "./parts";
import type { Tile } from "./tiles";

export interface Picking {
  building: Building;
  /** The student has this task in hand. */
  task: BuiltTask | undefined;
  /** Puts it in the one of its places that has this index. */
  onPlace(at: number): void;
}

export interface LabPage {
  /** As in its problem files. */
  kind: string;
  /** For Help: what is assumed, and the words that it uses. */
  model: string;
  terms: Record<string, string>;
  /** What it schedules, as a heading. */
  taskHeading: string;

  /** Its own ways of showing, by their fields in a link. The first value of each is the default. */
  options?: Partial<Record<"addresses" | "chart" | "colour" | "drawing", string[]>>;
  /** For export, in order. Without a size, a picture is as high as its rows need. */
  pictures: Partial<Record<Picture, { name: string; size?(width: number, run: Summary): [number, number] }>>;
  /** Its diagram states the problem, and so goes with every question and worksheet. */
  diagramIsGiven?: boolean;
  /** A student must follow the tie rule, since it is what orders the queue. */
  tieRuleCounts?: boolean;

  /** Its pictures as they stand on the stage, each with its gestures. Every mode shows these same ones. */
  parts: Partial<Record<PicturePart, ComponentType>>;
  /** How those share the stage, for one run and, if that differs, for several. */
  tiles: { single: Tile; compared?: Tile };
  /** This stands beside the board on which a student builds a schedule, and lets them pick places in it. */
  PlacePicker?: ComponentType<Picking>;
  /** What changes the whole problem with one gesture. It goes wherever the parameters do. */
  Sliders?: ComponentType;
  /** These stand in the problem's card, and under it. */
  Controls?: ComponentType;
  UnderProblem?: ComponentType;
  /** These are its own lines of the View menu. */
  ViewTools?: ComponentType;
  /** These take the place of the usual ones. */
  Headline?: ComponentType;
  Ranking?: ComponentType;

  /** In Step through the reason stands over its table, or else beside it with this share of the width. */
  reasonShare?(): number | undefined;
  /** On a wide slide the reason stands beside this picture, and not in a band under them all. */
  slideReasonBeside?: PicturePart;
  /** The user has set these algorithms beside the chosen one in Step through, and they come along to Compare. */
  companions?(): string[];

  /** Whether what is on show has nothing to zoom. */
  isZoomIdle?(): boolean;

  /** How to read a table that is pasted in place of the problem. */
  pasting?(problem: Outline): Options;
}

export const SCHEDULE_TERMS = {
  Makespan: "When the last task ends. Shorter is better.",
  "Lower bound": "A time that no schedule can beat. A schedule that meets it is optimal.",
};
export const COLOURS = ["auto", "task", "type", "time", "size", "wait", "path"];
export const wide = (width: number): [number, number] => [width, Math.round(width / 3)];
export const narrow = (width: number): [number, number] => [width / 2, Math.round(width / 3)];

let pages: LabPage[] = [];

/** The labs are made of the app's own parts, so they are handed to it rather than imported by it. */
export function setLabs(all: LabPage[]) {
  pages = all;
}

export const pageOf = (wanted?: string) => pages.find((each) => each.kind === wanted);

export const labPage = computed(() => {
  const page = pageOf(kind.value);
  if (!page) throw new Error(`The lab “${kind.value}” has no page.`);
  return page;
});
