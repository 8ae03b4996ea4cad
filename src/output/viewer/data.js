// The puzzle, its counts and its solutions, as data.rs embeds them.

import { byId } from "./dom.js";

/**
 * @typedef {[number, number]} Spot
 * @typedef {{path: string, dots: string, nameAt: Spot, corner: Spot, size: Spot}} Form
 * @typedef {{forms: Form[], placements: [form: number, cell: number][]}} PieceClass
 * @typedef {{name: string, colour: string, dots: string, class: number, flipped: boolean[]}} Piece
 * @typedef {{name: string, text: string} | null} Download
 *
 * @typedef {object} Data
 * @property {string} name
 * @property {string | null} credit
 * @property {"all" | "file" | "tour"} mode
 * @property {Spot} size
 * @property {string} frame
 * @property {string} cell
 * @property {{label: number | null, at: Spot}[]} cells
 * @property {{name: string, title: string, area: number}[]} labels
 * @property {number} openArea
 * @property {{months: number[], days: number[], weekdays: number[]} | null} calendar
 * @property {PieceClass[]} classes
 * @property {Piece[]} pieces one for each copy
 * @property {number} heatSteps
 * @property {[open: number[], count: string, faceUp: string, held: number][]} rows
 * @property {string[]} tour its days, each with one solution
 * @property {string} solutions base64: for each piece a placement of its class, in `width` bytes
 * @property {number} width
 * @property {Download} datesCsv
 * @property {Download} pairsCsv
 */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

const bytes = atob(data.solutions);

/**
 * A piece where a solution puts it. `key` is equal for interchangeable pieces on the same cells.
 * @typedef {{piece: Piece, form: Form, cell: number, flipped: boolean, key: string}} Placed
 */

/** @type {(index: number) => Placed[]} */
export const solutionAt = (index) =>
  data.pieces.map((piece, slot) => {
    const at = (index * data.pieces.length + slot) * data.width;
    const placement = bytes.charCodeAt(at) + (data.width > 1 ? bytes.charCodeAt(at + 1) << 8 : 0);
    const { forms, placements } = data.classes[piece.class];
    const [form, cell] = placements[placement];
    const key = `${piece.class}:${placement}`;
    return { piece, form: forms[form], cell, flipped: piece.flipped[form], key };
  });

/**
 * A choice of open labels. The page holds `held` of its solutions from `first`, fewest flips first.
 * @typedef {{open: number[], count: bigint, faceUp: bigint, held: number, first: number}} Row
 */

/** @type {(open: number[]) => string} */
export const keyOf = (open) => [...open].sort((a, b) => a - b).join();

let total = 0;

/** @type {Row[]} */
export const rows = data.rows.map(([open, count, faceUp, held]) => {
  total += held;
  return { open, count: BigInt(count), faceUp: BigInt(faceUp), held, first: total - held };
});

const rowsByKey = new Map(rows.map((row) => [keyOf(row.open), row]));

/** @type {(open: number[]) => Row | undefined} */
export const rowOf = (open) => rowsByKey.get(keyOf(open));

/** @type {(some: Row[]) => bigint} */
export const sumOfCounts = (some) => some.reduce((sum, row) => sum + row.count, 0n);

/** @type {(some: Row[]) => number} */
export const sumOfHeld = (some) => some.reduce((sum, row) => sum + row.held, 0);
