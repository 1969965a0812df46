/** No work is lost, and what an earlier version stored still opens. */

import { readFileSync } from "node:fs";
import { expect, labOn, test } from "./lab";

const fixture = (name) => readFileSync(`../tests/files/${name}`, "utf8");
const LINKS = JSON.parse(fixture("version-1-links.json"));

for (const [kind, figure] of Object.entries({ bag: "7", graph: "6.5", cube: "6", balance: "4.00" })) {
  test(`a version 1 ${kind} opens as a link, a file and a stored problem`, async ({ lab, page }) => {
    const [file, result] = [
      fixture(`version-1/${kind}.json`),
      page.getByRole("status", { name: /Makespan|Mean response/ }).first(),
    ];
    await lab.open(LINKS[kind]);
    await expect(result).toHaveText(figure);
    await page.evaluate(
      (file) =>
        new Promise((done) => {
          const request = indexedDB.open("keyval-store");
          request.onupgradeneeded = () => request.result.createObjectStore("keyval");
          request.onsuccess = () => {
            request.result
              .transaction("keyval", "readwrite")
              .objectStore("keyval")
              .put(new Blob([file]), "problem:7").onsuccess = () => done(0);
          };
        }),
      file,
    );
    await page.reload();
    for (const open of [() => lab.openFile("kept.json", file), () => lab.open("#stored=7")]) {
      await lab.open("#example=lecture&algorithm=min-min");
      await expect(result).toHaveText("160");
      await open();
      await expect(result).toHaveText(figure);
    }
  });
}

test("a crashed worker is replaced, and the edit survives", async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      postMessage(...message) {
        if (!window.isDoomed) return super.postMessage(...message);
        window.isDoomed = false;
        this.terminate();
        this.dispatchEvent(new ErrorEvent("error"));
      }
    };
  });
  await lab.open("#example=lecture&algorithm=max-min");
  await page.evaluate("isDoomed = true");
  await lab.type(1, 2, "9");
  await lab.button("Run Max-min").click();
  await expect(lab.makespan).toHaveText("80");
});

test("with storage forbidden, an edit lives in the address, and a large problem says to save it", async ({
  lab,
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Forbidden", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
  await lab.open("#example=lecture&algorithm=max-min");
  await lab.type(1, 2, "9");
  await page.waitForURL(/problem=/);
  await page.reload();
  await expect(lab.cell(1, 2)).toHaveText("9");
  await lab.open("#generator=braun");
  await expect(lab.position).toHaveText(/512/);
  await lab.type(1, 2, "9");
  await expect(lab.alert).toContainText("Save it");
});

test("two tabs that edit one stored problem each keep their own", async ({ lab, page, context }) => {
  await lab.open("#generator=braun");
  await lab.type(1, 1, "1");
  await page.waitForURL(/stored=/);
  const [first, other] = [page.url(), await context.newPage()];
  await other.goto(first);
  await labOn(other).type(1, 1, "2");
  await other.waitForURL((url) => url.href !== first);
  for (const [tab, text] of [
    [page, "1"],
    [other, "2"],
  ]) {
    await tab.reload();
    await expect(labOn(tab).cell(1, 1)).toHaveText(text);
  }
});
