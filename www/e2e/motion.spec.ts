import { expect, test } from "./lab";

/** Runs in the page: where the label is drawn in each frame, until the picture has been still for a while. */
async function watch(name) {
  const [chart, seen] = [document.querySelector('[aria-label="Gantt chart"]'), []];
  for (let still = 0; still < 30; still++) {
    await new Promise(requestAnimationFrame);
    const x = chart.labels.find(({ text }) => text === name)?.x;
    if (x !== seen.at(-1)) [seen[seen.length], still] = [x, 0];
  }
  return seen;
}

test("an edit makes the bars slide, unless motion is reduced", { tag: "@chromium" }, async ({
  lab,
  page,
}) => {
  await lab.open("#example=lecture&algorithm=mct");
  const places = async (time) => {
    await lab.cell(2, 1).click();
    const [seen] = await Promise.all([page.evaluate(watch, "T3"), page.keyboard.press(time)]);
    await page.keyboard.press("Enter");
    return seen;
  };
  expect((await places("1")).length).toBeLessThanOrEqual(2);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const seen = await places("9");
  expect(seen.length).toBeGreaterThan(2);
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
});

test("a bar flies from its row of the table, and steps are not kept waiting", { tag: "@chromium" }, async ({
  lab,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await lab.open("#example=lecture&step=0");
  const row = await lab.cell(2, 0).boundingBox();
  const flight = await lab.button("Next step").evaluate(async (next) => {
    next.click();
    const [{ effect }] = document.getAnimations();
    const seen = [effect.target.textContent, effect.getKeyframes()[0].translate];
    next.click();
    await null;
    return [...seen, document.querySelector(".position").textContent];
  });
  expect(flight).toEqual(["T2", `${row.x}px ${row.y}px`, "Step 2 of 3"]);
  await expect.poll(lab.labelTexts).toEqual(expect.arrayContaining(["T2", "T3"]));
  await expect(page.locator(".flying")).toHaveCount(0);
});

test("a run is saved as an animation, and the page stays at its step", async ({ lab, page }) => {
  await lab.open("#example=lecture&step=1");
  await lab.press("Export");
  const file = await lab.saved("Animation as GIF");
  const frames = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({
      data: Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0)),
      type: "image/gif",
    });
    await decoder.tracks.ready;
    return decoder.tracks.selectedTrack.frameCount;
  }, file.toString("base64"));
  expect(frames).toBe(1 + 3 * 5);
  expect((await lab.labelTexts()).filter((text) => /^T\d/.test(text))).toEqual(["T2"]);
});
