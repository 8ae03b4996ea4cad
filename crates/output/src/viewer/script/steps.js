// Steps of Undo. Actions only change the position; here each becomes one step, and is put in words.

import { described } from "./calendar.js";
import { data, keyOf } from "./data.js";
import { listed } from "./dom.js";
import { copiesIn } from "./rules.js";
import { select, state } from "./state.js";

/** @import { Put } from "./rules.js" */
/** @import { State, Step } from "./state.js" */

const MOST_UNDONE = 200;

/**
 * The names of some pieces: `O, N and D ×3`.
 * @type {(put: Put[]) => string}
 */
export const namesOf = (put) =>
  listed([...new Set(put.map((one) => one.piece))].map((piece) => data.pieces[piece].name + (copiesIn(put, piece) > 1 ? ` ×${copiesIn(put, piece)}` : "")));

/** @type {(put: Put[], others: Put[]) => Put[]} */
const without = (put, others) => put.filter((one) => !others.some(({ piece, placement }) => piece === one.piece && placement === one.placement));

/**
 * Those of these pieces that have left the board, and not just moved on it.
 * @type {(put: Put[]) => Put[]}
 */
const goneOf = (put) => without(put, state.put).filter(({ piece }) => copiesIn(put, piece) > copiesIn(state.put, piece));

/** @type {(verb: string, put: Put[]) => string} */
const sentence = (verb, put) => (put.length ? `${verb} ${namesOf(put)}.` : "");

/** @type {(step: Step) => boolean} */
const isElsewhere = ({ open, day }) => keyOf(open) !== keyOf(state.open) || day !== state.day;

/** @type {(step: Step) => boolean} */
const differs = (step) => isElsewhere(step) || step.put !== state.put;

/**
 * A sentence that names the pieces that Undo or Back has taken off the board.
 * @type {(before: Step) => string}
 */
export const lossSince = ({ put }) => sentence("Took back", goneOf(put));

export const undoStep = () => {
  const [before, step] = [{ ...state }, state.undo.at(-1)];
  if (!step) return;
  select(step.open);
  Object.assign(state, step, { undo: state.undo.slice(0, -1), hand: null });
  const date = isElsewhere(before) ? `Back on ${described(state.open) || "no open cells"}.` : "";
  state.message = [date, lossSince(before), sentence("Restored", without(state.put, before.put))].filter(Boolean).join(" ");
};

/** @type {(before: Step) => void} */
const nameTheLoss = (before) => {
  const gone = goneOf(before.put);
  const isInHand = !isElsewhere(before) && state.hand !== null;
  if (!gone.length || isInHand) return;
  const why = isElsewhere(before) ? ` to leave ${described(state.open)} open` : "";
  state.message = `Took back ${namesOf(gone)}${why}. Undo${state.playing ? "" : " in Play"} brings ${gone.length > 1 ? "them" : "it"} back.`;
};

/**
 * Ends an action. If it has changed the position, that is one step, and what was asked about the
 * old position is dropped, except for pieces that are still to be taken back.
 * @param {State} before
 * @param {boolean} amends whether the action goes on with the last step
 */
export function endStep(before, amends) {
  if (!differs(before)) return;
  state.blamed = state.asked === "blame" && !isElsewhere(before) ? state.blamed.filter((one) => state.put.includes(one)) : [];
  if (!state.blamed.length) state.asked = null;
  // Undo is no step itself, and neither is looking through dates before any play.
  if (state.undo !== before.undo || !(state.playing || before.put.length || state.undo.length)) return;
  nameTheLoss(before);
  const { open, day, year, put } = before;
  const last = amends && state.undo.at(-1);
  if (!amends) state.undo = [...state.undo, { open, day, year, put }].slice(-MOST_UNDONE);
  // Typing that has come back to the date it began on leaves nothing to undo.
  else if (last && !differs(last)) Object.assign(state, { undo: state.undo.slice(0, -1), isMidStep: false });
}
