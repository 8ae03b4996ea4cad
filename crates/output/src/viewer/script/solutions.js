// Revealing solutions and stepping through them.

import { drawnAs } from "./board.js";
import { described } from "./calendar.js";
import { FLIPPED, countOf, data, faceUpForm, fromFile, hasFlips, heldOf, heldSolution, offerOf, rowOf } from "./data.js";
import { byId, counted, grouped, inputById, listed, setEnabled, setText, setValue } from "./dom.js";
import { cellsOf, copiesIn, isFlipped } from "./rules.js";
import { isChosen, pickLabel, state } from "./state.js";

/** @import { Finding, Need } from "./finder.js" */
/** @import { Mode } from "./explore.js" */
/** @import { Put } from "./rules.js" */

/**
 * The solution that is selected, if it is at hand, and how many are on offer, if that is known.
 * @type {(finding: Finding) => {solution: Put[] | null, offer: bigint}}
 */
const selected = ({ answer }) => {
  const row = rowOf(state.open);
  const solution = row && state.index < heldOf(row, state.faceUp) ? heldSolution(row, Number(state.index)) : answer?.solution ?? null;
  return { solution, offer: row ? offerOf(row, state.faceUp) : answer?.count ?? 0n };
};

/** @type {() => Need | null} */
const solutionNeeded = () => {
  const [row, { open, faceUp, index }] = [rowOf(state.open), state];
  const held = { shelf: row?.shelf ?? "", count: row ? heldOf(row, faceUp) : 0 };
  if (fromFile || !isChosen() || (row && (index < held.count || !offerOf(row, faceUp)))) return null;
  return { position: { open, put: [], faceUp }, held, question: { ask: "solution", index } };
};

/** @type {(solution: Put[]) => number[]} */
const slotsShown = (solution) => {
  return state.shown === "all" ? [...solution.keys()] : state.shown.filter((slot) => slot < solution.length);
};

/** @type {(solution: Put[]) => number[]} */
const slotsHidden = (solution) => {
  const shown = new Set(slotsShown(solution));
  return [...solution.keys()].filter((slot) => !shown.has(slot));
};

/** @type {(solution: Put[], slots: number[]) => void} */
const reveal = (solution, slots) => {
  state.shown = slots.length === solution.length ? "all" : slots;
};

/**
 * Reveals pieces from the top left, as `solve --hint` does.
 * @type {(finding: Finding) => void}
 */
const revealOne = (finding) => {
  const { solution } = selected(finding);
  if (!solution) return;
  const hidden = slotsHidden(solution).sort((a, b) => cellsOf(data, solution[a])[0] - cellsOf(data, solution[b])[0]);
  reveal(solution, [...slotsShown(solution), ...hidden.slice(0, 1)]);
};

/** @type {(finding: Finding) => void} */
const toggleAll = (finding) => {
  if (selected(finding).offer) state.shown = state.shown === "all" ? [] : "all";
};

/**
 * Reveals one more copy of a piece, or if there is none, hides them all.
 * @type {(piece: number, finding: Finding) => void}
 */
const togglePiece = (piece, finding) => {
  const { solution } = selected(finding);
  if (!solution) return;
  if (!solution.some((one) => one.piece === piece)) state.message = `This solution leaves out ${data.pieces[piece].name}.`;
  const [shown, next] = [slotsShown(solution), slotsHidden(solution).find((slot) => solution[slot].piece === piece)];
  reveal(solution, next === undefined ? shown.filter((slot) => solution[slot].piece !== piece) : [...shown, next]);
};

/** @type {(by: bigint, finding: Finding) => void} */
const step = (by, finding) => {
  const { offer } = selected(finding);
  if (offer) state.index = (state.index + by + offer) % offer;
};

