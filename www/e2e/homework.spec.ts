import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, labOn, test } from "./lab";

async function answer({ lab, page }, text) {
  for (const given of text.split(", ").map((each) => each.split(" "))) {
    if (given.length === 1) await page.getByRole("textbox").fill(given[0]);
    else
      for (const name of given) await page.getByRole("radio", { name, exact: true }).check({ force: true });
    await lab.press("Enter");
  }
}

test("homework is set, done by three students, and marked from their answers alone", async ({
  lab,
  page,
}) => {
  await lab.open("#example=lecture&algorithm=min-min");
  for (const name of ["Homework", "This problem for all", "Link to this copy", "Close"])
    await lab.press(name);
  await lab.press("Task graphs");
  await expect(lab.algorithm).toHaveValue("heft");
  for (const name of ["Homework", "A fresh problem for each", "Copy the students’ link"])
    await lab.press(name);
  await expect(page.getByText("link is copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect((await lab.saved("Save for Moodle")).toString()).toContain("{#160:0}");

  const [files, graphs] = [[], new Set()];
  await page.goto(link);
  for (const [id, first, rest] of [
    ["S1", "T2 M1", "T3 M2, T1 M1, 160"],
    ["=S2", "T2 M2", "T3 M1, T1 M2, 200"],
    ["S3", "T1 M1", "T2 M1, T3 M1, 7"],
  ]) {
    await page.getByLabel("Your student id").fill(id);
    await lab.press("Begin");
    await answer({ lab, page }, first);
    await page.reload();
    await expect(page.getByLabel("Answered")).toHaveText("1 of 17");
    await answer({ lab, page }, rest);
    await expect(page.getByRole("main")).not.toContainText(/ends at|Not quite|Right/);
    await expect(lab.button("Save the hand-in")).toHaveCount(0);
    await lab.press("Go on to exercise 2");
    graphs.add(await page.getByRole("region", { name: "The exercise" }).textContent());
    await lab.press("Hand in unfinished work");
    const file = JSON.parse(await lab.saved("Save the hand-in"));
    const edited = id === "S3" ? { ...file, score: 17, percent: 100 } : file;
    files.push({
      name: `${files.length}.json`,
      mimeType: "text/plain",
      buffer: Buffer.from(JSON.stringify(edited)),
    });
    await lab.press("Copy it as a code");
    await lab.press("Close");
    await lab.press("Not you?");
  }
  expect(graphs.size).toBe(3);

  await page.getByRole("link", { name: "Schedlab" }).click();
  await page.getByRole("button", { name: /^Hypercube/ }).click();
  for (const name of ["Homework", "Mark hand-ins"]) await lab.press(name);
  await page
    .getByLabel("Open hand-ins")
    .setInputFiles([...files, { ...files[0], name: "cut.json", buffer: Buffer.from("{") }]);
  await expect(page.getByLabel("Marked")).toHaveText("3 of 4 counted");
  await page
    .getByLabel("Or paste codes here")
    .fill(await page.evaluate(() => navigator.clipboard.readText()));
  await lab.press("Mark the codes");
  await expect(page.getByRole("list", { name: "Not counted" })).toContainText(
    /damaged cut.json.*repeated Pasted, from s3/,
  );
  expect(await lab.column("Exercise 1", 1)).toEqual(["2", "1", "1", "1"]);
  const rows = (await lab.saved("Save the marks")).toString().split(/\r?\n/).slice(1, 4);
  expect(rows.map((row) => row.split(",").slice(0, 4).join())).toEqual([
    "'=s2,17.6,3,17",
    "s1,23.5,4,17",
    "s3,0,0,17",
  ]);
});

/** Sets Min-min on the lecture's problem, and returns the students' link. */
async function setLecture({ lab, page }) {
  await lab.open("#example=lecture&algorithm=min-min");
  for (const name of ["Homework", "This problem for all", "Link to this copy", "Copy the students’ link"])
    await lab.press(name);
  await expect(page.getByText("link is copied")).toBeVisible();
  await lab.press("Close");
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the fuller hand-in counts, though its code was wrapped, and the lecturer can count the other", async ({
  lab,
  page,
}) => {
  const link = await setLecture({ lab, page });
  const copyCode = async () => {
    await lab.press("Copy it as a code");
    await expect(page.getByText("The code is copied.")).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.goto(link);
  await page.getByLabel("Your student id").fill("José");
  await lab.press("Begin");
  await answer({ lab, page }, "T2 M1");
  await lab.press("Hand in unfinished work");
  const early = await copyCode();
  await lab.press("Close");
  await answer({ lab, page }, "T3 M2, T1 M1, 160");
  const full = await copyCode();

  await page.goto(link.replace("#homework=", "#marking="));
  const pasted = [early.replace("handin", "Handin"), full.replace(/.{40}/g, "$&\n> ")];
  await page.getByLabel("Or paste codes here").fill(pasted.join("\n\n"));
  await lab.press("Mark the codes");
  await expect(page.getByLabel("Marked")).toHaveText("1 of 2 counted");
  expect(await lab.column("Marks", 1)).toEqual(["100%"]);
  await lab.press("Count this one instead");
  await expect.poll(() => lab.column("Marks", 1)).toEqual(["25%"]);
  expect((await lab.saved("Save the marks")).toString()).toContain("josé,25,1,4");

  await page.reload();
  await expect(page.getByLabel("Marked")).toHaveText("1 of 2 counted");
  expect(await lab.column("Marks", 1)).toEqual(["25%"]);
  page.on("dialog", (dialog) => dialog.accept());
  await lab.press("Remove all hand-ins");
  await expect(lab.button("Save the marks")).toHaveCount(0);
  await page.getByLabel("Or paste codes here").fill(full);
  await lab.press("Mark the codes");
  await expect(page.getByLabel("Marked")).toHaveText("1 of 1 counted");
});

test("storage that fills up during homework says so, and the answers are kept once there is room", async ({
  lab,
  page,
}) => {
  await page.goto(await setLecture({ lab, page }));
  await page.getByLabel("Your student id").fill("ann");
  await lab.press("Begin");
  await answer({ lab, page }, "T2 M1");
  await page.evaluate(() => {
    window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await answer({ lab, page }, "T3 M2");
  await expect(lab.alert).toContainText("Your latest work is not stored");
  expect((await lab.saved("Save all my work")).toString()).toContain('[["T2","M1"],["T3","M2"]]');
  await page.evaluate("void (IDBObjectStore.prototype.put = realPut)");
  await answer({ lab, page }, "T1 M1");
  await expect(lab.alert).toHaveCount(0);
  await page.reload();
  await expect(page.getByLabel("Answered")).toHaveText("3 of 4");
});

test("a hand-in that a sandboxed frame will not save is shown as text, which can be marked", async ({
  lab,
  page,
}, info) => {
  const link = await setLecture({ lab, page });
  const host = info.outputPath("course.html");
  writeFileSync(
    host,
    `<iframe sandbox="allow-scripts allow-same-origin" width="1200" height="700" src="${link}"></iframe>`,
  );
  await page.goto(pathToFileURL(host).href);
  const frame = page.frameLocator("iframe");
  const framed = labOn(frame);
  await frame.getByLabel("Your student id").fill("ann");
  await framed.press("Begin");
  await answer({ lab: framed, page: frame }, "T2 M1, T3 M2, T1 M1, 160");
  await framed.press("Save the hand-in");
  const text = await frame.getByLabel("The file’s text").inputValue();

  await page.goto(link.replace("#homework=", "#marking="));
  await page.getByLabel("Or paste codes here").fill(text);
  await lab.press("Mark the codes");
  await expect.poll(() => lab.column("Marks", 1)).toEqual(["100%"]);
});

test("the key for 30 students fits on three pages, and the working comes on request", {
  tag: "@chromium",
}, async ({ lab, page }) => {
  await lab.open("#example=heft-paper");
  await lab.press("Export");
  await lab.retype(page.getByLabel("Students"), "30");
  await page.getByLabel("Difficulty").selectOption("hard");
  await lab.press("Make worksheets");
  const pages = async (name) => {
    const path = process.env.SHOTS && `${process.env.SHOTS}/${name}.pdf`;
    return (await page.pdf({ format: "A4", path })).toString("latin1").match(/\/Type\s*\/Page\b/g).length;
  };
  await expect(page.getByRole("article")).toHaveCount(30, { timeout: 30_000 });
  expect(await pages("worksheets")).toBeLessThanOrEqual(60);
  await lab.press("Answer key");
  await expect(page.getByRole("main").getByText(/The makespan is/)).toHaveCount(30);
  expect(await pages("key")).toBeLessThanOrEqual(3);
  await lab.press("Full working");
  await expect(page.getByRole("article").first()).toContainText(/Rank 9.*Step 9/s);
});
