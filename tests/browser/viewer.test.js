// The page of solutions, and tours.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, covered, downloaded, drawn, hash, headline, inRack, jump, pieces, position, press, status, text, tile, visit } from "./harness.js";
import { count, file, reference, run, solved, view } from "./program.js";

test("it opens on the reader's today and gives nothing away", () =>
  visit(view(), async (page) => {
    assert.equal(await headline(page), `July 25: ${count("Jul 25")}`);
    assert.equal(await page.inputValue("#date"), "2025-07-25");
    assert.equal(await pieces(page), 0);
    assert.equal(page.url(), view(), "a bookmark stays on today");
    assert.ok(await page.locator("#notice").isHidden());
  }));

test("Oct 6 has 7 solutions, and the arrow keys step through those that solve lists", () =>
  visit(view(), async (page) => {
    await page.fill("#date", "2026-10-06");
    assert.equal(await headline(page), "October 6: 7");
    await page.click("#show-all");
    const seen = [];
    for (let number = 1; number <= 7; number++) {
      assert.equal(await position(page), `${number} of 7`);
      seen.push(await covered(page));
      await page.keyboard.press("ArrowRight");
    }
    assert.deepEqual(seen, solved("Oct 6", "--all"));
    assert.equal(await position(page), "1 of 7");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await position(page), "7 of 7");
    await page.click("#next-day");
    assert.equal(await headline(page), "October 7: 92");
    assert.equal(await pieces(page), 0, "the next day is not spoiled");
  }));

test("pieces are revealed as solve hints at them, or singly from the rack", () =>
  visit(`${view()}#open=Oct+6`, async (page) => {
    for (const hint of ["1", "2", "3"]) {
      await page.click("#reveal");
      assert.deepEqual([await covered(page)], solved("Oct 6", "--hint", hint));
    }
    await inRack(page, "V").click();
    assert.equal((await covered(page)).at(-1), "V");
    assert.equal(await pieces(page), 4);
  }));

