/**
 * A model of the user's work, and random walks that hold the page to it. Its law: whatever the user made and
 * did not delete is on screen or in Recent, unchanged. `walk.test.ts` walks without a browser, and
 * `e2e/losing.spec.ts` in one. Each gives it tabs with the methods that are called here.
 */

import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";

const EXAMPLES = ["lecture", "olb-fails", "lpt-fails"];
const LABS = ["bag", "cube", "batch"];

class Model {
  /** By the id of their record: each problem's cells, each rule's text, and each study's number of trials. */
  problems = new Map();
  rules = new Map();
  studies = new Map();
  /** The texts of the rules that were copied, whose ids the model never sees. */
  copies = [];
  /** By the id of each problem: the tab that last edited it. */
  editors = new Map();
  count = 0;

  constructor(openTab, tab) {
    this.openTab = openTab;
    this.tab = tab;
  }

  /** No two things that the user makes are alike. */
  fresh = () => ++this.count;

  async atTable() {
    if (!(await this.tab.problem())) await this.tab.mode("step");
    return this.tab.problem();
  }

  async atBag() {
    await this.tab.mode("step");
    await this.tab.lab("bag");
  }

  /** `write` puts a name in the first task's cell. */
  async rename(write) {
    const before = await this.atTable();
    const name = `N${this.fresh()}`;
    await write(name);
    const after = await this.tab.problem();
    assert.deepEqual(after.cells, before.cells.with(1, before.cells[1].with(0, name)));
    // A record may only be changed by a tab that has seen its latest version.
    if (this.problems.has(after.id)) assert.deepEqual(before.cells, this.problems.get(after.id));
    this.problems.set(after.id, after.cells);
    this.editors.set(after.id, this.tab);
  }

  async editRule() {
    await this.atBag();
    await this.tab.chooseRule();
    const before = await this.tab.rule();
    if (this.rules.has(before.id)) assert.equal(before.text, this.rules.get(before.id));
    else if (this.copies.includes(before.text)) this.copies.splice(this.copies.indexOf(before.text), 1);
    const addition = ` # ${this.fresh()}`;
    await this.tab.addToRule(addition);
    this.rules.set(before.id, before.text + addition);
    return before.text + addition;
  }

  /** Looking must show each piece of work as the user last left it. */
  async look(go) {
    const before = await this.tab.problem();
    await go();
    const problem = await this.tab.problem();
    // A problem that stays on screen does not follow another tab's edits. Its next edit makes a second version.
    const mayLag =
      isDeepStrictEqual(problem, before) && (this.editors.get(problem?.id) ?? this.tab) !== this.tab;
    if (this.problems.has(problem?.id) && !mayLag)
      assert.deepEqual(problem.cells, this.problems.get(problem.id));
    const rule = await this.tab.rule();
    if (this.rules.has(rule?.id)) assert.equal(rule.text, this.rules.get(rule.id));
  }

  /** A new tab, which has nothing but the store, opens all that Recent lists. */
  async checkRecent() {
    for (const tab of [this.tab, this.other]) await tab?.close();
    const found = await (await this.openTab("#example=lecture")).openAllRecent();
    const made = {
      problems: [...this.problems.values()],
      rules: [...this.rules.values(), ...this.copies],
      studies: [...this.studies.values()],
    };
    for (const [kind, pieces] of Object.entries(made)) {
      const left = found[kind].map((piece) => JSON.stringify(piece));
      for (const piece of pieces.map((each) => JSON.stringify(each))) {
        assert.ok(left.includes(piece), `Recent lacks one of the ${kind}: ${piece.slice(0, 300)}`);
        left.splice(left.indexOf(piece), 1);
      }
    }
  }
}

const among = (list, pick) => list[pick % list.length];

const MOVES = {
  edit: (model) => model.rename((name) => model.tab.type(1, 0, name)),
  paste: (model) => model.rename((name) => model.tab.paste(1, 0, `${name}\n`)),
  editRule: (model) => model.editRule(),
  async copyRule(model) {
    model.copies.push(await model.editRule());
    await model.tab.keepCopy();
  },
  async publishedRule(model) {
    await model.atBag();
    await model.tab.chooseRule();
    await model.tab.startFrom("RASA");
  },
  mode: (model, pick) => model.tab.mode(among(["step", "compare", "experiment"], pick)),
  lab: (model, pick) => model.tab.lab(among(LABS, pick)),
  back: (model) => model.look(() => model.tab.go(-1)),
  forward: (model) => model.look(() => model.tab.go(1)),
  reload: (model) => model.look(() => model.tab.reload()),
  async example(model, pick) {
    await model.atBag();
    await model.tab.example(among(EXAMPLES, pick));
  },
  link: (model, pick) => model.tab.follow(among(model.tab.links, pick)),
  async file(model) {
    const title = `File ${model.fresh()}`;
    const tasks = [{ name: title, times: [1, 2] }];
    await model.tab.mode("step");
    await model.tab.file(`${title}.json`, JSON.stringify({ kind: "bag", title, machines: 2, tasks }));
    const { id, cells } = await model.tab.problem();
    assert.equal(cells[1][0], title);
    assert.ok(!model.problems.has(id));
    model.problems.set(id, cells);
  },
  async trial(model) {
    await model.atBag();
    await model.tab.mode("experiment");
    const trials = 1 + model.fresh();
    model.studies.set(await model.tab.runStudy(trials), trials);
    await model.tab.openTrial();
  },
  recent: (model, pick) => model.look(() => model.tab.openRecent(pick)),
  async delete(model, pick) {
    const id = await model.tab.deleteRecentProblem(pick);
    model.problems.delete(id);
  },
  /** The second tab is opened at the first one's address, and afterwards the two take turns. */
  async otherTab(model) {
    const address = await model.tab.leave();
    [model.tab, model.other] = [model.other ?? (await model.openTab(address)), model.tab];
    await model.tab.enter();
  },
};

const WEIGHTS = { edit: 4, back: 3, editRule: 2, otherTab: 2, recent: 2 };

export const walks = (length) =>
  fc.array(
    fc.tuple(
      fc.oneof(
        ...Object.keys(MOVES).map((name) => ({ arbitrary: fc.constant(name), weight: WEIGHTS[name] ?? 1 })),
      ),
      fc.nat(11),
    ),
    { maxLength: length, size: "max" },
  );

export const MOVE_NAMES = Object.keys(MOVES);

export async function walk(openTab, moves) {
  const model = new Model(openTab, await openTab("#example=lecture"));
  for (const [name, pick] of moves) await MOVES[name](model, pick);
  await model.checkRecent();
}
