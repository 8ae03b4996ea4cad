// Play: moving pieces by mouse, touch and keys, and asking for help.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, cell, centre, covered, drawn, fingers, hash, inRack, phone, pieces, press, settled, status, under, visit } from "./harness.js";
import { count, file, run, solved, view } from "./program.js";

const OCT_6 = "#open=Oct+6&play";
/** The rectangle, where the first solution of Oct 6 has it, and an L that leaves no way to finish. */
const [GOOD, BAD] = ["O:0,1,6,7,12,13", "L:22,23,24,25,29"];

test("a mouse takes, turns, flips, puts and takes back, and nothing is said unasked", () =>
  visit(view() + OCT_6, async (page) => {
    await inRack(page, "L").click();
    await cell(page, "16").click();
    assert.equal(await under(page, "L"), "15 16 17 18 22");
    assert.equal(await status(page), "1 piece down.");
    await cell(page, "16").click();
    assert.equal(await pieces(page), 0);
    await page.click("#turn");
    await cell(page, "10").click();
    assert.equal(await under(page, "L"), "2 3 10 17 24");
    await cell(page, "10").click();
    await page.click("#flip");
    await cell(page, "10").click();
    assert.equal(await under(page, "L"), "3 4 10 17 24");
    assert.deepEqual(new Set(await covered(page)), new Set(["L'"]));
    await inRack(page, "O").click();
    await cell(page, "6").click();
    assert.deepEqual([await status(page), await pieces(page)], ["O does not fit there this way round.", 1]);
  }));

