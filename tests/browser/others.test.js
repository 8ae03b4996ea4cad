// The main paths in Firefox and WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, firefox, webkit } from "./drivers.js";
import { count, solved, view } from "./program.js";

const ENTER = "\ue007";
const RIGHT = "\ue014";

function personAt({ send }) {
  const evaluate = (code, ...args) => send("ExecuteScript", { script: `return (${code})(...arguments)`, args });
  const towards = async (selector) => {
    const centre = (selector) => {
      const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    };
    return { type: "pointerMove", duration: 0, ...(await evaluate(centre, selector)) };
  };
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  const point = (...actions) => send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  const texts = (selector) => evaluate((selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent).join(" "), selector);
  return {
    click: async (selector) => point(await towards(selector), down, up),
    drag: async (from, to) => point(await towards(from), down, await towards("#status"), await towards(to), up),
    type: (keys) => {
      const actions = [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return send("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
    },
    sees: (selector, expected) => eventually(async () => assert.equal(await texts(selector), expected) ?? true),
    seesSolution: (names) => {
      const covers = () => [...document.querySelectorAll(".cell")].flatMap((cell) => cell.getAttribute("aria-label").split(", under ").slice(1));
      return eventually(async () => assert.deepEqual(await evaluate(covers), names.map((name) => name[0])) ?? true);
    },
  };
}

const cell = (name) => `.cell[aria-label="${name}"]`;
const UNDER_L = '.cell[aria-label$="under L"]';

for (const launch of [firefox, webkit]) {
  test(`in ${launch.name} one can reveal, step, play, ask, go back and reload`, async (context) => {
    const browser = await launch();
    context.after(browser.close);
    const { click, drag, type, sees, seesSolution } = personAt(browser);

    await browser.send("Navigate", { url: `${view()}#open=Oct+6` });
    await sees("#selection, #count, .piece", "October 6 7");
    await click("#show-all");
    await type(RIGHT);
    await seesSolution(solved("Oct 6", "--all")[1]);
    await click("#next-day");
    await sees("#selection, #count, .piece", "October 7 92");

    await click("#to-play");
    await drag('[data-piece="0"]', cell("16"));
    await sees(UNDER_L, "15 16 17 18 22");
    await click("#undo");
    await click('[data-piece="0"]');
    await click(cell("Feb"));
    await sees(UNDER_L, "Jan Feb Mar Apr Jul");
    await click("#ways");
    await sees("#status", `There are ${count("Oct 7", "--with=L=Jan,Feb,Mar,Apr,Jul")} ways to finish.`);
    await browser.send("Refresh");
    await sees(UNDER_L, "Jan Feb Mar Apr Jul");
    await browser.send("Back");
    await sees(".piece", "");
    await browser.send("Forward");
    await sees(UNDER_L, "Jan Feb Mar Apr Jul");
    await type(`unr${RIGHT}${ENTER}`);
    await sees(UNDER_L, "Jan Feb Aug 2 9");
    await click("#clear");
    await sees("#status", "Took back L. Undo brings it back.");
    await click("#next-day");
    await type("u");
    await sees("#status, .piece", "Back on Oct 7.");
    await type("u");
    await sees(UNDER_L, "Jan Feb Aug 2 9");

    await browser.send("Navigate", { url: `${view("--puzzle=therammer")}#open=Jan+29&solution=1000&show=all` });
    await seesSolution(solved("Jan 29", "--all", "--puzzle=therammer")[999]);
    await browser.send("Navigate", { url: `${view("--tour", "--from=2028-01-01", "--to=2028-01-09")}#day=2028-01-05` });
    await click("#next-day");
    await sees("#selection", "January 6");
  });
}
