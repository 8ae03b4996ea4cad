// Opens pages from file:// in Chromium, and reads them as a person would.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { installed } from "./program.js";

let browser;
before(async () => (browser = await chromium.launch({ executablePath: installed("CHROMIUM", "chromium", "chromium-browser") })));
after(() => browser?.close());

export const phone = (width, height = 700) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/** Late on Friday, July 25, where the reader is; by UTC it is already Saturday. */
const NOW = { time: new Date("2025-07-26T05:30:00Z"), timezoneId: "America/Los_Angeles" };

/** Runs `steps` on a page, and fails on any console message, error or request for anything else. */
export async function visit(address, steps, { prepare, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1360, height: 900 },
    timezoneId: NOW.timezoneId,
    reducedMotion: "reduce",
    offline: true,
    ...options,
  });
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (![address.split("#")[0], "blob:"].some((start) => request.url().startsWith(start))) faults.push(`a request for ${request.url()}`);
  });
  try {
    await page.clock.setFixedTime(NOW.time);
    await prepare?.(page);
    await page.goto(address);
    await steps(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** From here on no timer of the page fires until the test moves the clock. */
export const stopTimers = (page) => page.clock.pauseAt(NOW.time);

export const text = (page, selector) => page.locator(selector).textContent();

/** Waits until no search is running. */
export const settled = (page) => page.locator('#player:not([aria-busy="true"])').waitFor({ timeout: 120_000 });

export const status = (page) => settled(page).then(() => text(page, "#status"));

/** Presses a button, and returns what the page says to that. */
export const answer = (page, button) => page.click(button).then(() => status(page));

export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export const hash = (page) => new URL(page.url()).hash;

export const position = async (page) => `${await page.inputValue("#number")} ${await text(page, "#offer")}`;

export async function jump(page, number) {
  await page.fill("#number", `${number}`);
  await page.keyboard.press("Enter");
  await settled(page);
}

export const inRack = (page, name) => page.locator("#rack").getByRole("button", { name: `Piece ${name}`, exact: true });

export const headline = async (page) => `${await text(page, "#selection")}: ${await text(page, "#count")}`;

export const pieces = (page) => page.locator("#board .piece").count();

export const cell = (page, name) =>
  page.locator(`#board .cell[aria-label="${name}"], #board .cell[aria-label^="${name}, under"]`);

/** The labels of the cells under a piece. */
export const under = (page, name) =>
  page.$$eval(`.cell[aria-label$=", under ${name}"]`, (cells) => cells.map((cell) => cell.textContent).join(" "));

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Returns a function that starts, moves or ends touches at some points. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return (phase, ...points) => session.send("Input.dispatchTouchEvent", { type: `touch${phase}`, touchPoints: points.map((point, id) => ({ ...point, id })) });
}

export const tile = (page, map, label) => page.locator(`#${map} .tile[aria-label^="${label}:"]`).first();

export async function downloaded(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path(), "utf8");
}

/** For each cell in reading order, the piece that is drawn over its centre, with `'` if dotted. */
export const drawn = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("#board .cell")].map((cell) => {
      const centre = new DOMPoint().matrixTransform(cell.getCTM());
      const covers = (body) => body.isPointInFill(centre.matrixTransform(body.getCTM().inverse()));
      const piece = [...document.querySelectorAll("#board .piece .body")].find(covers)?.closest(".piece");
      return piece ? piece.querySelector("text").textContent + (piece.querySelector(".dots") ? "'" : "") : null;
    }),
  );

export const covered = async (page) => (await drawn(page)).filter(Boolean);