test("clicking cells picks any pair, also one without solutions", () =>
  visit(view(), async (page) => {
    await cell(page, "Feb").click();
    assert.equal(await text(page, "#status"), "Pick 1 more cell to leave open.");
    await cell(page, "Jul").click();
    assert.equal(await headline(page), "Feb and Jul: 0");
    assert.equal(await text(page, "#status"), "No solution leaves Feb and Jul open.");
    for (const key of ["a", "r", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await pieces(page), 0);
    await cell(page, "Jul").click();
    await cell(page, "30").click();
    assert.equal(await headline(page), `February 30: ${count("Feb 30")}`);
    assert.equal(await text(page, "#eyebrow"), "Not a real date");
  }));

test("the face-up filter leaves the solutions of --no-flip", () =>
  visit(`${view()}#open=Jan+25&show=all&solution=200`, async (page) => {
    await page.check("#face-up");
    assert.equal(await status(page), "Went from solution 200 back to the first.");
    assert.equal(await headline(page), `January 25: ${count("Jan 25", "--no-flip")}`);
    for (const expected of solved("Jan 25", "--no-flip", "--all")) {
      assert.deepEqual(await covered(page), expected);
      await page.keyboard.press("ArrowRight");
    }
    await tile(page, "dates", "Feb 21").click();
    assert.equal(await text(page, "#status"), "Every solution needs a piece turned over.");
  }));

test("the heat maps show every count and pick what is clicked", () =>
  visit(view(), async (page) => {
    const counts = reference("dragonfjord-dates.csv").trim().split("\n").slice(1);
    assert.deepEqual(await page.locator("#dates .tile").allTextContents(), counts.map((line) => line.split(",")[2]));
    assert.equal(await page.locator("#pairs .tile").count(), 2 * 903);
    assert.equal(await page.locator("#pairs .tile.zero").count(), 2 * 7);
    await tile(page, "dates", "Jan 4").click();
    assert.equal(await headline(page), "January 4: 103");
    await tile(page, "pairs", "Jan and Feb").click();
    assert.equal(await headline(page), "Jan and Feb: 282");
  }));

test("the address holds the selection, and nonsense in it does no harm", () =>
  visit(view(), async (page) => {
    await tile(page, "dates", "Oct 6").click();
    for (const key of ["r", "r", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(hash(page), "#open=Oct+6&year=2025&solution=3&show=4,1");
    const before = await drawn(page);
    await page.reload();
    assert.deepEqual(await drawn(page), before);
    for (const nonsense of ["open=Oct+6+7", "open=%zz", "open=__proto__", "open=Jul+25&show=0,x", "open=Jul+25&solution=1e9", "open=Jul+25&solution=999&show=all"]) {
      await page.goto(`${view()}#${nonsense}`);
      await page.reload();
      assert.match(await headline(page), /^July 25/, nonsense);
      assert.equal(await pieces(page), 0);
      assert.match(await status(page), /^The address has “.*”, which this page cannot show/, nonsense);
    }
  }));

test("the addresses of the first release open as they did", () =>
  visit(`${view()}#open=Oct+6&solution=3&show=all`, async (page) => {
    assert.deepEqual(await covered(page), solved("Oct 6", "--all")[2]);
    await page.goto(`${view()}#open=Jan+25&solution=2&show=4,1&face-up`);
    assert.deepEqual(await covered(page), solved("Jan 25", "--all", "--no-flip")[1].filter((name) => "LO".includes(name)));
    await page.goto(`${view()}#open=`);
    assert.equal(await status(page), "Pick 2 cells to leave open.");
  }));

test("no key or button but those that say so gives a piece away", () =>
  visit(view(), async (page) => {
    await press(page, "ArrowRight ArrowRight ArrowLeft f f t");
    await page.click("#next");
    await jump(page, 5);
    assert.equal(await pieces(page), 0);
    assert.equal(await status(page), "Solution 5 is hidden until you reveal it.");
  }));

test("a field jumps to any solution, and refuses a number that is none", () =>
  visit(`${view()}#open=Jan+25&show=all`, async (page) => {
    await jump(page, 200);
    assert.deepEqual(await covered(page), solved("Jan 25", "--all")[199]);
    for (const number of ["0", "217", "x", "", "1.5", "1,5", "1 5"]) {
      await jump(page, number);
      assert.deepEqual([await status(page), await position(page)], ["Give a number from 1 to 216.", "200 of 216"]);
    }
  }));

test("the maps, the figures and the downloads follow the face-up filter", () =>
  visit(view(), async (page) => {
    await page.check("#face-up");
    const table = run("count", "--dates", "--no-flip", "--format=csv");
    const counts = table.trim().split("\n").slice(1).map((line) => line.split(",")[2]);
    assert.deepEqual(await page.locator("#dates .tile").allTextContents(), counts);
    assert.equal(await tile(page, "pairs", "Feb 21").getAttribute("aria-label"), "Feb 21: 0 face-up solutions");
    assert.equal(await text(page, ".fact strong >> nth=0"), counts.reduce((sum, n) => sum + Number(n), 0).toLocaleString("en"));
    assert.equal(await downloaded(page, "#dates-csv"), table);
    assert.equal(await downloaded(page, "#pairs-csv"), run("count", "--all-pairs", "--no-flip", "--format=csv"));
  }));

test("a rule against flips is shown, and nothing is claimed about what it forbids", async () => {
  await visit(view("--no-flip"), async (page) => {
    assert.match(await text(page, "#byline"), /no piece may be turned over/);
    assert.doesNotMatch(await page.locator("main").innerText(), /with flips|face up|turns a piece over/i);
  });
  await visit(view("--flip=L,P"), async (page) => assert.match(await text(page, "#byline"), /only L and P may be turned over/));
});

test("a tie for the hardest date is said, and its tile goes through the dates", () =>
  visit(view("--no-flip"), async (page) => {
    const [hardest, seen] = [page.locator(".fact", { hasText: "Hardest" }), new Set()];
    assert.match(await hardest.textContent(), /69 tie1 solution each/);
    for (let turn = 0; turn < 3; turn++) await hardest.click().then(async () => seen.add(await headline(page)));
    assert.equal([...seen].filter((line) => line.endsWith(": 1")).length, 3);
  }));

test("the downloads are the tables that count prints", () =>
  visit(view(), async (page) => {
    assert.equal(await downloaded(page, "#dates-csv"), reference("dragonfjord-dates.csv"));
    assert.equal(await downloaded(page, "#pairs-csv"), reference("dragonfjord-all-pairs.csv"));
  }));

test("the board and the maps work by keyboard alone", () =>
  visit(view(), async (page) => {
    await page.focus("#today");
    await press(page, "Tab Enter ArrowDown ArrowDown ArrowRight Space");
    assert.equal(await headline(page), "January 2: 109");
    await page.focus("#dates-csv");
    await press(page, "Tab ArrowDown ArrowRight Enter");
    assert.equal(await headline(page), "February 3: 22");
    await press(page, "a");
    assert.equal(await pieces(page), 8);
    await press(page, "Shift+ArrowLeft");
    assert.equal(await headline(page), "February 2: 45");
  }));

test("dark mode is dark", () =>
  visit(
    view(),
    async (page) => {
      const red = (property) => page.$eval("#player", (card, name) => parseInt(getComputedStyle(card)[name].slice(4)), property);
      assert.ok((await red("backgroundColor")) < 40 && (await red("color")) > 200);
    },
    { colorScheme: "dark" },
  ));

test("a weekday board infers the weekday, and has a map for each", () =>
  visit(view("--puzzle=calendarium"), async (page) => {
    assert.equal(await headline(page), `July 25: ${count("Fri Jul 25", "--puzzle=calendarium")}`);
    assert.equal(await downloaded(page, "#dates-csv"), reference("calendarium-dates.csv"));
    await page.locator("#weekdays").getByText("Sat").click();
    assert.equal(await page.inputValue("#date"), "2026-07-25");
    await tile(page, "dates", "Sat Mar 1").click();
    await page.click("#show-all");
    assert.deepEqual([await covered(page)], solved("Sat Mar 1", "--puzzle=calendarium"));
  }));

for (const [name, open] of [["twins", "Şub+9"], ["wide-months", "Feb+9"], ["polyhex-hexagon", ""]]) {
  const puzzle = `--puzzle=tests/puzzles/${name}.toml`;
  test(`${name} is drawn as solve solves it`, () =>
    visit(`${view(puzzle)}#open=${encodeURI(open)}&show=all`, async (page) => {
      const all = solved(puzzle, open.replace("+", " "), "--all", "--limit=1");
      if (open) assert.deepEqual([await covered(page)], all);
      else assert.deepEqual((await covered(page)).sort(), all[0].map((piece) => piece.replace("'", "")).sort());
    }));
}

for (const name of ["soma", "steps", "hexiamonds", "any-five", "any-fit"]) {
  const puzzle = `--puzzle=${["soma", "hexiamonds"].includes(name) ? name : `data/polyforms/${name}.toml`}`;
  test(`${name} is drawn as solve solves it, also from a file, and has play only if it is flat`, async () => {
    const saved = `--solutions=${file(`${name}.json`, run("solve", puzzle, "--format=json"))}`;
    for (const address of [view(puzzle), view(puzzle, saved)]) {
      await visit(`${address}#open=&show=all`, async (page) => {
        assert.equal(await text(page, "#count"), count(puzzle));
        assert.deepEqual([await covered(page)], solved(puzzle));
        assert.equal(await page.isVisible("#to-play"), !["soma", "steps"].includes(name));
      });
    }
  });
}

test("the footer lists only the keys that the puzzle has", async () => {
  const keys = (page) => page.locator(".keys li:visible").allTextContents();
  await visit(view("--puzzle=soma"), async (page) => assert.deepEqual(await keys(page), ["← → solutions", "R reveal a piece", "A show or hide all"]));
  await visit(view(), async (page) => assert.equal((await keys(page)).length, 6));
});

test("in a solid, copies of a piece are told apart by number", () =>
  visit(`${view(`--puzzle=${file("cube.toml", 'grid = "cube"\nbox = [2, 2, 2]\npieces.D = { shape = "##", copies = "any" }')}`)}#open=&show=all`, async (page) => {
    assert.deepEqual((await covered(page)).sort().join(" "), "D1 D1 D2 D2 D3 D3 D4 D4");
    assert.deepEqual(await page.locator(".layer").allTextContents(), ["layer 0", "layer 1"]);
  }));

test("labels stay text, on the page and in the address", () =>
  visit(view("--puzzle=tests/puzzles/hostile-labels.toml"), async (page) => {
    assert.equal(await text(page, "h1"), "</script><i>{{data}}");
    await cell(page, "&amp;").click();
    await cell(page, "=1+1").click();
    await page.reload();
    assert.equal(await text(page, "#selection"), "=1+1 and &amp;");
    await page.keyboard.press("a");
    assert.equal(await page.locator("b, i, u").count(), 0);
    assert.match(await downloaded(page, "#pairs-csv"), /^'=1\+1,<b>,/m);
  }));

test("a file's solutions are shown, and told apart from the true count", () =>
  visit(view("--solutions=tests/fixtures/solutions.json"), async (page) => {
    assert.equal(await headline(page), "October 6: 7");
    assert.equal(await position(page), "1 of 2");
    assert.deepEqual([await covered(page)], solved("Oct 6"));
    for (const [button, line] of [["#dates-csv", "Oct,6,2"], ["#pairs-csv", "Oct,6,date,2"]]) {
      const lines = (await downloaded(page, button)).trim().split("\n").slice(1);
      assert.deepEqual(lines.filter((line) => !line.endsWith(",0")), [line]);
    }
    await tile(page, "dates", "Oct 7").click();
    assert.equal(await text(page, "#status"), "The file holds none of these solutions.");
  }));

test("a file's page opens on a solution that it holds, and keeps hidden pieces hidden", () =>
  visit(view(`--solutions=${file("pair.json", run("solve", "--cells=Jan,Feb", "--format=json"))}`), async (page) => {
    assert.deepEqual([await covered(page)], solved("--cells=Jan,Feb"));
    await page.click("#show-all");
    await page.reload();
    assert.equal(await pieces(page), 0);
  }));

test("a tour highlights exactly the pieces that move", () => {
  const range = ["--from=2028-01-01", "--to=2028-01-31"];
  const stops = run("tour", ...range).trim().split("\n").slice(1).map((line) => line.split(","));
  return visit(view("--tour", ...range), async (page) => {
    assert.equal(await text(page, ".fact:first-child strong"), "70");
    assert.match(await text(page, ".fact:last-child strong"), /^Jan \d+, 2028$/);
    let before;
    for (const [date, moved, board] of stops) {
      const words = board.split(/[ /]/).map((word) => (word.startsWith("[") ? null : word));
      const changed = new Set(words.filter((word, at) => word && before && before[at] !== word));
      assert.equal(await page.inputValue("#date"), date);
      assert.deepEqual((await drawn(page)).map((name) => name?.replace("'", "") ?? null), words);
      assert.deepEqual(new Set(await page.locator(".piece.moved").allTextContents()), changed);
      assert.equal(changed.size, Number(moved));
      assert.equal(/Dotted pieces are turned over/.test(await status(page)), (await page.locator("#board .dots").count()) > 0);
      before = words;
      await page.keyboard.press("ArrowRight");
    }
    await tile(page, "dates", "Jan 29, 2028").click();
    await page.reload();
    await page.click("#play");
    await page.waitForURL(/#day=2028-01-31$/);
    assert.equal(await text(page, "#play"), "Play");
  });
});
