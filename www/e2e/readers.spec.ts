/** The files that `tests/all/reading_cases.rs` gives to the command, with the page's controls in place of its flags. */
import { readFileSync } from "node:fs";
import { expect, test } from "./lab";

const EXAMPLES = { bag: "lecture", batch: "busy-morning" };

const after = (words: string[], flag: string) =>
  words.includes(flag) ? words[words.indexOf(flag) + 1] : undefined;

/** Each file is read in a worker, and the page is busy until that is done. */
async function whenRead(page, act: () => Promise<unknown>) {
  // Firefox does not tell Playwright that a worker has ended, so the page itself is watched.
  await page.evaluate(() => {
    const { terminate } = Worker.prototype;
    window.workerEnded = new Promise((resolve) => {
      Worker.prototype.terminate = function () {
        Worker.prototype.terminate = terminate;
        terminate.call(this);
        resolve();
      };
    });
  });
  await act();
  await page.evaluate(() => window.workerEnded);
  // The worker that ended may have been ranking or saving the problem before.
  await page.locator('.page[aria-busy="false"]').waitFor();
}

async function answerAsFlagsDo(lab, words: string[]) {
  const { page } = lab;
  const type = async (field, text: string) => {
    if ((await field.inputValue()) === text) return;
    await lab.retype(field, text);
    await whenRead(page, () => field.press("Enter"));
  };
  const choose = async (menu, value: string) => {
    if ((await menu.inputValue()) !== value) await whenRead(page, () => menu.selectOption(value));
  };
  const answers = {
    "--unit": (unit: string) => choose(page.getByLabel("Unit of time"), unit),
    "--missing-time": (time: string) => type(page.getByLabel("Time of a task that has none"), time),
    "--machines": (count: string) => type(page.getByRole("spinbutton", { name: "Machines" }).last(), count),
    async "--columns"(roles: string) {
      for (const [at, role] of roles.split(",").entries())
        await choose(page.getByLabel(/^Role of/).nth(at), role);
    },
  };
  for (const [flag, answer] of Object.entries(answers)) {
    const value = after(words, flag);
    if (value) await answer(value);
  }
}

async function observe(lab, { convert, run }) {
  const { page } = lab;
  await answerAsFlagsDo(lab, convert);
  const said = page.locator(".reading").last();
  const text = (await said.locator("p").allInnerTexts()).join(" ");
  const isAsked = await page.getByRole("dialog").isVisible();
  if (await said.and(page.locator('[data-failed="true"]')).count()) {
    if (isAsked) await lab.button("Cancel").click();
    return { refused: text };
  }
  if (isAsked) await lab.accept();
  if (run) await lab.algorithm.selectOption(after(run, "-a"));
  const problem = JSON.parse(String(await lab.saved("Save")));
  const machines = problem.machines ?? problem.processors;
  const edges = (problem.edges ?? []).map(({ from, to }) => [from, to]).sort();
  return {
    notice: text,
    kind: problem.kind,
    tasks: (problem.tasks ?? problem.jobs).length,
    machines: machines.length ?? machines,
    edges: edges.length,
    edge_list: edges,
  };
}

/** A result's other keys are figures of a run, of which the page's headline is checked apart. */
function holds(right, facts) {
  const agrees = ([key, wanted]) =>
    key === "refused" || key === "notice"
      ? wanted.some((word: string) => facts[key]?.toLowerCase().includes(word.toLowerCase()))
      : !facts.refused && (!(key in facts) || JSON.stringify(facts[key]) === JSON.stringify(wanted));
  return Object.entries(right).every(agrees);
}

for (const folder of ["faults", "everyday"]) {
  const read = (name: string) =>
    readFileSync(new URL(`../../tests/files/${folder}/${name}`, import.meta.url));
  const cases = JSON.parse(String(read("expected.json")));

  test(`the page reads the files of “${folder}” as the command does`, async ({ lab, page }) => {
    test.setTimeout(600_000);
    await lab.open();
    for (const name of Object.keys(cases)) {
      const example = EXAMPLES[after(cases[name].convert, "--lab") ?? "bag"];
      await lab.follow(`#example=${example}`);
      await expect(page.getByLabel("Problem", { exact: true })).toHaveValue(example);
      await whenRead(page, () => lab.openFile(name, read(name)));
      const facts = await observe(lab, cases[name]);
      const right = cases[name].right.find((each) => holds(each, facts));
      expect.soft(right, `${name}: ${JSON.stringify(facts)}`).toBeDefined();
      const [label, figure] =
        facts.kind === "batch" ? ["Mean wait", right?.mean_wait] : ["Makespan", right?.makespan];
      if (figure === undefined) continue;
      // Jobs of one processor open on a rule of their own, and the expected wait is that of the command's rule.
      if (facts.kind === "batch") await lab.algorithm.selectOption(after(cases[name].run, "-a") ?? "fcfs");
      const shown = page.getByRole("status", { name: label }).first();
      await expect.poll(async () => Number.parseFloat(await shown.innerText()), name).toBeCloseTo(figure, 1);
    }
  });
}

test("machines with names of their own are shown before they are taken", async ({ lab, page }) => {
  await lab.open("#example=lecture&algorithm=min-min");
  await lab.openFile("bakery.csv", "Job,Oven,Press\nA,3,5\nB,6,4");
  await expect(page.getByLabel("Role of Oven")).toHaveValue("machine");
  await expect(lab.makespan).toHaveText("160");
  await lab.accept();
  await expect(lab.makespan).toHaveText("4");
});

test("the algorithm on screen says what a “d” is", async ({ lab, page }) => {
  const file = "Job,t,d\nA,3,2\nB,6,4";
  await lab.open("#example=lecture&algorithm=min-min");
  await lab.openFile("jobs.csv", file);
  await expect(page.getByLabel("Role of d")).toHaveValue("dimension");
  await lab.button("Cancel").click();
  await lab.algorithm.selectOption("edd");
  await expect(page.getByText("EDD needs due dates").first()).toBeVisible();
  await lab.openFile("jobs.csv", file);
  await expect(page.getByLabel("Role of d")).toHaveValue("due");
});
