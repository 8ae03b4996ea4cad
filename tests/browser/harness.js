// Writes pages with the real program and opens them from file:// in the Chromium on PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = process.env.DLX_CALENDAR ?? path.join(root, "target/release/dlx-calendar");
const scratch = mkdtempSync(path.join(tmpdir(), "viewer-"));
let browser;

before(async () => {
  const folders = process.env.PATH.split(path.delimiter);
  const places = folders.flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** What the program prints. */
export const run = (...args) =>
  execFileSync(program, [...args, "--quiet"], {
    cwd: root,
    encoding: "utf8",
    env: { ...process.env, DLX_CALENDAR_PUZZLE: "" },
  });

export const reference = (name) => readFileSync(path.join(root, "tests/reference", name), "utf8");

const pages = new Map();

/** The address of the page that `view` writes with these arguments. */
export function view(...args) {
  const key = args.join(" ");
  if (!pages.has(key)) {
    pages.set(key, path.join(scratch, `${pages.size}.html`));
    run("view", ...args, "-o", pages.get(key));
  }
  return pathToFileURL(pages.get(key)).href;
}

/** Late on Friday, July 25, where the reader is; by UTC it is already Saturday. */
const NOW = { time: new Date("2025-07-26T05:30:00Z"), timezoneId: "America/Los_Angeles" };

/** Runs `steps` on a page, and fails on any console message, error or request for anything else. */
export async function visit(address, steps, options = {}) {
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
    if (!request.url().startsWith(address.split("#")[0])) faults.push(`a request for ${request.url()}`);
  });
  try {
    await page.clock.setFixedTime(NOW.time);
    await page.goto(address);
    await steps(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export const text = (page, selector) => page.locator(selector).textContent();

export const headline = async (page) => `${await text(page, "#selection")}: ${await text(page, "#count")}`;

export const pieces = (page) => page.locator("#board .piece").count();

export const cell = (page, name) => page.locator("#board").getByRole("button", { name, exact: true });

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
      const piece = [...document.querySelectorAll("#board .body")].find(covers)?.closest(".piece");
      return piece ? piece.textContent + (piece.querySelector(".dots") ? "'" : "") : null;
    }),
  );

/** The same for each solution that `solve` gives, without the cells that are left uncovered. */
export const solved = (...args) =>
  JSON.parse(run("solve", "--format=json", ...args)).map((solution) =>
    solution.pieces
      .flatMap(({ name, flipped, cells }) => cells.map(([row, column]) => [row, column, name + (flipped ? "'" : "")]))
      .sort((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([, , name]) => name),
  );

export const covered = async (page) => (await drawn(page)).filter(Boolean);
