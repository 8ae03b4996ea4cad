// The puzzle, its counts and its solutions, as data.rs embeds them.

import { byId } from "./dom.js";
import { shelfReader } from "./rules.js";

/** @import { Put, Rules, Spot } from "./rules.js" */

/**
 * @typedef {{name: string, text: string} | null} Download
 *
 * @typedef {object} Contents
 * @property {string} name
 * @property {string | null} credit
 * @property {"all" | "file" | "tour"} mode
 * @property {Spot} size
 * @property {string} frame
 * @property {string[]} outlines of cells, around their centres
 * @property {[text: string, at: Spot][]} captions of a solid's layers
 * @property {[fill: string, dots: string][]} colours
 * @property {boolean} flat
 * @property {boolean} slanted whether each row of a board's text starts left of the one above
 * @property {{name: string, title: string, field: string, area: number}[]} labels
 * @property {number} openArea
 * @property {{months: number[], days: number[], weekdays: number[]} | null} calendar
 * @property {number} heatSteps
 * @property {[open: number[], count: string, faceUp: string, kind: number][]} rows
 * @property {string[]} kinds
 * @property {[row: number, held: number, faceUp: number, base64: string][]} shelves
 * @property {string[]} tour its days, each with one solution of the only shelf
 * @property {Download} datesCsv a tour's table, or else only the first line
 * @property {Download} pairsCsv only the first line
 * @property {{puzzle: string[], flips: string[], isFile: boolean} | null} options what names this puzzle in a command
 */

/** @type {Contents & Rules} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** The distance between two rows of cells, roughly. */
export const PITCH = 48;

export const fromFile = data.mode === "file";

/** Whether any piece can show its back. */
export const hasFlips = data.pieces.some((piece) => piece.flipped.includes(true));

/** @type {(piece: number) => number} */
export const faceUpForm = (piece) => data.pieces[piece].flipped.indexOf(false);

/** What a piece is called that shows its back. */
export const FLIPPED = data.flat ? "turned over" : "mirrored";

/**
 * A choice of open labels. The page holds `held` of its solutions, the face-up ones first.
 * @typedef {object} Row
 * @property {number[]} open
 * @property {string} kind
 * @property {bigint} count
 * @property {bigint} faceUp
 * @property {number} held
 * @property {number} heldFaceUp
 * @property {string} shelf
 * @property {(index: number) => Put[]} [read] once the shelf has been needed
 */

/** @type {Row[]} */
export const rows = data.rows.map(([open, count, faceUp, kind]) => {
  return { open, kind: data.kinds[kind], count: BigInt(count), faceUp: BigInt(faceUp), held: 0, heldFaceUp: 0, shelf: "" };
});
if (rows.length) for (const [row, held, heldFaceUp, shelf] of data.shelves) Object.assign(rows[row], { held, heldFaceUp, shelf });

/** @type {(open: number[]) => string} */
export const keyOf = (open) => [...open].sort((a, b) => a - b).join();

const rowsByKey = new Map(rows.map((row) => [keyOf(row.open), row]));

/** @type {(open: number[]) => Row | undefined} */
export const rowOf = (open) => rowsByKey.get(keyOf(open));

/** @type {(open: number[]) => number} */
export const areaOf = (open) => open.reduce((area, label) => area + data.labels[label].area, 0);

/** @type {(row: Row, faceUp: boolean) => number} */
export const heldOf = (row, faceUp) => (faceUp ? row.heldFaceUp : row.held);

/** @type {(row: Row, index: number) => Put[]} */
export const heldSolution = (row, index) => (row.read ??= shelfReader(data, row.shelf))(index);

/** @type {(row: Row, faceUp: boolean) => bigint} */
export const countOf = (row, faceUp) => (faceUp ? row.faceUp : row.count);

/**
 * How many solutions the page can show of a row, which is what its maps count.
 * @type {(row: Row, faceUp: boolean) => bigint}
 */
export const offerOf = (row, faceUp) => (fromFile ? BigInt(heldOf(row, faceUp)) : countOf(row, faceUp));

/** @type {(some: Row[], measure: (row: Row) => bigint) => bigint} */
export const sumOver = (some, measure) => some.reduce((sum, row) => sum + measure(row), 0n);
