// Between the state and the address, such as `#open=Oct+6&year=2026&solution=3&show=all`.

import { dayShown, nameOf, yearOf } from "./calendar.js";
import { areaOf, data, fromFile, hasFlips, offerOf, rowOf, rows } from "./data.js";
import { listed } from "./dom.js";
import { cellsOf, classOf, copiesIn, takenCells } from "./rules.js";
import { blankState, select, selectDay, state } from "./state.js";

/** @import { Put } from "./rules.js" */

/** @type {(put: Put) => string} */
const putWord = (put) => `${encodeURIComponent(data.pieces[put.piece].name)}:${cellsOf(data, put).join()}`;

/** The part of the address in which any change makes a new entry in the history. */
export const stepFragment = () =>
  [
    `open=${state.open.map((label) => encodeURIComponent(nameOf(label))).join("+")}`,
    ...(state.day ? [`year=${yearOf(state.day)}`] : []),
    ...(state.playing ? ["play"] : []),
    ...(state.put.length ? [`put=${state.put.map(putWord).join("+")}`] : []),
  ].join("&");

const faceUpPart = () => (state.faceUp ? ["face-up"] : []);

/**
 * The position for someone else, with no solution in it. A file's path is private and of no use to
 * them, so there the link is only the part from `#`.
 */
export const link = () => {
  const page = location.protocol.startsWith("http") ? location.origin + location.pathname + location.search : "";
  return `${page}#${[stepFragment(), ...faceUpPart()].join("&")}`;
};

export const fragment = () => {
  const show = state.shown === "all" ? "all" : state.shown.map((slot) => slot + 1).join();
  return [
    stepFragment(),
    ...(state.index ? [`solution=${state.index + 1n}`] : []),
    ...(show || fromFile ? [`show=${show}`] : []),
    ...faceUpPart(),
  ].join("&");
};

/** Identifies the puzzle in the history, which survives when the file is replaced by another puzzle's page. */
const PUZZLE = JSON.stringify([data.name, data.labels.length, data.pieces.map((piece) => data.classes[piece.class].placements.length)]);

/** What the history keeps beside the address. */
export const memory = () => ({ puzzle: PUZZLE, today: state.today, isUndated: state.isUndated, year: state.year, undo: state.undo });

/**
 * Splits a list. A `+` in the address is decoded as a space, and no name contains one.
 * @type {(text: string) => string[]}
 */
const wordsOf = (text) => text.split(" ").filter(Boolean);

/** @type {(word: string) => boolean} */
const readPut = (word) => {
  const colon = word.lastIndexOf(":");
  const piece = data.pieces.findIndex(({ name }) => name === word.slice(0, colon));
  if (piece < 0 || copiesIn(state.put, piece) >= data.pieces[piece].most) return false;
  const placement = classOf(data, piece).placements.findIndex(([, cells]) => cells.join() === word.slice(colon + 1));
  const taken = takenCells(data, state.open, state.put);
  if (placement < 0 || cellsOf(data, { piece, placement }).some((cell) => taken.has(cell))) return false;
  state.put.push({ piece, placement });
  return true;
};

/**
 * For each part of an address, in the order of reading: sets the state, and tells whether it fits.
 * @type {Record<string, (text: string) => boolean>}
 */
const READERS = {
  "open": (text) => {
    const open = [...new Set(wordsOf(text))].map((name) => data.labels.findIndex((label) => label.name === name));
    const fits = !open.includes(-1) && (areaOf(open) <= data.openArea || rowOf(open) !== undefined || dayShown(open, state.year) !== "");
    if (fits) select(open);
    return fits;
  },
  "year": (text) => {
    const day = /^\d{1,4}$/.test(text) ? dayShown(state.open, Number(text)) : "";
    if (day) selectDay(day);
    return day !== "" && yearOf(day) === Number(text);
  },
  "face-up": () => {
    state.faceUp = hasFlips;
    return true;
  },
  "solution": (text) => {
    const [row, number] = [rowOf(state.open), /^\d+$/.test(text) ? BigInt(text) : 0n];
    const fits = number > 0 && (!row || number <= offerOf(row, state.faceUp));
    if (fits) state.index = number - 1n;
    return fits;
  },
  "show": (text) => {
    const slots = [...new Set(text.split(",").filter(Boolean).map((number) => Number(number) - 1))];
    const most = data.pieces.reduce((sum, piece) => sum + piece.most, 0);
    const fitting = slots.filter((slot) => Number.isInteger(slot) && slot >= 0 && slot < most);
    state.shown = text === "all" ? "all" : fitting;
    return text === "all" || fitting.length === slots.length;
  },
  "play": () => {
    state.playing = data.flat;
    return data.flat;
  },
  "put": (text) => data.flat && !wordsOf(text).map(readPut).includes(false),
};

const start = () => {
  state.isUndated = true;
  selectDay(state.today);
  const row = rowOf(state.open);
  if (!row || (fromFile && !row.held)) select(rows.find((row) => offerOf(row, false))?.open ?? []);
  if (fromFile) state.shown = "all";
};

/** Sets the state from the address, and says what in it does not fit. */
export const readAddress = () => {
  const given = new URLSearchParams(location.hash.slice(1));
  Object.assign(state, blankState(), { shown: fromFile ? "all" : [] });
  if (!given.has("open")) start();
  const misfits = [...new Set(given.keys())].filter((key) => !Object.hasOwn(READERS, key));
  for (const [key, read] of Object.entries(READERS)) {
    const text = given.get(key);
    if (text === null || read(text)) continue;
    misfits.push(text ? `${key}=${text}` : key);
    // Without that solution, `show` would reveal pieces of another one.
    if (key === "solution") given.delete("show");
    if (key !== "open") continue;
    // The rest of the address was for those open cells, and could reveal a solution for other ones.
    start();
    break;
  }
  const quoted = misfits.slice(0, 3).map((part) => `“${part.length > 40 ? `${part.slice(0, 40)}…` : part}”`);
  if (quoted.length) state.message = `The address has ${listed(quoted)}, which this page cannot show.`;

  const kept = history.state;
  if (kept?.puzzle === PUZZLE) Object.assign(state, { isUndated: kept.isUndated, year: kept.year, undo: kept.undo });
};
