// Nothing changes unasked: each action is one step of Undo, and whatever it removes is named.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { eventually } from "./drivers.js";
import { answer, cell, centre, covered, fingers, hash, inRack, phone, pieces, press, status, stopTimers, text, under, visit } from "./harness.js";
import { count, solved, view } from "./program.js";

/** U lies on the days 1, 3, 8, 9 and 10. */
const JAN_2 = "#open=Jan+2&year=2027&play&put=O:26,27,33,34,40,41+N:1,2,3,6,7+U:12,14,19,20,21";

const table = async (page) => [await text(page, "#selection"), await pieces(page)];

const cannotUndo = async (page) => assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");

test("a move, a change of date and clearing are one step each, and say what they remove", () =>
  visit(view() + JAN_2, async (page) => {
    const steps = [
      ["#previous-day", "Took back U to leave Jan 1 open. Undo brings it back.", "January 1", 2],
      ["#next-day", "2 pieces down.", "January 2", 2],
      ["#clear", "Took back O and N. Undo brings them back.", "January 2", 0],
      ["#undo", "Restored O and N.", "January 2", 2],
      ["#undo", "Back on Jan 1.", "January 1", 2],
      ["#undo", "Back on Jan 2. Restored U.", "January 2", 3],
    ];
    for (const [button, ...expected] of steps) assert.deepEqual([await answer(page, button), ...(await table(page))], expected);
    await cannotUndo(page);

    await inRack(page, "L").click();
    await cell(page, "12").click();
    await press(page, "s");
    assert.equal(await answer(page, "#next-day"), "Took back U to leave Jan 3 open. Undo in Play brings it back.");
    await press(page, "p u u");
    assert.deepEqual([await status(page), hash(page)], ["Took back L.", JAN_2]);
    await press(page, "Shift+ArrowRight u");
    await page.goBack();
    assert.equal(await status(page), "Took back U.");
  }));

test("pieces stay while a date is typed, and all its digits are one step", () =>
  visit(view() + JAN_2, async (page) => {
    const type = async (digits) => {
      await page.focus("#today");
      await page.focus("#date");
      await page.keyboard.type(digits);
    };
    await type("011");
    assert.deepEqual([await status(page), await pieces(page)], ["Enter, or leaving the field, takes back U to leave Jan 1 open.", 3]);
    await page.keyboard.type("32028");
    assert.deepEqual(await table(page), ["January 13", 3]);
    await page.click("#undo");
    assert.equal(hash(page), JAN_2);
    await type("01022027");
    await cannotUndo(page);

    for (const finish of [() => press(page, "Enter"), () => page.focus("#hint")]) {
      await type("0103");
      await finish();
      assert.deepEqual([await status(page), ...(await table(page))], ["Took back U to leave Jan 3 open. Undo brings it back.", "January 3", 2]);
      await page.click("#undo");
      assert.equal(hash(page), JAN_2);
      await cannotUndo(page);
    }
  }));

test("in play a tap picks open cells only while some are missing", () =>
  visit(`${view()}#open=Jan&play`, async (page) => {
    for (const name of ["2", "2", "20", "Jan", "May"]) await cell(page, name).click();
    assert.equal(await text(page, "#selection"), "January 2");
  }));

test("the hinted piece lands on the hint from each cell of the outline", () =>
  visit(`${view()}#open=Nov+5&play`, async (page) => {
    for (let date = 0; date < 3; date++) {
      const [name] = await answer(page, "#hint");
      await page.click("#hint");
      const hinted = await under(page, name);
      for (const label of hinted.split(" ")) {
        await press(page, "u h");
        await status(page);
        await inRack(page, name).click();
        await cell(page, label).click();
        assert.equal(await under(page, name), hinted, `from ${label}`);
      }
      await press(page, "u Shift+ArrowRight");
    }
  }));

test("when one of several pieces is taken back, the rest stay marked", () =>
  visit(`${view()}#open=Oct+6&play&put=O:27,28,34,35,41,42+L:22,23,24,25,29`, async (page) => {
    assert.equal(await answer(page, "#blame"), "Take back O and L.");
    const atOnce = await inRack(page, "O").evaluate((button) => button.click() ?? document.querySelector(".blamed")?.textContent);
    assert.deepEqual([atOnce, await status(page), await page.locator(".blamed").allTextContents()], ["L", "Take back L.", ["L"]]);
    await inRack(page, "L").click();
    assert.equal(await status(page), "Put L on the board, or turn it first.");
  }));

