import { expect, test } from "./lab";

const TYPES = { split: 1, align: 60, sort: 60, merge: 1 };
const names = (type) => Array.from({ length: TYPES[type] }, (_, at) => `${type}_${at}`);
const WORKFLOW = JSON.stringify({
  kind: "graph",
  machines: 4,
  tasks: Object.keys(TYPES)
    .flatMap(names)
    .map((name) => ({ name, time: name.length })),
  edges: names("align").flatMap((name, at) => [
    { from: "split_0", to: name },
    { from: name, to: `sort_${at}` },
    { from: `sort_${at}`, to: "merge_0" },
  ]),
});

test("a large graph is seen by type and around a task, and coloured with a legend", async ({ lab, page }) => {
  await lab.open();
  await lab.openFile("flow.json", WORKFLOW);
  const drawn = () =>
    page
      .getByRole("img", { name: "Task graph at this step" })
      .evaluate(({ labels }) => labels.map(({ text }) => text).sort());
  const legend = page.getByRole("list", { name: "Legend" }).getByRole("listitem");
  await expect(legend).toHaveText(["Colour by task type:", "align", "sort", "merge", "split"]);
  await expect.poll(drawn).toEqual(["align ×60", "merge ×1", "sort ×60", "split ×1"]);
  await page.getByLabel("Find a task").fill("sort_7");
  await expect
    .poll(async () => (await drawn()).filter((text) => /_/.test(text)))
    .toEqual(["align_7", "merge_0", "sort_7", "split_0"]);
  await lab.button("View").click();
  await page.getByLabel("Colour by").selectOption("path");
  await expect(page).toHaveURL(/colour=path/);
  await page.reload();
  await expect(legend).toHaveText(["Colour by critical path:", "on it", "off it"]);
});

test("brushing the overview shows that stretch of a long run", async ({ lab, page }) => {
  await lab.open();
  await lab.openFile(
    "long.json",
    JSON.stringify({
      kind: "bag",
      machines: 1,
      tasks: names("align")
        .concat(names("sort"))
        .map((name) => ({ name, time: 10 })),
    }),
  );
  const strip = await page.getByRole("img", { name: "Overview of the whole run" }).boundingBox();
  // The axis ends at 1.15 × 1200.
  const at = (time) => [strip.x + (strip.width * time) / 1380, strip.y + 5];
  await page.mouse.move(...at(590));
  await page.mouse.down();
  await page.mouse.move(...at(710));
  await page.mouse.up();
  const ticks = (await lab.labelTexts()).filter((text) => /^\d+$/.test(text));
  expect([ticks[0], ticks.at(-1)]).toEqual(["600", "700"]);
  await lab.button("Show the whole chart").click();
  expect(await lab.labelTexts()).toContain("0");
});
