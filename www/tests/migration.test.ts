/** What the two releases stored, as `tests/released/` holds it, opens whole. */

import { readFileSync } from "node:fs";
import { openDB } from "idb";
import { describe, expect, test } from "vitest";
import { freshBrowser, freshSession } from "./fakes/browser";
import { openTab } from "./page";

const released = (name) => JSON.parse(readFileSync(`../tests/released/${name}.json`, "utf8"));
const bytes = (text) => new TextEncoder().encode(text);
const RELEASES = {
  d9590a0: { stored: released("store"), wrap: (text) => new Blob([text]) },
  "7038b32": { stored: released("store-7038b32"), wrap: (text) => bytes(text).buffer },
};

/** Reloads the tab that a release has left. */
async function upgrade({ stored, wrap }) {
  const browser = freshBrowser();
  const database = await openDB("keyval-store", 1, { upgrade: (made) => made.createObjectStore("keyval") });
  for (const [key, file] of Object.entries(stored.indexedDB)) await database.put("keyval", wrap(file), key);
  const session = freshSession(stored.sessionStorage.address);
  browser.items = new Map(Object.entries(stored.localStorage));
  session.storage.items = new Map(Object.entries(stored.sessionStorage));
  return { browser, page: await openTab(browser, "", session, "reload") };
}

const savedProblem = (page) => JSON.parse(new TextDecoder().decode(page.editor.file()));

describe.each(Object.entries(RELEASES))("release %s", (_, release) => {
  test("every stored problem opens whole, by its name or its link", async () => {
    const { page } = await upgrade(release);
    for (const [key, file] of Object.entries(release.stored.indexedDB)) {
      const [, shelf, name] = key.match(/^(named|problem):(.*)/);
      if (shelf === "named") await page.namedItems.value.find((item) => item.name === name).open();
      else await page.follow(`#stored=${name}`);
      expect(savedProblem(page)).toMatchObject(JSON.parse(file));
    }
  });

  test("nothing is taken over twice, and what is deleted stays deleted", async () => {
    const { page } = await upgrade(release);
    const own = (tab) =>
      tab.store
        .all()
        .flatMap(({ id, isOwn }) => (isOwn ? [id] : []))
        .sort();
    page.forget(page.namedItems.value[0].id);
    const before = own(page);
    await page.store.save();
    expect(own(await page.reload())).toEqual(before);
  });
});

test("the tab that 7038b32 left has its edit, its schedule, its rule, its wrong text and its study", async () => {
  const { page } = await upgrade(RELEASES["7038b32"]);
  expect([page.mode.value, page.sheet()[1][1]]).toEqual(["compare", "99"]);
  const [{ name, file }] = page.outside.value;
  expect([name, file]).toEqual(["mine.csv", bytes("task,machine\nT1,M2\nT2,M1\nT3,M1")]);
  expect(page.ruleText.value).toBe("# Early\npick t\nplace on m with least finish(t, m)");
  await page.pickLab("graph");
  expect(page.shownProblem.value.wrongText.value.text).toMatch(/T11 \(5\) > T99 : 3$/);
  await page.pickLab("cube");
  expect(page.setup.value.settings.trials).toBe("7");
});

test("a new tab has the rules, answers, drafts, attempts and progress that 7038b32 kept", async () => {
  const { stored } = RELEASES["7038b32"];
  const { browser, page: first } = await upgrade(RELEASES["7038b32"]);
  await first.store.save();
  const page = await openTab(browser, "#example=lecture&mode=practise&exercise=build");
  expect(page.rules.value.flatMap(({ name, isKept }) => (isKept ? [name] : [])).sort()).toEqual([
    "Early",
    "Quick",
  ]);
  expect(page.shownBuilding.value.progress.value.tasks.map(({ place }) => place)).toEqual([1, null, null]);
  for (const name of ["homework draft", "lesson draft"])
    expect(page.kept(name).value).toEqual(JSON.parse(stored.localStorage[`schedlab ${name}`]));
  const homework = new page.OpenedHomework(
    new URLSearchParams(stored.links.homework.slice(1)).get("homework"),
  );
  expect(page.kept(`homework answers ${homework.fingerprint()} s1`).value).toEqual([[["T2", "M1"]]]);
  expect(page.kept("lesson passed first-free-machine").value).toEqual([0]);
  await page.follow("#example=lecture&algorithm=min-min&mode=practise");
  const subject = JSON.stringify([page.choiceOf("min-min"), page.editor.link()]);
  expect(page.kept(`attempt ${subject}`).value.answers).toEqual([["T2", "M1"]]);
});