test("“Face up only” holds in play, for flips, counts, hints and pieces that are down", () =>
  visit(`${view()}#open=Jan+25&face-up`, async (page) => {
    await press(page, "p");
    await page.reload();
    await press(page, "n f");
    assert.equal(await status(page), "“Face up only” is on, so L stays face up.");
    assert.equal(await answer(page, "#ways"), `There are ${count("Jan 25", "--no-flip")} ways to finish.`);
    for (let presses = 0; presses < 16; presses++) await answer(page, "#hint");
    assert.ok(solved("Jan 25", "--all", "--no-flip").map(String).includes(String(await covered(page))));

    await page.click("#clear");
    await page.uncheck("#face-up");
    await press(page, "n f");
    await cell(page, "4").click();
    await page.check("#face-up");
    assert.equal(await status(page), "“Face up only” is on, but you have turned over L.");
    assert.equal(await answer(page, "#blame"), "Take back L.");
  }));

test("a link is the position even while the browser refuses addresses, with no solution and no path", async () => {
  const copiedLink = async (page) => {
    await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: { writeText: async (text) => (window.copied = text) } }));
    await page.click("#copy-link");
    return page.evaluate(() => window.copied);
  };
  await visit(`${view()}#open=Oct+6&solution=2&show=all&play`, async (page) => {
    assert.equal(await copiedLink(page), "#open=Oct+6&year=2025&play");
  });
  await visit(`${view()}#open=Oct+6&play`, async (page) => {
    await page.evaluate(() => (history.pushState = history.replaceState = () => {}));
    await page.click("#next-day");
    assert.deepEqual([await copiedLink(page), hash(page)], ["#open=Oct+7&year=2025&play", "#open=Oct+6&play"]);
    await page.evaluate(() => delete history.pushState && delete history.replaceState);
    await page.clock.runFor(1000);
    await page.waitForURL(/#open=Oct\+7&year=2025&play$/);
  });
  // The test answers this request itself, so no server is asked.
  const served = "http://localhost/puzzle.html";
  const serve = (page) => page.route(served, (route) => route.fulfill({ contentType: "text/html", body: readFileSync(new URL(view())) }));
  await visit(`${served + JAN_2}&show=all`, async (page) => assert.equal(await copiedLink(page), served + JAN_2), { prepare: serve });
});

test("Esc cancels a drag for good, and no other key moves the board under it", () =>
  visit(view() + JAN_2, async (page) => {
    const [from, to] = [await centre(cell(page, "9")), await centre(cell(page, "13"))];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x - 20, to.y);
    assert.equal(await page.locator(".dragged").count(), 1);
    await press(page, "Shift+ArrowRight n Escape");
    await page.mouse.move(to.x, to.y);
    await page.mouse.up();
    assert.deepEqual([hash(page), await status(page)], [JAN_2, "3 pieces down."]);
  }));

test("a swipe or a pinch that starts on a piece moves the page, and a slow tap is a tap", () =>
  visit(
    view() + JAN_2,
    async (page) => {
      await stopTimers(page);
      const touch = await fingers(page);
      const rest = async (locator) => {
        await touch("Start", await centre(locator));
        await page.clock.runFor(300);
        await page.locator(".dragged").waitFor();
      };
      await rest(cell(page, "9"));
      await touch("End");
      await page.getByText("Put U on the board").waitFor();
      await press(page, "u");

      await rest(cell(page, "9"));
      const [first, second] = [await centre(cell(page, "9")), await centre(cell(page, "13"))];
      await touch("Start", first, second);
      await page.locator(".dragged").waitFor({ state: "detached" });
      await touch("End");

      await touch("Start", first);
      for (const up of [30, 60, 90]) await touch("Move", { x: first.x, y: first.y - up });
      await touch("End");
      await eventually(() => page.evaluate(() => scrollY > 0));
      assert.deepEqual([hash(page), await pieces(page)], [JAN_2, 3]);
      await cannotUndo(page);
    },
    phone(390),
  ));
