// Play: the player's own position, and what the page says of it when asked.

import { cellAt, drawnAs, focusBoard } from "./board.js";
import { data } from "./data.js";
import { byId, counted, listed, setEnabled, setText } from "./dom.js";
import { copiesLeft, coverOf, ghosts, lying, putDown, putDownAt, reorient, take, takeBack, takeNext } from "./hand.js";
import { cellsOf, copiesIn, formOf, isFlipped, takenCells } from "./rules.js";
import { isChosen, pickLabel, state } from "./state.js";
import { namesOf, undoStep } from "./steps.js";

/** @import { Mode } from "./explore.js" */
/** @import { Finding } from "./finder.js" */
/** @import { Answer } from "../worker/answers.js" */

/** The pieces that were turned over before “Face up only” forbade it. */
const faceDown = () => state.put.filter((one) => state.faceUp && isFlipped(data, one));

const isSolved = () => {
  const taken = takenCells(data, state.open, state.put);
  const hasEnough = data.pieces.every(({ least }, piece) => copiesIn(state.put, piece) >= least);
  return isChosen() && hasEnough && !faceDown().length && data.cells.every(({ optional }, cell) => optional || taken.has(cell));
};

/**
 * Takes an answer into the state. A hinted piece is turned to the form that the hint gives it.
 * @type {(finding: Finding) => void}
 */
export const heed = ({ answer }) => {
  const hint = answer?.hint ?? null;
  if (hint && hint !== state.hint) state.facing[hint.piece] = formOf(data, hint);
  state.hint = hint;
  if (answer?.blame) state.blamed = answer.blame.flat().map((at) => state.put[at]);
  else if (state.asked !== "blame") state.blamed = [];
};

/** @type {(cell: number) => void} */
const playOn = (cell) => {
  const [{ label, at }, cover, { hint }] = [data.cells[cell], coverOf(cell), state];
  if (cover) takeBack(cover);
  else if (state.hand !== null) putDownAt(state.aim && cellAt(state.aim) === cell ? state.aim : at);
  else if (hint && cellsOf(data, hint).includes(cell)) putDown(hint);
  else if (label !== null && !isChosen()) pickLabel(label);
  else if (label !== null && state.open.includes(label)) state.message = "This cell stays open. To pick others, go to Solutions.";
  else state.message = "Take a piece first.";
};

const takeNextByKey = () => {
  takeNext();
  focusBoard();
};

const clearBoard = () => {
  if (state.put.length) Object.assign(state, { put: [], hand: null });
};

/** In a drag, this ends only the drag. */
const letGo = () => Object.assign(state, { hand: null, drag: null, asked: state.drag && state.asked });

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
  const hopeless = `These cells have no ${state.faceUp ? "face-up " : ""}solution, wherever the pieces go.`;
  const wayOn = state.asked === "hint" ? " Ask “What to take back”." : "";
  if (hint) return `${data.pieces[hint.piece].name} can go here.`;
  if (count) return `${count === 1n ? "There is" : "There are"} ${counted(count, "way")} to finish.`;
  if (!blame) return state.put.length ? `There is no way to finish from here.${wayOn}` : hopeless;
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
  if (faceDown().length) return `“Face up only” is on, but you have turned over ${namesOf(faceDown())}.`;
  if (state.put.length) return `${counted(state.put.length, "piece")} down.`;
  return `${matchMedia("(hover: none)").matches ? "Hold a piece to drag it" : "Drag a piece to the board"}, or pick it and then a cell.`;
};

/** @type {Mode["show"]} */
const showPlay = ({ answer }) => {
  const { blamed, hint } = state;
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
    const position = { open: state.open, put: state.put, faceUp: state.faceUp };
    return state.asked && { position, held: { shelf: "", count: 0 }, question: { ask: state.asked, index: 0n } };
  },
  show: showPlay,
  pickCell: playOn,
  pickPiece: take,
  controls: [
    ["turn", ["r"], () => reorient("turned")],
    ["flip", ["f"], () => reorient("mirrored")],
    ["undo", ["u", "control+z"], undoStep],
    ["clear", [], clearBoard],
    ["ways", ["w"], () => ask("ways")],
    ["blame", ["b"], () => ask("blame")],
    ["hint", ["h"], () => (state.hint ? putDown(state.hint) : ask("hint"))],
    [null, ["n"], takeNextByKey],
    [null, ["escape"], letGo],
  ],
};
