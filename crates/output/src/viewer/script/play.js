// Play: the player's own position, and what the page says of it when asked.

import { cellAt, drawnAs, focusBoard } from "./board.js";
import { data } from "./data.js";
import { byId, counted, listed, setEnabled, setText } from "./dom.js";
import { copiesLeft, coverOf, ghosts, lying, putDown, putDownAt, reorient, take, takeBack, takeNext } from "./hand.js";
import { cellsOf, copiesIn, takenCells } from "./rules.js";
import { isChosen, pickLabel, setPut, state } from "./state.js";

/** @import { Mode } from "./explore.js" */
/** @import { Finding } from "./finder.js" */
/** @import { Answer } from "../worker/answers.js" */

const isSolved = () => {
  const taken = takenCells(data, state.open, state.put);
  const hasEnough = data.pieces.every(({ least }, piece) => copiesIn(state.put, piece) >= least);
  return isChosen() && hasEnough && data.cells.every(({ optional }, cell) => optional || taken.has(cell));
};

/** @type {(cell: number, finding: Finding) => void} */
const playOn = (cell, { answer }) => {
  const [{ label, at }, cover, hint] = [data.cells[cell], coverOf(cell), answer?.hint];
  if (cover) takeBack(cover);
  else if (state.hand !== null) putDownAt(state.aim && cellAt(state.aim) === cell ? state.aim : at);
  else if (hint && cellsOf(data, hint).includes(cell)) putDown(hint);
  else if (label !== null && data.openArea && (!isChosen() || state.open.includes(label))) pickLabel(label);
  else state.message = "Take a piece first.";
};

const takeNextByKey = () => {
  takeNext();
  focusBoard();
};

const undo = () => {
  if (state.undo.length) Object.assign(state, state.undo.pop(), { index: 0n, shown: [], hand: null, asked: null });
};

/**
 * Asking the same again ends the search, or hides the answer.
 * @type {(question: "ways" | "blame" | "hint") => void}
 */
const ask = (question) => {
  if (isChosen()) Object.assign(state, { asked: state.asked === question ? null : question, hand: null });
};

/** @type {(indices: number[]) => string[]} */
const namesAt = (indices) => indices.map((at) => data.pieces[state.put[at].piece].name);

/** @type {(answer: Answer) => string} */
const advice = ({ count, hint, blame }) => {
  const hopeless = "These cells have no solution, wherever the pieces go.";
  if (hint) return `${data.pieces[hint.piece].name} can go here.`;
  if (count) return `${count === 1n ? "There is" : "There are"} ${counted(count, "way")} to finish.`;
  if (!blame) return state.put.length ? "There is no way to finish from here." : hopeless;
  if (!blame.length) return hopeless;
  if (!blame[0].length) return state.put.length ? "Your pieces can all stay." : "There is no piece to take back.";
  if (blame.length > 1) return `Take back just one marked piece: ${listed([...new Set(namesAt(blame.flat()))], "disjunction")}.`;
  const names = namesAt(blame[0]);
  const which = new Set(names).size < names.length ? `the ${names.length} marked pieces` : listed(names);
  return `Take back ${which}.${names.length < state.put.length ? " The rest can stay." : ""}`;
};

/** @type {(answer: Answer | null) => string} */
const remark = (answer) => {
  if (answer && !(state.asked === "hint" && isSolved())) return advice(answer);
  if (state.hand !== null) return `Put ${data.pieces[state.hand].name} on the board, or turn it first.`;
  if (isSolved()) return "Solved!";
  return state.put.length ? `${counted(state.put.length, "piece")} down.` : "Drag a piece to the board, or pick it and then a cell.";
};

/** @type {Mode["show"]} */
const showPlay = ({ answer }) => {
  const [blamed, hint] = [(answer?.blame ?? []).flat().map((at) => state.put[at]), answer?.hint];
  const drawn = lying().map((one) => drawnAs(one, blamed.includes(one) ? "blamed" : ""));
  if (hint) drawn.push({ ...drawnAs(hint, "hinted"), cells: [] });
  setEnabled(byId("turn"), state.hand !== null);
  setEnabled(byId("flip"), state.hand !== null && data.pieces[state.hand].mayFlip);
  setEnabled(byId("undo"), state.undo.length > 0);
  setEnabled(byId("clear"), state.put.length > 0);
  for (const id of ["ways", "blame", "hint"]) {
    setEnabled(byId(id), isChosen());
    byId(id).setAttribute("aria-pressed", `${state.asked === id}`);
  }
  setText("hint", hint ? "Place it" : "Hint");
  const slots = state.facing.map((form, piece) => ({ form, left: copiesLeft(piece), pressed: state.hand === piece, enabled: true }));
  return { drawn: [...drawn, ...ghosts()], slots, status: remark(answer), isSolved: isSolved() };
};

/** @type {Mode} */
export const playMode = {
  rackLabel: "Take a piece",
  searching: "Searching",
  need: () => {
    const position = { open: state.open, put: state.put, faceUp: false };
    return state.asked && { position, held: { shelf: "", count: 0 }, question: { ask: state.asked, index: 0n } };
  },
  show: showPlay,
  pickCell: playOn,
  pickPiece: take,
  controls: [
    ["turn", ["r"], () => reorient("turned")],
    ["flip", ["f"], () => reorient("mirrored")],
    ["undo", ["u", "control+z"], undo],
    ["clear", [], () => state.put.length > 0 && setPut([])],
    ["ways", ["w"], () => ask("ways")],
    ["blame", ["b"], () => ask("blame")],
    ["hint", ["h"], ({ answer }) => (answer?.hint ? putDown(answer.hint) : ask("hint"))],
    [null, ["n"], takeNextByKey],
    [null, ["escape"], () => Object.assign(state, { hand: null, drag: null, asked: null })],
  ],
};
