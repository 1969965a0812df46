import type { Sentence } from "../app/core";
import { decimalOf } from "./decimal";

export function Words({ sentence }: { sentence: Sentence }) {
  return (
    <>
      {sentence.map(({ text, strong }) =>
        strong ? <strong data-decimal={decimalOf(text)}>{text}</strong> : text,
      )}
    </>
  );
}
