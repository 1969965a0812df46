/** What the store holds. Users keep these shapes in their browsers and files: add to them, and change nothing. */

import type { Source, StudyRecipe } from "../app/core";

/** Bytes that are stored beside the records, and are read only when they are needed. They never change. */
export interface Attachment {
  attachmentKey: string;
}

export interface AttachedFile {
  name: string;
  file: Attachment;
}

export type FileSource = Extract<Source, { type: "file" }>;
/** A source that an address can carry whole. */
export type LinkedSource = Exclude<Source, FileSource>;

/** Text that was typed for a problem, but has a mistake and so is not part of it. */
export interface WrongText {
  text: string;
  /** The problem's own text at the time. */
  over: string;
  error: string;
}

export interface ProblemRecord {
  lab: string;
  title: string;
  /** An attachment is a problem file. */
  content: LinkedSource | Attachment;
  /** The file that it was read from, for as long as it is not edited. */
  readFrom?: FileSource;
  /** That file's bytes, where the lab has rounded some of them away. */
  original?: Attachment;
  /** A problem that is kept by name stays as it is: what opens is a copy. */
  name?: string;
  /** Other programs' schedules for it. */
  schedules?: AttachedFile[];
  wrongText?: WrongText;
  /** For a trial of a study: the problem that was on screen with the study. */
  trialOf?: string;
}

export interface RuleRecord {
  lab: string;
  text: string;
  /** Rules of one name are numbered in this order. */
  madeAt: number;
}

/** For each algorithm of a list, the user's rule that it stands for, if it does. */
export type RuleIds = (string | null)[];

export interface StudySetup extends StudyRecipe {
  rules?: RuleIds;
  /** Each is a problem file. */
  files?: AttachedFile[];
  /** Other programs' schedules. `problems` says which set of problems each answers. */
  schedules?: (AttachedFile & { problems?: string })[];
}

/** A study as it is handed to the workers. The user's own problem is a file with no name. */
export interface Study<File> {
  recipe: StudyRecipe;
  files: { name: string; file: File }[];
  schedules: { name: string; file: File }[];
}

export interface StudyResults {
  /** What they were run with, which may since have been changed. */
  setup: StudySetup;
  study: Study<Attachment>;
  inputs: string;
  command: string;
  trials: Attachment;
}

export interface StudyRecord {
  lab: string;
  /** The problem that was on screen with it. */
  problem?: string;
  setup: StudySetup;
  results?: StudyResults;
}

/** The records that a view is of. An entry of the browser's history holds these. */
export interface WorkIds {
  problem?: string;
  rule?: string;
  study?: string;
  rivals?: RuleIds;
  /** In a lesson, whose address names only the lesson: what is on screen, as a link. */
  view?: string;
}

/** A view, and the work that it is of. Without `work`, it is a link that someone has followed. */
export interface Place {
  hash: string;
  work?: WorkIds;
}

export interface Records {
  problem: ProblemRecord;
  rule: RuleRecord;
  study: StudyRecord;
  /** How a problem was last looked at. */
  visit: Place;
  /** Work of which there is one for each subject, such as a student's answers. Its id names the subject. */
  note: unknown;
}

export type Kind = keyof Records;

export interface Entry<K extends Kind = Kind> {
  id: string;
  kind: K;
  value: Records[K];
  /** Whether the user made it, and did not only look at it. */
  isOwn: boolean;
  savedAt: number;
  /** The tab that wrote this version, and how many writes that tab had made. */
  writer: string;
  count: number;
  /** The keys of the attachments within the value. */
  attachments: string[];
}

export const revisionOf = (entry?: Entry) => entry && `${entry.writer} ${entry.count}`;

/** Whether Recent lists records of this kind, so that a second version can stand beside the first. */
export const isListed = ({ kind }: Entry) => kind === "problem" || kind === "rule" || kind === "study";

export const visitId = (problem: string) => `visit ${problem}`;

export const freshId = () => crypto.getRandomValues(new BigUint64Array(1)).join("");

export const isAttachment = (value: object): value is Attachment => "attachmentKey" in value;

export function attachmentsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return isAttachment(value) ? [value.attachmentKey] : Object.values(value).flatMap(attachmentsIn);
}

/** The same digits for the same bytes (FNV-1a, of 32 bits). */
export function fingerprintOf(bytes: Uint8Array): string {
  return String(bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0);
}
