/** Runs the page's own modules in a tab of a pretended browser. */

import { onTestFinished, vi } from "vitest";
import { freshSession, windowOf } from "./fakes/browser";

Object.assign(globalThis, {
  innerWidth: 1366,
  innerHeight: 768,
  addEventListener() {},
  document: { documentElement: { style: { setProperty() {} } } },
  confirm: () => true,
});
vi.stubGlobal("navigator", { hardwareConcurrency: 1 });

const MODULES = [
  "address",
  "building",
  "choice",
  "door",
  "files",
  "framing",
  "keeping",
  "labPage",
  "lesson",
  "lessonPlace",
  "lineup",
  "mode",
  "moving",
  "opening",
  "openProblems",
  "options",
  "outside",
  "place",
  "problem",
  "recent",
  "recentItems",
  "ruleText",
  "solving",
  "store",
  "studying",
  "studySetup",
  "undoing",
];
const ALL = { top: 0, left: 0, bottom: 1e6, right: 1e6 };

export const pause = (ms = 0) => new Promise((resume) => setTimeout(resume, ms));

/** The exports of all the page's modules, and what a user does with the tab. */
export async function openTab(browser, hash = "", session = freshSession(hash), type = "navigate") {
  vi.resetModules();
  const window = windowOf(browser, session, type);
  globalThis.window = window;
  globalThis.started = { hash: window.location.hash };
  const page = { window, session };
  for (const name of MODULES) Object.assign(page, await import(`../src/app/${name}.ts`));
  Object.assign(page, await import("../src/app/core"));
  page.setLabs(page.menus.labs.map(({ kind }) => ({ kind, options: { colour: ["auto", "type"] } })));

  // The disk is slow, and a tab that closes takes with it the writes that have not begun.
  let isClosed = false;
  const { storage } = page.store;
  const write = storage.write.bind(storage);
  storage.write = async (...given) => {
    await pause(2);
    return isClosed ? new Promise(() => {}) : write(...given);
  };
  function close() {
    if (isClosed) return;
    for (const type of ["beforeunload", "pagehide"]) window.dispatchEvent(new Event(type));
    isClosed = true;
    storage.onWrite(() => {});
    window.history = { pushState() {}, replaceState() {} };
    window.localStorage = undefined;
    window.sessionStorage = undefined;
  }
  onTestFinished(close);

  /** Waits for what is being opened, but not for the disk. */
  async function settle() {
    do await new Promise(setImmediate);
    while (page.isOpening.value);
  }
  const settled =
    (action) =>
    async (...given) => {
      await action(...given);
      await settle();
    };
  await page.followAddress();
  return Object.assign(page, {
    close,
    settle,
    sheet: () =>
      page.editor
        .copy(ALL)
        .trim()
        .split("\n")
        .map((row) => row.split("\t")),
    typeIn: settled((row, column, text) => {
      page.type(row, column, text);
      page.endDraft();
    }),
    go: settled((by) => window.history.go(by)),
    follow: settled((hash) => window.location.assign(hash)),
    pickExample: settled((id) => page.openExample({ type: "example", id })),
    pickMode: settled(page.chooseMode),
    pickLab: settled((kind) => page.switchTo(page.menus.labs.find((lab) => lab.kind === kind))),
    pickRecent: settled((isIt) => page.recentItems.value.find(isIt).open()),
    giveFile: settled((name, text) => page.openFile(new File([text], name))),
    results: () => vi.waitUntil(() => page.experiment.value?.findings, 20_000),
    reload() {
      close();
      return openTab(browser, "", session, "reload");
    },
  });
}
