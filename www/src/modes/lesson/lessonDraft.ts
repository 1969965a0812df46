/** A lesson as its author types it, right or wrong, and the file that it makes. */

import { type Control, messageOf, readLesson, readNumber } from "../../app/core";
import { readLink } from "../../app/link";

export const CONTROL_NAMES: Record<Control, string> = {
  problem: "Table",
  diagram: "Drawing",
  player: "Player",
  algorithm: "Menu",
  parameters: "Settings",
  rule: "Rule",
  figures: "Figures",
  candidates: "Candidates",
};

export interface Part {
  link: string;
  view: string;
  controls: Control[];
  /** The controls that its view has any use for. */
  offered: Control[];
  text: string;
  question: string;
  kind: "none" | "number" | "choices" | "atMost";
  expected: string;
  answer: string;
}

export interface Draft {
  title: string;
  remember: string;
  parts: Part[];
}

const lines = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);

/** A star marks a right choice, except at the start of a subcube's address, such as *01. */
const RIGHT_MARK = /^\*(?![01*]*$)\s*/;

export function choicesIn(expected: string) {
  const bare = (line: string) => line.replace(RIGHT_MARK, "");
  const all = lines(expected);
  return { choices: all.map(bare), right: all.filter((line) => RIGHT_MARK.test(line)).map(bare) };
}

/** Throws unless the student has some way to change the result. */
function requireLever({ link, controls, offered }: Part) {
  if (readLink(link).cursor.exercise === "build") return;
  const levers = offered.filter((each) => each === "algorithm" || each === "parameters" || each === "rule");
  if (levers.some((each) => controls.includes(each))) return;
  const remedy =
    levers.length > 0
      ? `Tick ${levers.map((each) => CONTROL_NAMES[each]).join(" or ")}.`
      : "Check a number or a choice in this view.";
  throw new Error(`The student cannot change the result. ${remedy}`);
}

function checkOf(part: Part) {
  switch (part.kind) {
    case "none":
      return undefined;
    case "number":
      return { number: readNumber(part.expected) };
    case "atMost":
      requireLever(part);
      return { atMost: readNumber(part.expected) };
    case "choices": {
      const { choices, right } = choicesIn(part.expected);
      const repeated = choices.find((choice, at) => choices.indexOf(choice) < at);
      if (repeated) throw new Error(`The choice “${repeated}” is there twice.`);
      return { choices, right: right.length === 1 ? right[0] : right };
    }
  }
}

/** Throws if it is no lesson yet. */
export function fileOf({ title, remember, parts }: Draft): Uint8Array<ArrayBuffer> {
  const paragraphs = parts.map((part, at) => {
    const { link, controls, text, question, answer } = part;
    try {
      return {
        link,
        controls,
        text,
        question: question || undefined,
        check: checkOf(part),
        answer: answer || undefined,
      };
    } catch (cause) {
      throw new Error(`Paragraph ${at + 1}: ${messageOf(cause)}`);
    }
  });
  const file = new TextEncoder().encode(
    JSON.stringify({ title: title || "My lesson", paragraphs, remember: lines(remember) }, null, 2),
  );
  readLesson(file);
  return file;
}
