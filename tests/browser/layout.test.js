// Small screens.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, covered, headline, phone, tile, visit } from "./harness.js";
import { file, run, solved, view } from "./program.js";

async function assertOnScreen(page, ...selectors) {
  for (const selector of selectors) {
    const [{ x, y, width, height }, screen] = [await page.locator(selector).first().boundingBox(), page.viewportSize()];
    assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${selector} at ${x}, ${y}`);
  }
}

const screens = [phone(320, 640), phone(360, 640), phone(390), phone(768, 1024), ...[[1366, 650], [1024, 650], [1440, 900]].map(([width, height]) => ({ viewport: { width, height } }))];
for (const screen of screens) {
  const { width, height } = screen.viewport;
  test(`at ${width} by ${height} nothing sticks out, and the main buttons are in reach`, () =>
    visit(
      view(),
      async (page) => {
        await assertOnScreen(page, "#board", "#reveal", "#to-play");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await page.click("#to-play");
        await assertOnScreen(page, "#board", "#rack", "#turn", "#hint");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        await tile(page, "dates", "Oct 31").click();
        assert.equal(await headline(page), "October 31: 106");
        await assertOnScreen(page, "#board");
      },
      screen,
    ));
}

test("on a phone the maps keep their labels, say when they scroll, and break no number", () =>
  visit(
    view("--puzzle=therammer"),
    async (page) => {
      const heights = await page.$$eval(".legend span", (spans) => spans.map((span) => span.offsetHeight));
      assert.ok(heights.length > 20 && Math.max(...heights) < 20, `${heights}`);
      assert.deepEqual([await page.isVisible("#dates .more"), await page.isVisible("#pairs .more")], [false, true]);
      for (const [map, label, ...headers] of [["dates", "Dec 31", "Dec", "31"], ["pairs", "30 and 31", "30", "31"]]) {
        await tile(page, map, label).evaluate((tile) => tile.scrollIntoView({ block: "center", inline: "end" }));
        await assertOnScreen(page, ...["row", "column"].map((role, at) => `#${map} [role=${role}header]:text-is("${headers[at]}")`));
      }
    },
    phone(360, 640),
  ));

const boxes = (page, selector) => page.$$eval(selector, (all) => all.map((one) => one.getBoundingClientRect().toJSON()));

const strip = () => view("--puzzle=data/polyforms/dominoes.toml", "--box=3x30");

test("on a phone on its side, play has the board, its status and its buttons in view", async () => {
  const steps = async (page) => {
    await page.click("#to-play");
    await assertOnScreen(page, "#table", "#status", "#rack", "#undo", "#hint");
    const [table, status] = await boxes(page, "#table, #status");
    assert.ok(table.right <= status.left || table.bottom <= status.top, "the board does not cover the status");
  };
  for (const address of [view(), strip()]) await visit(address, steps, phone(568, 320));
});

test("on a phone the layers of a solid wrap with their pieces, and twelve pieces make even rows", () => {
  const puzzle = ["--puzzle=solid-pentominoes", "--box=3x4x5"];
  const saved = `--solutions=${file("solid.json", run("solve", ...puzzle, "--format=json"))}`;
  return visit(
    view(...puzzle, saved),
    async (page) => {
      const frames = await boxes(page, ".frame");
      assert.ok(frames.length === 3 && frames.every(({ left, right }) => left >= 0 && right <= 390) && frames[2].top > frames[0].bottom);
      assert.deepEqual([await covered(page)], solved(...puzzle));
      const size = await page.$eval(".layer", (caption) => parseFloat(getComputedStyle(caption).fontSize) * caption.getScreenCTM().a);
      assert.ok(size >= 10, `captions of ${size} px`);
      const tops = (await boxes(page, "#rack button")).map(({ top }) => top);
      assert.deepEqual([...new Set(tops)].map((top) => tops.filter((other) => other === top).length), [6, 6]);
    },
    phone(390),
  );
});

test("on a phone a long strip keeps cells that a finger can hit, and says that it scrolls", () =>
  visit(
    `${strip()}#open=&play`,
    async (page) => {
      assert.ok((await boxes(page, ".cell")).every(({ width }) => width >= 24));
      assert.ok(await page.isVisible("#table .more"));
      await page.locator("#rack button").tap();
      await page.locator(".cell").last().tap();
      await assertOnScreen(page, ".piece");
      await answer(page, "#hint");
      await assertOnScreen(page, ".hinted");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    },
    phone(390),
  ));

test("on a phone a tour of several years breaks no year", () =>
  visit(
    view("--tour", "--from=2027-12-01", "--to=2029-02-01"),
    async (page) => {
      const headers = await page.$$eval("[role=rowheader]", (all) => all.map((one) => one.offsetHeight < 30 && one.scrollWidth <= one.clientWidth));
      assert.deepEqual(headers, Array(15).fill(true));
    },
    phone(390),
  ));
