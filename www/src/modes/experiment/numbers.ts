/** An experiment's figures, as text. */

import type { Estimate } from "../../app/core";

const formats = new Map<string, Intl.NumberFormat>();

/** In a table, trailing zeros are kept. */
export function short(value: number, digits = 3, least = digits): string {
  const notation = Math.abs(value) >= 1e4 ? "compact" : "standard";
  const format =
    formats.get(notation + digits + least) ??
    new Intl.NumberFormat("en", {
      maximumSignificantDigits: digits,
      minimumSignificantDigits: least,
      notation,
    });
  formats.set(notation + digits + least, format);
  return value === 0 ? "0" : format.format(value).replace("-", "−");
}

export const withMargin = ({ mean, half_width: half }: Estimate) =>
  `${short(mean, 4)}${half === null ? "" : ` ± ${short(half, 2)}`}`;

export const chance = (p: number) => (p < 0.001 ? "p < 0.001" : `p = ${short(p, 2, 1)}`);
