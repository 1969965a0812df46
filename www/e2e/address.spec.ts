import { expect, labOn, test } from "./lab";

async function inAnotherBrowser(browser, address) {
  const page = await browser.newPage();
  await page.goto(address);
  return labOn(page);
}

test("a link restores an edited problem, the algorithm, its parameter and the step", async ({
  lab,
  page,
  browser,
}) => {
  await lab.open("#example=lecture&algorithm=kpb&step=2");
  await page.getByLabel("k, in percent").fill("100");
  await lab.type(1, 2, "33");
  await page.keyboard.press("Enter");
  await expect(lab.makespan).toHaveText("33");
  await page.waitForTimeout(500);
  const other = await inAnotherBrowser(browser, page.url());
  await expect(other.position).toHaveText("Step 2 of 3");
  await expect(other.why).toContainText("Among its 2 fastest machines");
  expect(await other.sheet()).toEqual(await lab.sheet());
});

test("a reload straight after an edit loses nothing", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min");
  await lab.type(1, 1, "123");
  await page.reload();
  await expect(lab.makespan).toHaveText("143");
});

test("a generated problem travels as its recipe", async ({ lab, page, browser }) => {
  await lab.open();
  await lab.press("Generate…");
  const field = (name) => page.getByRole("dialog").getByLabel(name, { exact: true });
  await field("Tasks").fill("two");
  await lab.button("Generate").click();
  await expect(lab.alert).toContainText("tasks must be a whole number");
  for (const [name, value] of Object.entries({ Tasks: "2", Machines: "3", Seed: "7" }))
    await field(name).fill(value);
  await lab.button("Generate").click();
  await expect(page).toHaveURL(/#generator=braun&braun.machines=3&braun.tasks=2&seed=7&algorithm=min-min$/);
  // The same table as tests/generator.rs expects of the native build.
  await expect((await inAnotherBrowser(browser, page.url())).cell(1, 1)).toHaveText("28886.09");
});

test("a problem too large for a link is kept in the browser", async ({ lab, page, browser }) => {
  await lab.open("#generator=braun&braun.tasks=2000&algorithm=mct");
  await lab.type(1, 1, "5");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/#stored=/);
  const makespan = await lab.makespan.textContent();
  await page.reload();
  await expect(lab.cell(1, 1)).toHaveText("5");
  await expect(lab.makespan).toHaveText(makespan);
  await expect((await inAnotherBrowser(browser, page.url())).alert).toContainText(
    "not stored in this browser",
  );
});

test("a link opened over an edit can be undone", async ({ lab, page }) => {
  await lab.open("#example=lecture");
  await lab.type(1, 1, "123");
  await page.keyboard.press("Enter");
  await lab.follow("#example=olb-fails");
  await expect(lab.makespan).toHaveText("39");
  await lab.button("Undo").click();
  await expect(lab.cell(1, 1)).toHaveText("123");
});

for (const [hash, cause] of [
  ["#example=nowhere", "There is no example “nowhere”"],
  ["#example=lecture&algorithm=fastest", "There is no algorithm “fastest”"],
  ["#example=lecture&algorithm=kpb&kpb.k=0", "k must be a whole number from 1 to 100"],
  ["#example=lecture&step=-1", "The step must be a whole number"],
  ["#problem=1.q1bKzsxLUbJSSkpM", "cut short"],
  ["#generator=braun&seed=soon", "The seed must be a whole number"],
]) {
  test(`${hash} says what is wrong, and still shows a schedule`, async ({ lab }) => {
    await lab.open(hash);
    await expect(lab.alert).toContainText(cause);
  });
}

test("no part of a refused entry survives a reload", async ({ lab, page }) => {
  await lab.open("#example=lecture");
  await lab.type(1, 1, "-5");
  await page.reload();
  await expect(lab.cell(1, 1)).toHaveText("140");
});

test("Back returns to an edited problem, even after a reload", async ({ lab, page }) => {
  await lab.open("#example=lecture");
  await lab.type(1, 1, "123");
  await page.getByLabel("Problem", { exact: true }).selectOption("olb-fails");
  await expect(page).toHaveURL(/olb-fails/);
  await page.reload();
  await lab.press("Last step");
  await expect(lab.makespan).toHaveText("39");
  await lab.back();
  await expect(lab.cell(1, 1)).toHaveText("123");
});
