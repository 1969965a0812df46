import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "./lab";

test("a saved file opens again with its algorithm", async ({ lab, page }) => {
  await lab.open("#example=restrictions&algorithm=olb");
  const sheet = await lab.sheet();
  const { name, buffer } = await lab.savedFile("Save");
  expect(name).toBe("a-late-machine-and-picky-tasks.json");
  await page.getByLabel("Problem", { exact: true }).selectOption("lecture");
  await lab.openFile(name, buffer);
  await expect(lab.algorithm).toHaveValue("olb");
  expect(await lab.sheet()).toEqual(sheet);
});

test("a dropped table says how it was read, and can be turned round", async ({ lab, page }) => {
  await lab.open();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([";T1;T2;T3\nM1;140;20;60\nM2;100;100;70"], "slide.csv"));
    return transfer;
  });
  await lab.chart.dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("2 tasks on 3 machines, a row per task")).toBeVisible();
  await page.getByLabel("Each row is a machine").click();
  await expect(page.getByText("a column per task")).toBeVisible();
  await lab.accept();
  await expect(lab.makespan).toHaveText("160");
});

test("a list of lengths takes any number of machines, or another reading", async ({ lab, page }) => {
  await lab.open();
  await lab.openFile("lengths.txt", "6\n6\n6\n6");
  await expect(lab.makespan).toHaveText("6");
  await lab.retype(page.getByRole("spinbutton", { name: "Machines" }), "2");
  await page.keyboard.press("Enter");
  await expect(lab.makespan).toHaveText("12");
  await lab.button("Read it another way…").click();
  await page.getByLabel("Read as").selectOption("table");
  await lab.accept();
  await expect(lab.makespan).toHaveText("24");
});

test("an unclear decimal mark is asked for", async ({ lab, page }) => {
  await lab.open();
  await lab.openFile("lengths.txt", "127,000\n83,000");
  await expect(lab.alert).toContainText("could mean 127000 or 127.000");
  await page.getByLabel("Decimal mark").selectOption("point");
  await lab.accept();
  await expect(lab.makespan).toHaveText("127000");
});

test("a column's role is asked for, and nothing is replaced until the user agrees", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min");
  const file = "Task,M1,M2,Before\n1,4,5,\n2,6,3,1";
  await lab.openFile("plan.csv", file);
  await expect(lab.alert).toContainText("not clear what the column “Before” holds");
  await lab.button("Cancel").click();
  await expect(lab.makespan).toHaveText("160");
  await lab.openFile("plan.csv", file);
  await page.getByLabel("Role of Before").selectOption("predecessors");
  await expect(page.getByRole("dialog")).toContainText("2 tasks and 1 edge on 2 machines");
  await lab.accept();
  await expect(lab.makespan).toHaveText("7");
});

test("a workbook opens", async ({ lab, page }) => {
  await lab.open();
  const file = fileURLToPath(new URL("../../tests/files/libreoffice.ods", import.meta.url));
  await page.getByLabel("Open file").setInputFiles(file);
  await expect.poll(lab.sheet).toContain("T1 | 1400 | 2.5");
});

test("a bad file names its cell, and the current problem stays", async ({ lab }) => {
  await lab.open("#example=lecture&algorithm=min-min");
  await lab.openFile("bad.csv", "Task,M1,M2\nA,-2,1");
  await expect(lab.alert).toContainText("bad.csv was not opened. Line 2, column 2: -2 is negative");
  await expect(lab.makespan).toHaveText("160");
});

test("tasks of no length, and no tasks, draw without NaN", async ({ lab, page }) => {
  await lab.open();
  for (const file of ["Task,M1,M2\nA,0,0\nB,0,0", '{"kind": "bag", "machines": 2, "tasks": []}']) {
    await lab.openFile("empty", file);
    await expect(lab.position).toHaveText(file.startsWith("T") ? "Step 2 of 2" : "Step 0 of 0");
    await expect(lab.makespan).toHaveText("0");
    expect(`${await page.locator("main").innerText()} ${await lab.labelTexts()}`).not.toMatch(/NaN|Infinity/);
  }
});

test.describe("public files", () => {
  const data = process.env.SCHEDLAB_DATA;
  test.skip(!data, "SCHEDLAB_DATA is not set");

  test("Braun's twelve give the recorded Min-min and Max-min", async ({ lab, page }) => {
    await lab.open();
    const rows = readFileSync(join(data, "braun/figures.csv"), "utf8").trim().split(/\r?\n/).slice(1);
    expect(rows).toHaveLength(12);
    for (const [file, minMin, maxMin] of rows.map((row) => row.split(","))) {
      await page.getByLabel("Open file").setInputFiles(join(data, "braun", file));
      for (const [id, figure] of Object.entries({ "min-min": minMin, "max-min": maxMin })) {
        await lab.algorithm.selectOption(id);
        await expect(lab.makespan).toHaveText(String(Number(figure)));
      }
    }
  });

  test("the lists and tables open", async ({ lab, page }) => {
    await lab.open();
    for (const folder of ["etc", "tables"]) {
      for (const file of readdirSync(join(data, folder))) {
        await page.getByLabel("Open file").setInputFiles(join(data, folder, file));
        const [title, dialog] = [
          page.getByLabel("Problem", { exact: true }).locator(":checked"),
          page.getByRole("dialog"),
        ];
        await expect
          .poll(async () => (await dialog.isVisible()) || (await title.textContent()) === file)
          .toBe(true);
        if (await dialog.isVisible()) await lab.accept();
        await expect(title).toHaveText(file);
        await expect(lab.alert).toHaveCount(0);
      }
    }
  });
});

test("on a phone, a file's error is brought into view", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await lab.open();
  await lab.openFile("bad.csv", "1,2\n3,four");
  await expect(lab.alert).toBeInViewport();
});