/** @type {(text: string, finding: Finding) => void} */
export const jumpTo = (text, finding) => {
  // Separators may only group thousands.
  const [digits, { offer }] = [text.normalize("NFKC").replace(/^[\s#]+|\s+$|[\s,'](?=\d{3}(?!\d))/g, ""), selected(finding)];
  if (/^\d+$/.test(digits) && BigInt(digits) > 0 && BigInt(digits) <= offer) state.index = BigInt(digits) - 1n;
  else state.message = `Give a number from 1 to ${grouped(offer)}.`;
};

const toggleFaceUp = () => {
  const row = rowOf(state.open);
  state.faceUp = hasFlips && !state.faceUp;
  if (state.faceUp) state.facing = state.facing.map((form, piece) => (data.pieces[piece].flipped[form] ? faceUpForm(piece) : form));
  if (!state.index || (row && state.index < offerOf(row, state.faceUp))) return;
  state.message = `Went from solution ${grouped(state.index + 1n)} back to the first.`;
  state.index = 0n;
};

/** @type {(cell: number, finding: Finding) => void} */
const pickUncovered = (cell, finding) => {
  const [{ label }, solution] = [data.cells[cell], selected(finding).solution ?? []];
  const cover = slotsShown(solution).map((slot) => solution[slot]).find((one) => cellsOf(data, one).includes(cell));
  if (label === null || !data.openArea) return;
  if (cover) state.message = `Hide ${data.pieces[cover.piece].name} to pick the cell under it.`;
  else pickLabel(label);
};

/** What can be said before any piece is revealed. */
const invitation = () => {
  const row = rowOf(state.open);
  if (state.index) return `Solution ${grouped(state.index + 1n)} is hidden until you reveal it.`;
  if (!row || !hasFlips) return "Nothing is shown until you ask.";
  if (!row.faceUp) return `Every solution needs a piece ${FLIPPED}.`;
  if (row.faceUp === row.count) return `No solution has a piece ${FLIPPED}.`;
  return `${grouped(row.faceUp)} of the solutions ${row.faceUp === 1n ? "has" : "have"} every piece face up.`;
};

/** @type {(finding: Finding) => string} */
const explanation = (finding) => {
  const [row, { solution, offer }] = [rowOf(state.open), selected(finding)];
  if (!offer) {
    if (!row && !finding.answer) return fromFile ? "The file holds no solution for these cells." : "";
    if (state.faceUp && row?.count && !row.faceUp) return `Every solution needs a piece ${FLIPPED}.`;
    if (row?.count) return "The file holds none of these solutions.";
    if (!state.open.length) return "This puzzle has no solution.";
    return `No solution ${state.faceUp && !row ? "with every piece face up " : ""}leaves ${described(state.open)} open.`;
  }
  if (!solution) return finding.answer ? `There ${offer === 1n ? "is" : "are"} only ${counted(offer, "solution")}.` : "";
  const count = row && countOf(row, state.faceUp);
  const share = count && offer < count ? ` The file holds ${grouped(offer)} of the ${grouped(count)}.` : "";
  const shown = slotsShown(solution).length;
  if (state.shown !== "all") return (shown ? `${counted(shown, "piece")} revealed.` : invitation()) + share;
  const flipped = [...new Set(solution.filter((one) => isFlipped(data, one)).map((one) => data.pieces[one.piece].name))];
  const flips = flipped.length ? `${data.flat ? "turns over" : "mirrors"} ${listed(flipped)} (dotted)` : hasFlips ? "has every piece face up" : "is shown";
  return `Solution ${grouped(state.index + 1n)} ${flips}.${share}`;
};

/**
 * No outline joins the layers of a piece, so in a solid each copy has its own number and colour.
 * @type {(solution: Put[], slot: number) => import("./board.js").Drawn}
 */
const drawnIn = (solution, slot) => {
  const drawn = drawnAs(solution[slot]);
  if (data.flat || data.pieces.every((piece) => piece.most === 1)) return drawn;
  const number = copiesIn(solution, drawn.piece) > 1 ? `${/\d$/.test(drawn.name) ? "." : ""}${copiesIn(solution.slice(0, slot + 1), drawn.piece)}` : "";
  return { ...drawn, name: drawn.name + number, colour: slot };
};

/** @type {Mode["show"]} */
const showSolution = (finding) => {
  const { solution, offer } = selected(finding);
  const shown = solution ? slotsShown(solution).map((slot) => solution[slot]) : [];
  if (state.typing !== "number") setValue("number", offer ? grouped(state.index + 1n) : "");
  inputById("number").disabled = !offer;
  inputById("number").style.setProperty("--digits", `${grouped(offer).length}`);
  setText("offer", `of ${grouped(offer)}`);
  setText("show-all", offer && state.shown === "all" ? "Hide all" : "Show all");
  setEnabled(byId("reveal"), solution !== null && state.shown !== "all");
  for (const id of ["show-all", "previous", "next"]) setEnabled(byId(id), offer > 0);
  const slots = data.pieces.map(({ most }, piece) => {
    const copies = copiesIn(shown, piece);
    const left = copies && state.shown === "all" ? 0 : most - copies;
    return { form: faceUpForm(piece), left, pressed: copies > 0, enabled: solution !== null };
  });
  return { drawn: solution ? slotsShown(solution).map((slot) => drawnIn(solution, slot)) : [], slots, status: explanation(finding) };
};

/** @type {Mode} */
export const solutionsMode = {
  rackLabel: "Show or hide single pieces",
  searching: "Finding every solution",
  need: solutionNeeded,
  show: showSolution,
  pickCell: pickUncovered,
  pickPiece: togglePiece,
  controls: [
    ["previous", ["arrowleft"], (finding) => step(-1n, finding)],
    ["next", ["arrowright"], (finding) => step(1n, finding)],
    ["reveal", ["r"], revealOne],
    ["show-all", ["a"], toggleAll],
    ["face-up", ["f"], toggleFaceUp],
  ],
};
