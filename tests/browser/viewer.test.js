import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, covered, downloaded, drawn, headline, pieces, reference, run, solved, text, tile, view, visit } from "./harness.js";

const count = (...args) => Number(run("count", ...args)).toLocaleString("en");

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
      assert.equal(await text(page, "#position"), `${number} of 7`);
      seen.push(await covered(page));
      await page.keyboard.press("ArrowRight");
    }
    assert.deepEqual(seen, solved("Oct 6", "--all"));
    assert.equal(await text(page, "#position"), "1 of 7");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await text(page, "#position"), "7 of 7");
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
    await page.locator("#rack").getByRole("button", { name: "Piece V" }).click();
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
    assert.equal(new URL(page.url()).hash, "#open=Oct+6&solution=3&show=4,1");
    const before = await drawn(page);
    await page.reload();
    assert.deepEqual(await drawn(page), before);
    for (const nonsense of ["open=Oct+6+7", "open=%zz", "open=__proto__", "open=Jul+25&solution=1e9&show=0,x"]) {
      await page.goto(`${view()}#${nonsense}`);
      await page.reload();
      assert.match(await headline(page), /^July 25/, nonsense);
      assert.equal(await pieces(page), 0);
    }
  }));

test("the downloads are the tables that count prints", () =>
  visit(view(), async (page) => {
    assert.equal(await downloaded(page, "#dates-csv"), reference("dragonfjord-dates.csv"));
    assert.equal(await downloaded(page, "#pairs-csv"), reference("dragonfjord-all-pairs.csv"));
  }));

test("the board and the maps work by keyboard alone", () =>
  visit(view(), async (page) => {
    const press = async (keys) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await page.focus("#today");
    await press("Tab Enter ArrowDown ArrowDown ArrowRight Space");
    assert.equal(await headline(page), "January 2: 109");
    await page.focus("#dates-csv");
    await press("Tab ArrowDown ArrowRight Enter");
    assert.equal(await headline(page), "February 3: 22");
    await press("a");
    assert.equal(await pieces(page), 8);
    await press("Shift+ArrowLeft");
    assert.equal(await headline(page), "February 2: 45");
  }));

for (const width of [320, 390, 768]) {
  test(`nothing sticks out of a touch screen ${width} pixels wide`, () =>
    visit(
      view(),
      async (page) => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await tile(page, "dates", "Oct 31").tap();
        assert.equal(await headline(page), "October 31: 106");
        assert.ok((await page.locator("#board").boundingBox()).y >= 0, "the board is in view");
      },
      { viewport: { width, height: 700 }, hasTouch: true, isMobile: true },
    ));
}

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
    await page.locator("#weekdays").getByText("Sat").click();
    assert.equal(await page.inputValue("#date"), "2026-07-25");
    await tile(page, "dates", "Sat Mar 1").click();
    await page.click("#show-all");
    assert.deepEqual([await covered(page)], solved("Sat Mar 1", "--puzzle=calendarium"));
  }));

test("a page that holds only some solutions says so, and shows the true count", () =>
  visit(`${view("--puzzle=therammer")}#open=Jan+29&show=all`, async (page) => {
    assert.equal(await headline(page), `January 29: ${count("Jan 29", "--puzzle=therammer")}`);
    assert.match(await text(page, "#notice"), /too many solutions.*some for each date/);
    assert.match(await text(page, "#status"), /This page holds \d+ of the/);
    assert.deepEqual([await covered(page)], solved("Jan 29", "--puzzle=therammer"));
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
    assert.equal(await text(page, "#position"), "1 of 2");
    assert.deepEqual([await covered(page)], solved("Oct 6"));
    await tile(page, "dates", "Oct 7").click();
    assert.equal(await text(page, "#status"), "The file holds none of these solutions.");
  }));

test("a tour highlights exactly the pieces that move", () => {
  const range = ["--from=2028-01-01", "--to=2028-01-31"];
  const stops = run("tour", ...range).trim().split("\n").slice(1).map((line) => line.split(","));
  return visit(view("--tour", ...range), async (page) => {
    assert.equal(await text(page, ".fact:first-child strong"), "70");
    let before;
    for (const [date, moved, board] of stops) {
      const words = board.split(/[ /]/).map((word) => (word.startsWith("[") ? null : word));
      const changed = new Set(words.filter((word, at) => word && before && before[at] !== word));
      assert.equal(await page.inputValue("#date"), date);
      assert.deepEqual((await drawn(page)).map((name) => name?.replace("'", "") ?? null), words);
      assert.deepEqual(new Set(await page.locator(".piece.moved").allTextContents()), changed);
      assert.equal(changed.size, Number(moved));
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
