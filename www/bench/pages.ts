/** This page, and the one that `SCHEDLAB_RELEASED_PAGE` names, for benchmarks that time them in turns. */

import { pathToFileURL } from "node:url";
import { PAGE } from "../e2e/lab";

const released = process.env.SCHEDLAB_RELEASED_PAGE;

export const PAGES = released ? [PAGE, pathToFileURL(released).href] : [PAGE];

export function printHeading() {
  console.log("\n| In Chromium, median | This page | The released page | Ratio |\n|---|--:|--:|--:|");
}

export function printRow(name, [own, earlier], digits) {
  const beside = earlier ? `${earlier.toFixed(digits)} | ${(own / earlier).toFixed(2)}` : " | ";
  console.log(`| ${name} | ${own.toFixed(digits)} | ${beside} |`);
}