const drags = {
  mouse: async (page, from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
  },
  finger: async (page, from, to) => {
    const touch = await fingers(page);
    await touch("Start", from);
    await page.locator(".dragged").waitFor({ state: "attached" });
    for (const share of [0.3, 0.6, 1]) await touch("Move", { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    await touch("End");
    await page.locator(".dragged").waitFor({ state: "detached" });
  },
};
for (const [pointer, drag] of Object.entries(drags)) {
  test(`a ${pointer} drags a piece onto the board, across it and off it, each in one move`, () =>
    visit(
      view() + OCT_6,
      async (page) => {
        const move = async (from, to) => drag(page, await centre(from), await centre(to));
        await move(inRack(page, "L"), cell(page, "16"));
        assert.equal(await under(page, "L"), "15 16 17 18 22");
        await move(cell(page, "18"), cell(page, "13"));
        assert.equal(await under(page, "L"), "10 11 12 13 17");
        await move(cell(page, "13"), page.locator("#turn"));
        assert.deepEqual([await pieces(page), await status(page)], [0, "Took back L. Undo brings it back."]);
        await press(page, "u u");
        assert.equal(await under(page, "L"), "15 16 17 18 22");
      },
      pointer === "finger" ? phone(390, 800) : {},
    ));
}

test("taps take a piece, turn it and put it down", () =>
  visit(
    view() + OCT_6,
    async (page) => {
      for (const target of [inRack(page, "O"), inRack(page, "O"), cell(page, "Jan")]) await target.tap();
      assert.equal(await under(page, "O"), "Jan Feb Jul Aug 1 2");
    },
    phone(360),
  ));

test("keys alone play", () =>
  visit(`${view()}#open=Oct+6`, async (page) => {
    await press(page, "p n n n n r Enter");
    assert.equal(await under(page, "O"), "Jan Feb Jul Aug 1 2");
    await press(page, "w");
    assert.equal(await status(page), `There are ${count("Oct 6", "--with=O=Jan,Feb,Jul,Aug,1,2")} ways to finish.`);
    await inRack(page, "L").focus();
    await press(page, "Enter f ArrowDown ArrowDown ArrowDown ArrowDown ArrowRight ArrowRight Space");
    assert.equal(await under(page, "L"), "15 16 17 18 25");
    await press(page, "Control+z");
    assert.equal(await pieces(page), 1);
  }));

test("a position survives a reload with its undoing, and Back and Forward pass through the moves", () =>
  visit(`${view() + OCT_6}&put=${GOOD}`, async (page) => {
    await inRack(page, "L").click();
    await cell(page, "16").click();
    const [before, address] = [await drawn(page), page.url()];
    await page.click("#clear");
    await page.reload();
    await page.click("#undo");
    assert.deepEqual(await drawn(page), before);
    await page.click("#undo");
    assert.equal(hash(page), `#open=Oct+6&year=2025&play&put=${GOOD}`);
    await page.goBack();
    assert.deepEqual(await drawn(page), before);
    await page.goForward();
    assert.equal(await pieces(page), 1);
    await visit(address, async (friend) => assert.deepEqual(await drawn(friend), before));
  }));

test("an address with pieces that cannot lie so keeps the others, and says so", () =>
  visit(view(), async (page) => {
    for (const wrong of [GOOD, "Q:1,2", "L:1,2,3,4,7", "L:9,10,11,12,13", "P:8,9,14,15,16", "O"]) {
      await page.goto(`${view() + OCT_6}&put=${GOOD}+${wrong}`);
      assert.match(await status(page), /^The address has “put=/, wrong);
      assert.equal(await pieces(page), 1, wrong);
    }
  }));

test("the page names the piece to take back, and forgets it at the next move", () =>
  visit(`${view() + OCT_6}&put=${BAD}+${GOOD}`, async (page) => {
    assert.equal(await status(page), "2 pieces down.");
    assert.equal(await answer(page, "#ways"), "There is no way to finish from here.");
    assert.equal(await answer(page, "#hint"), "There is no way to finish from here. Ask “What to take back”.");
    assert.equal(await answer(page, "#blame"), "Take back L. The rest can stay.");
    assert.deepEqual(await page.locator(".blamed").allTextContents(), ["L"]);
    await inRack(page, "L").click();
    assert.equal(await status(page), "Put L on the board, or turn it first.");
    assert.equal(await answer(page, "#blame"), "Your pieces can all stay.");
    await page.goto(`${view()}#open=Feb+Jul&play&put=${BAD}`);
    assert.equal(await answer(page, "#blame"), "These cells have no solution, wherever the pieces go.");
  }));

for (const [puzzle, when] of [["dragonfjord", "Oct 6"], ["tests/puzzles/twins.toml", "Şub 9"]]) {
  test(`hints lead to a solution of ${puzzle}, one piece at a time`, () =>
    visit(`${view(`--puzzle=${puzzle}`)}#open=${when.replace(" ", "+")}&play`, async (page) => {
      for (let down = 0; down < 8; down++) {
        assert.match(await answer(page, "#hint"), /^. can go here\.$/);
        assert.deepEqual([await pieces(page), await page.locator(".ghost").count()], [down, 1]);
        await page.click("#hint");
      }
      assert.equal(await status(page), "Solved!");
      const shapes = (names) => names.join("").replaceAll("'", "").replaceAll("J", "L");
      assert.ok(solved(when, "--all", `--puzzle=${puzzle}`).map(shapes).includes(shapes(await covered(page))));
    }));
}

test("a piece that may not be turned over is not", () =>
  visit(view("--flip=P") + OCT_6, async (page) => {
    await inRack(page, "L").click();
    await press(page, "f");
    assert.equal(await status(page), "L may not be turned over.");
  }));

test("a position is copied as solve prints it, or shown where copying is forbidden", () =>
  visit(
    `${view() + OCT_6}&put=${GOOD}`,
    async (page) => {
      const copied = async (button) => {
        await page.click(button);
        await page.getByText("Copied").waitFor();
        return page.evaluate(() => navigator.clipboard.readText());
      };
      const board = run("solve", "Oct 6", "--hint=1");
      assert.equal(await copied("#copy-text"), board);
      assert.equal(await copied("#copy-link"), hash(page));
      await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("no"))));
      await page.click("#copy-text");
      await page.locator("#copy").waitFor();
      assert.equal(await page.inputValue("#copy"), board);
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

const TRIANGLES = `grid = "triangle"\nbox = [3, 7]\noptional = "_"\ncopies = [0, 1]\ninclude = ["pentiamonds"]`;
const SHAPES = { hexagons: "--puzzle=tests/puzzles/polyhex-hexagon.toml", triangles: `--puzzle=${file("triangles.toml", TRIANGLES)}` };
for (const [name, puzzle] of Object.entries(SHAPES)) {
  test(`on ${name} a turn is clockwise, a flip is from left to right, and --board reads the result`, () =>
    visit(`${view(puzzle)}#open=&play`, async (page) => {
      /** The corners of the held piece's outline, around their mean. */
      const outline = () =>
        page.$eval('#rack [aria-pressed="true"] .body', (body) => {
          const points = [...body.getAttribute("d").matchAll(/Q(\S+) (\S+)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
          const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
          return points.map(({ x, y }) => [x - mean("x"), y - mean("y")]);
        });
      const [cos, sin] = [0.5, Math.sqrt(0.75)];
      const moves = { r: ([x, y]) => [x * cos - y * sin, x * sin + y * cos], f: ([x, y]) => [-x, y] };
      for (const button of (await page.locator("#rack button").all()).slice(-5)) {
        await button.click();
        for (const key of "rfrrf") {
          const expected = (await outline()).map(moves[key]);
          await press(page, key);
          const got = await outline();
          assert.ok(expected.every(([x, y]) => got.some(([u, v]) => Math.hypot(x - u, y - v) < 1)), key);
        }
      }
      await page.locator(".cell").nth(10).click();
      assert.equal(await pieces(page), 1);
      await page.evaluate(() => void (navigator.clipboard.writeText = async (text) => (window.copied = text)));
      await page.click("#copy-text");
      const ways = count(puzzle, `--board=${file("turned.txt", await page.evaluate(() => window.copied))}`);
      await page.click("#ways");
      await settled(page);
      assert.match(await status(page), ways === "0" ? /no way/ : new RegExp(` ${ways} way`));
    }));
}
