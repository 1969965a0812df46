/** What the tests of lessons share. */
import { expect } from "./lab";

export const wordsOf = (page) => page.getByRole("region", { name: "Lesson" });

/** Gives the right answer to a check. */
export async function give(page, { number, right }) {
  if (right) await page.getByRole("radio", { name: right, exact: true }).check();
  else await page.getByLabel("Your answer").fill(String(number));
  await page.getByRole("button", { name: /^(Check|See)$/ }).press("Enter");
  await expect(wordsOf(page).getByText("Right", { exact: true })).toBeVisible();
}
