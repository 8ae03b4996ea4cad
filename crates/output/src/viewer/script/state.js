// The one state of a page of solutions. The address, the fields and the board all follow from it.

import { dayShown, isDay, labelsOn, today, yearOf } from "./calendar.js";
import { areaOf, data, faceUpForm, fromFile, keyOf, rowOf } from "./data.js";
import { cellsOf, takenCells } from "./rules.js";

/** @import { Put, Spot } from "./rules.js" */

/** @typedef {{open: number[], day: string, year: number, put: Put[]}} Step a position that Undo can return to */

/**
 * An action replaces `open`, `put` and `undo` whole, so a shallow copy tells what it has changed.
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
 * @property {boolean} isUndated whether the page was opened without a date
 * @property {number} year the year last chosen, near which picked cells find their day
 * @property {Step[]} undo
 *
 * Only for now:
 * @property {number | null} hand the piece that the player holds
 * @property {number[]} facing for each piece, the form in which it waits
 * @property {Spot | null} aim where the held piece is over the board
 * @property {{from: Put | null} | null} drag
 * @property {"ways" | "blame" | "hint" | null} asked
 * @property {Put | null} hint the placement that the answer outlines
 * @property {Put[]} blamed the pieces that it marks to take back
 * @property {string} message what the last action had to say
 * @property {string} copy text that the browser would not copy
 * @property {string} typing the field whose text is unfinished, or ""
 * @property {boolean} isMidStep whether the date that is being typed has made its step already
 */

/** @type {() => State} */
export const blankState = () => ({
  ...{ open: [], day: "", index: 0n, shown: [], faceUp: false, playing: false, put: [] },
  ...{ today: today(), isUndated: false, year: yearOf(today()), undo: [] },
  ...{ hand: null, facing: [...data.pieces.keys()].map(faceUpForm), aim: null, drag: null },
  ...{ asked: null, hint: null, blamed: [], message: "", copy: "", typing: "", isMidStep: false },
});

export const state = blankState();

/** Whether as many cells are open as the pieces leave. */
export const isChosen = () => areaOf(state.open) === data.openArea;

/**
 * The player's pieces that cover any of these labels.
 * @type {(open: number[]) => Put[]}
 */
export const lyingOn = (open) => {
  const opened = takenCells(data, open, []);
  return state.put.filter((one) => cellsOf(data, one).some((cell) => opened.has(cell)));
};

/**
 * Selects other open cells, and hides the solution unless the page shows those of a file. The
 * player's pieces stay, unless they cover those cells.
 * @type {(open: number[], day?: string) => void}
 */
export const select = (open, day = dayShown(open, state.year)) => {
  const inTheWay = lyingOn(open);
  if (inTheWay.length) state.put = state.put.filter((one) => !inTheWay.includes(one));
  if (keyOf(open) !== keyOf(state.open)) Object.assign(state, { index: 0n, shown: fromFile ? "all" : [] });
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
 * A page that was opened without a date and is on today moves on with the clock, unless that
 * would disturb the player's pieces.
 * @type {(day: string) => void}
 */
export const dawn = (day) => {
  if (state.isUndated && state.day === state.today && !state.put.length && !fromFile) selectDay(day);
  state.today = day;
};
