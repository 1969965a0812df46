import { readdirSync, readFileSync } from "node:fs";
import { flaws } from "./flaws";
import { expect, PAGE, test } from "./lab";

const numbers = (text) => (text.match(/(?<![\w.])\d+(\.\d+)?/g) ?? []).map(Number);
const wordsOf = (page) => page.getByRole("region", { name: "Lesson" });

/** Without the lesson's own words. */
const onScreen = (page) =>
  page.locator(".lesson-work").evaluate((work) => {
    const drawn = [...work.querySelectorAll("canvas")].flatMap(({ labels = [] }) => labels);
    return [work.textContent, ...drawn.map(({ text }) => text)].join("\n");
  });

async function give({ lab, page }, { number, right }) {
  if (right) await page.getByRole("radio", { name: right, exact: true }).check();
  else await page.getByLabel("Your answer").fill(String(number));
  await page.getByRole("button", { name: /^(Check|See)$/ }).press("Enter");
  await expect(wordsOf(page).getByText("Right", { exact: true })).toBeVisible();
  return lab;
}

for (const name of readdirSync("../lessons")) {
  test(`every figure in ${name} is replayed, and every task can be done`, async ({ lab, page }) => {
    const [id, { paragraphs, remember }] = [
      name.replace(".json", ""),
      JSON.parse(readFileSync(`../lessons/${name}`, "utf8")),
    ];
    const known = new Set();
    const learn = (text) => numbers(text).forEach(known.add, known);
    const look = async (shot) => {
      if (process.env.SHOTS)
        await page
          .waitForTimeout(600)
          .then(() => page.screenshot({ path: `${process.env.SHOTS}/${id}-${shot}.png`, fullPage: true }));
    };
    if (process.env.PHONE) await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(`${PAGE}#lesson=${id}`);
    for (const [
      at,
      { link, text, question, check, answer, shows = [], reveals = [], sums = [] },
    ] of paragraphs.entries()) {
      await expect(wordsOf(page)).toContainText(text);
      if (link.includes("mode=experiment")) await lab.press("Run");
      else await page.locator(".lesson-picture[aria-busy=false]").waitFor();
      for (const shown of shows) await expect.poll(() => onScreen(page)).toContain(shown);
      await look(`${at}a`);
      learn((await page.locator(".stated td").allTextContents()).join(" "));
      if (check.atMost === undefined) await give({ lab, page }, check);
      else {
        await lab.press("Check");
        await expect(lab.button("Go on")).toBeHidden();
        await lab.press("Show me");
        const result = page.locator(".lesson-picture output, [aria-label=Figures] tbody td").first();
        await expect
          .poll(async () => Number(await result.textContent()) || Infinity)
          .toBeLessThanOrEqual(check.atMost);
      }
      for (const shown of reveals) await expect.poll(() => onScreen(page)).toContain(shown);
      await look(`${at}b`);
      for (const [sum, result] of sums.map((each) => each.split("=")))
        expect(Function(`return ${sum}`)()).toBeCloseTo(Number(result), 2);
      learn(
        [...shows, ...reveals, ...sums, check.atMost, ...new URLSearchParams(link.slice(1)).values()].join(
          " ",
        ),
      );
      const quoted = [
        text,
        question,
        answer,
        check.number,
        check.right,
        ...Object.values(check.replies ?? {}),
      ];
      expect(
        numbers(quoted.join(" ")).filter((each) => !known.has(each)),
        text,
      ).toEqual([]);
      await lab.press("Go on");
    }
    await expect(wordsOf(page).getByRole("listitem")).toHaveText(remember);
  });
}

test("a wrong answer gets its own reply, a built schedule is checked, and progress is kept", async ({
  lab,
  page,
}) => {
  await lab.open("");
  await page.getByRole("button", { name: /First free machine/ }).click();
  await expect(page.getByRole("navigation")).toHaveCount(0);
  for (const [task, machine] of [1, 2, 3, 3, 1, 2, 1].entries()) {
    await page.getByRole("button", { name: new RegExp(`^T${task + 1}`) }).press("Enter");
    await page.getByRole("button", { name: new RegExp(`^Put T${task + 1} on M${machine}`) }).press("Enter");
  }
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("You reached 11.");
  await lab.press("Go on");
  await page.getByLabel("Your answer").fill("5");
  await page.keyboard.press("Enter");
  await expect(wordsOf(page)).toContainText("That is when it starts.");
  expect(await page.evaluate(flaws)).toEqual([]);
  await page.reload();
  await expect(wordsOf(page)).toContainText("2 of 6");
  await lab.press("Close the lesson");
  await page.getByRole("button", { name: /First free machine.*1 of 6/ }).click();
  await expect(wordsOf(page)).toContainText("2 of 6");
});

test("a rule that is typed in a lesson is checked", async ({ lab, page }) => {
  await page.goto(`${PAGE}#lesson=write-your-own-rule`);
  await page
    .getByRole("textbox")
    .fill("pick t with greatest min(time(t, m) for m in machines)\nplace on m with least finish(t, m)");
  await expect(lab.makespan).toHaveText("10");
  await lab.press("Check");
  await expect(wordsOf(page)).toContainText("You have written LPT");
});

test("a lecturer puts a lesson together from two views, and its file opens", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min&step=1");
  for (const [text, kind, label, expected] of [
    ["T2 goes first.", "choices", /^The choices/, "T1\n* T3"],
    ["<b>Then</b> T3.", "number", "The right number", "160"],
  ]) {
    await lab.press("Lesson");
    await lab.press("Add the view on screen");
    await page.getByLabel("Text", { exact: true }).fill(text);
    await page.getByLabel("Question").fill("What next?");
    await page.getByLabel("What is checked").selectOption(kind);
    await page.getByLabel(label).fill(expected);
    await page.keyboard.press("Escape");
    await lab.press("Next step");
  }
  await page.reload();
  await lab.press("Lesson");
  const file = await lab.saved("Save the lesson");
  await page.keyboard.press("Escape");
  await lab.press("Help");
  await lab.give("Open a lesson", "mine.json", file);
  await expect(lab.makespan).toHaveText("20");
  await give({ lab, page }, { right: "T3" });
  await lab.press("Go on");
  await expect(wordsOf(page)).toContainText("<b>Then</b> T3.");
  await expect(lab.makespan).toHaveText("70");
  await give({ lab, page }, { number: 160 });
  await lab.press("Finish");
  await expect(lab.grid).toBeVisible();
});
