// The address, Back and Forward, the date field and the clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, cell, drawn, hash, headline, inRack, pieces, position, press, status, text, tile, visit } from "./harness.js";
import { view } from "./program.js";

const MORNING = new Date("2025-07-26T15:00:00Z");

const dateShown = async (page) => [await text(page, "#eyebrow"), await text(page, "#selection"), await page.inputValue("#date")];

async function comeBackNextMorning(page) {
  await page.clock.setFixedTime(MORNING);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
}

const returns = {
  "a tab": comeBackNextMorning,
  "a reload": (page) => page.clock.setFixedTime(MORNING).then(() => page.reload()),
  "a page left in view": (page) => page.clock.setFixedTime(MORNING).then(() => page.clock.fastForward("01:00")),
};
for (const [name, comeBack] of Object.entries(returns)) {
  for (const keys of ["", "r"]) {
    test(`after midnight ${name} is on the new today, ${keys ? "with its piece hidden" : "untouched"}`, () =>
      visit(view(), async (page) => {
        if (keys) await press(page, keys);
        await comeBack(page);
        for (const again of [() => {}, () => page.reload()]) {
          await again();
          assert.deepEqual(await dateShown(page), ["Today, Saturday", "July 26", "2025-07-26"]);
          assert.equal(await pieces(page), 0);
        }
      }));
  }
}

test("midnight leaves a chosen date and a game alone, and calls neither today", async () => {
  await visit(`${view()}#open=Oct+6&show=all`, async (page) => {
    await comeBackNextMorning(page);
    assert.deepEqual([await headline(page), await pieces(page)], ["October 6: 7", 8]);
  });
  await visit(view(), async (page) => {
    await page.click("#to-play");
    await inRack(page, "O").click();
    await cell(page, "9").click();
    await comeBackNextMorning(page);
    await page.reload();
    assert.deepEqual([...(await dateShown(page)), await pieces(page)], ["A Friday in 2025", "July 25", "2025-07-25", 1]);
  });
});

test("only a page that was opened without a date moves on, and it says so", async () => {
  for (const [address, day, said] of [["#open=Jul+25&year=2025", "July 25", /^1 piece revealed/], ["", "July 26", /moved on from Jul 25/]]) {
    await visit(view() + address, async (page) => {
      await press(page, "r");
      await returns["a reload"](page);
      assert.equal(await text(page, "#selection"), day);
      assert.match(await status(page), said);
    });
  }
});

test("a tap on a piece loses nothing, and Back and Forward pass through the picks", () =>
  visit(`${view()}#open=Jan+25&solution=41&show=all`, async (page) => {
    const before = await drawn(page);
    await cell(page, "10").click();
    assert.deepEqual([await drawn(page), await position(page)], [before, "41 of 216"]);
    await tile(page, "dates", "Oct 6").click();
    await cell(page, "Feb").click();
    await page.goBack();
    assert.equal(await headline(page), "October 6: 7");
    await page.goBack();
    assert.deepEqual([await drawn(page), await position(page)], [before, "41 of 216"]);
    await page.goForward();
    assert.deepEqual([await headline(page), await pieces(page)], ["October 6: 7", 0]);
  }));

test("the year is in the address, and the field and the heading agree on it", () =>
  visit(view(), async (page) => {
    const expected = ["A Wednesday in 2027", "October 6", "2027-10-06"];
    await page.focus("#date");
    await page.keyboard.type("10062027");
    assert.equal(hash(page), "#open=Oct+6&year=2027");
    await page.goto("about:blank");
    await page.goBack();
    assert.deepEqual(await dateShown(page), expected);
    await page.goBack();
    assert.deepEqual(await dateShown(page), ["Today, Friday", "July 25", "2025-07-25"], "typing a date is one step");
    await page.goForward();
    assert.deepEqual(await dateShown(page), expected);
  }));

test("each date chosen in the field is a step", () =>
  visit(view(), async (page) => {
    for (const day of ["2027-10-06", "2027-10-07"]) await page.fill("#date", day);
    await page.goBack();
    assert.deepEqual(await dateShown(page), ["A Wednesday in 2027", "October 6", "2027-10-06"]);
  }));

test("a leap day does not make the year drift", () =>
  visit(view(), async (page) => {
    await tile(page, "dates", "Feb 29").click();
    assert.deepEqual([await page.inputValue("#date"), hash(page)], ["2024-02-29", "#open=Feb+29&year=2024"]);
    await page.reload();
    await tile(page, "dates", "Jul 25").click();
    assert.deepEqual(await dateShown(page), ["Today, Friday", "July 25", "2025-07-25"]);
  }));

test("a date that does not exist gets a message, in the field and in the address", () =>
  visit(view(), async (page) => {
    await page.focus("#date");
    await page.keyboard.type("0229");
    assert.equal(await status(page), "The field holds no real date, so the board stays on Feb 2.");
    await page.keyboard.type("2028");
    assert.deepEqual(await dateShown(page), ["A Tuesday in 2028", "February 29", "2028-02-29"]);
    await page.keyboard.press("ArrowUp");
    await page.focus("#reveal");
    assert.match(await status(page), /no real date/);
    assert.equal(await page.inputValue("#date"), "2028-02-29");
    await page.goto(`${view()}#open=Feb+29&year=2025`);
    assert.match(await status(page), /“year=2025”/);
    await page.goto(`${view()}#open=Smarch+1&show=all`);
    assert.match(await status(page), /“open=Smarch 1”/);
    assert.equal(await pieces(page), 0);
  }));

test("a tour says when a day is not on it, and Back undoes a pick", () => {
  const address = view("--tour", "--from=2028-01-01", "--to=2028-01-31");
  return visit(`${address}#day=2028-01-09`, async (page) => {
    await page.fill("#date", "2028-03-01");
    assert.equal(await status(page), "The tour runs from Jan 1, 2028 to Jan 31, 2028, so the board stays on Jan 9, 2028.");
    assert.doesNotMatch(await answer(page, "#next-day"), /runs/);
    await tile(page, "dates", "Jan 20, 2028").click();
    await page.goBack();
    assert.equal(await page.inputValue("#date"), "2028-01-10");
    await page.goto(`${address}#day=2029-01-01`);
    assert.match(await status(page), /^The address names no day of this tour/);
  });
});
