// The one state of a page of solutions. The address, the fields and the board all follow from it.

import { dayShown, isDay, labelsOn, today, yearOf } from "./calendar.js";
import { areaOf, data, fromFile, keyOf, rowOf } from "./data.js";
import { cellsOf, takenCells } from "./rules.js";

/** @import { Put, Spot } from "./rules.js" */

/**
 * @typedef {object} State
 *
 * In the address:
 * @property {number[]} open the open labels, oldest first
 * @property {string} day the day that they show, or ""
 * @property {bigint} index which of the solutions on offer
 * @property {number[] | "all"} shown which of its pieces are revealed
 * @property {boolean} faceUp
 * @property {boolean} playing
 * @property {Put[]} put the player's pieces, oldest first
 *
 * Beside it in the history, so that a reload keeps them and a shared address does not:
 * @property {string} today
 * @property {number} year the year last chosen, near which picked cells find their day
 * @property {{open: number[], day: string, put: Put[]}[]} undo
 *
 * Only for now:
 * @property {number | null} hand the piece that the player holds
 * @property {number[]} facing for each piece, the form in which it waits
 * @property {Spot | null} aim where the held piece is over the board
 * @property {{from: Put | null} | null} drag
 * @property {"ways" | "blame" | "hint" | null} asked
 * @property {string} message what the last action had to say
 * @property {string} copy text that the browser would not copy
 * @property {string} typing the field whose text is unfinished, or ""
 */

/** @type {() => State} */
export const blankState = () => ({
  ...{ open: [], day: "", index: 0n, shown: [], faceUp: false, playing: false, put: [] },
  ...{ today: today(), year: yearOf(today()), undo: [] },
  ...{ hand: null, facing: data.pieces.map((piece) => piece.flipped.indexOf(false)), aim: null, drag: null },
  ...{ asked: null, message: "", copy: "", typing: "" },
});

export const state = blankState();

const MOST_UNDONE = 200;

/** Whether as many cells are open as the pieces leave. */
export const isChosen = () => areaOf(state.open) === data.openArea;

/**
 * Changes the player's pieces. What was asked about the old position is not told of the new.
 * @type {(put: Put[]) => void}
 */
export const setPut = (put) => {
  const undo = [...state.undo, { open: state.open, day: state.day, put: state.put }].slice(-MOST_UNDONE);
  Object.assign(state, { put, undo, asked: null });
};

/**
 * Starts on other cells, with nothing given away unless the page is there to show a file. The
 * player's pieces stay, as on a table, unless they cover those cells.
 * @type {(open: number[], day?: string) => void}
 */
export const select = (open, day = dayShown(open, state.year)) => {
  if (keyOf(open) !== keyOf(state.open)) {
    const opened = takenCells(data, open, []);
    const staying = state.put.filter((one) => !cellsOf(data, one).some((cell) => opened.has(cell)));
    if (staying.length < state.put.length) setPut(staying);
    Object.assign(state, { index: 0n, shown: fromFile ? "all" : [], asked: null });
  }
  Object.assign(state, { open, day });
};

/** @type {(day: string) => void} */
export const selectDay = (day) => {
  if (!data.calendar || !isDay(day)) return;
  state.year = yearOf(day);
  select(labelsOn(day), day);
};

/**
 * Picking an open cell closes it. Another adds to the selection, or starts a new one.
 * @type {(label: number) => void}
 */
export const pickLabel = (label) => {
  if (state.open.includes(label)) return select(state.open.filter((other) => other !== label));
  const open = rowOf(state.open) || isChosen() ? [label] : [...state.open, label];
  while (open.length > 1 && areaOf(open) > data.openArea) open.shift();
  select(open);
};

/**
 * A page that was on today moves on with the clock, unless that would disturb the player's pieces.
 * @type {(day: string) => void}
 */
export const dawn = (day) => {
  if (state.day === state.today && !state.put.length && !fromFile) selectDay(day);
  state.today = day;
};
