import { expect, test } from "./lab";

test("it opens on a finished schedule, and every move has a key", async ({ lab, page }) => {
  await lab.open();
  await expect(lab.position).toHaveText("Step 7 of 7");
  const moves = [
    ["ArrowLeft", 6],
    ["Home", 0],
    ["ArrowLeft", 0],
    ["ArrowRight", 1],
    ["PageDown", 2],
    ["PageUp", 1],
    ["End", 7],
  ];
  for (const [key, step] of moves) {
    await page.keyboard.press(key);
    await expect(lab.position).toHaveText(`Step ${step} of 7`);
  }
  await page.getByRole("slider", { name: "Steps made" }).fill("3");
  await expect(lab.position).toHaveText("Step 3 of 7");
  await lab.button("Previous step").click();
  await expect(lab.position).toHaveText("Step 2 of 7");
});

test("play runs from the start at the chosen speed, pauses, and stops at the end", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("]");
  await page.keyboard.press("Space");
  await page.clock.runFor(1100);
  await expect(lab.position).toHaveText("Step 2 of 7");
  await page.keyboard.press("Space");
  await page.clock.runFor(2000);
  await expect(lab.position).toHaveText("Step 2 of 7");
  await lab.button("Play").click();
  await page.clock.runFor(5000);
  await expect(lab.position).toHaveText("Step 7 of 7");
  await expect(lab.button("Play")).toBeVisible();
});

test("a slow algorithm waits to be asked, shows progress and can be stopped", async ({ lab, page }) => {
  await lab.open();
  await lab.algorithm.selectOption("sufferage");
  // Every task prefers M1, so each step sends Sufferage back to most of them, and it cannot end before Stop is pressed.
  const rows = Array.from({ length: 200_000 }, (_, at) => `${at + 1} ${2 * (at + 1)}`);
  await lab.openFile("many.txt", ["M1 M2", ...rows].join("\n"));
  await lab.button("Run Sufferage").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await lab.button("Stop").click();
  await expect(page.getByText("Sufferage was stopped")).toBeVisible();
  await page.getByRole("button", { name: /^MCT/ }).click();
  await expect(lab.position).toHaveText("Step 200000 of 200000");
  await lab.algorithm.selectOption("met");
  await expect(lab.makespan).toHaveText(String((200_000 * 200_001) / 2));
});

test("Space plays after a button was clicked", async ({ lab, page }) => {
  await lab.open();
  await lab.button("First step").click();
  await page.keyboard.press("Space");
  await expect(lab.button("Pause")).toBeVisible();
});
