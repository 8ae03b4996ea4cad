// The piece in the player's hand: taking it, turning it, and putting it down.

import { cellAt, distance, drawnAs, drawnLoose } from "./board.js";
import { data } from "./data.js";
import { cellsOf, classOf, copiesIn, formOf, takenCells } from "./rules.js";
import { state } from "./state.js";

/** @import { Drawn } from "./board.js" */
/** @import { Put, Spot } from "./rules.js" */

/** The player's pieces, but for one that is being dragged. */
export const lying = () => state.put.filter((one) => one !== state.drag?.from);

/** @type {(cell: number) => Put | undefined} */
export const coverOf = (cell) => state.put.find((one) => cellsOf(data, one).includes(cell));

/** @type {(piece: number) => number} */
export const copiesLeft = (piece) => data.pieces[piece].most - copiesIn(lying(), piece);

/**
 * Where a piece is held, from the centre of its first cell. It is a little off the middle, so that
 * no cell is equally near to two placements, and keys can reach every one.
 * @type {(piece: number) => Spot}
 */
export const gripOf = (piece) => {
  const [x, y] = classOf(data, piece).forms[state.facing[piece]].grip;
  return [x + 0.7, y + 1.3];
};

/**
 * Of the free placements that cover the cell at `aim`, the hinted one, or else the one whose grip
 * is nearest.
 * @type {(piece: number, aim: Spot) => Put | null}
 */
const landing = (piece, aim) => {
  const [cell, [x, y], taken] = [cellAt(aim), gripOf(piece), takenCells(data, state.open, lying())];
  const options = classOf(data, piece).placements.flatMap(([form, cells], placement) => {
    if (form !== state.facing[piece] || !cells.includes(cell) || cells.some((cell) => taken.has(cell))) return [];
    const isHinted = state.hint?.piece === piece && state.hint.placement === placement;
    return [{ placement, miss: isHinted ? -1 : distance(data.cells[cells[0]].at, [aim[0] - x, aim[1] - y]) }];
  });
  return options.length ? { piece, placement: options.sort((a, b) => a.miss - b.miss)[0].placement } : null;
};

/**
 * The held piece over the board: where it would land, and under the pointer if it is dragged or
 * would land nowhere.
 * @type {() => Drawn[]}
 */
export const ghosts = () => {
  const { hand: piece, aim, drag } = state;
  if (piece === null || !aim || (!drag && coverOf(cellAt(aim)))) return [];
  const [target, [x, y]] = [landing(piece, aim), gripOf(piece)];
  const loose = drawnLoose(piece, state.facing[piece], [aim[0] - x, aim[1] - y], drag ? "dragged" : "misfit");
  return [...(target ? [{ ...drawnAs(target, "landing"), cells: [] }] : []), ...(drag || !target ? [loose] : [])];
};

/** @type {(put: Put) => void} */
export const hold = (put) => {
  state.hand = put.piece;
  state.facing[put.piece] = formOf(data, put);
};

/** @type {(put: Put) => void} */
export const takeBack = (put) => {
  hold(put);
  state.put = state.put.filter((one) => one !== put);
};

/** @type {(put: Put) => void} */
export const putDown = (put) => {
  const from = state.drag?.from;
  if (from?.placement !== put.placement) state.put = [...lying(), put];
  if (state.drag || !copiesLeft(put.piece)) state.hand = null;
};

/** @type {(aim: Spot) => void} */
export const putDownAt = (aim) => {
  if (state.hand === null) return;
  const target = landing(state.hand, aim);
  if (target) putDown(target);
  else state.message = `${data.pieces[state.hand].name} does not fit there this way round.`;
};

/** @type {(change: "turned" | "mirrored") => void} */
export const reorient = (change) => {
  const piece = state.hand;
  if (piece === null) return void (state.message = "Take a piece first.");
  const [{ name, mayFlip, flipped }, form] = [data.pieces[piece], classOf(data, piece).forms[state.facing[piece]][change]];
  if (form === null || (change === "mirrored" && !mayFlip)) state.message = `${name} may not be turned over.`;
  else if (change === "mirrored" && state.faceUp && flipped[form]) state.message = `“Face up only” is on, so ${name} stays face up.`;
  else state.facing[piece] = form;
};

/**
 * Takes a piece from the rack, or from the board if none is left. Taking it again turns it.
 * @type {(piece: number) => void}
 */
export const take = (piece) => {
  if (!copiesLeft(piece)) takeBack(state.put.filter((one) => one.piece === piece).slice(-1)[0]);
  else if (state.hand === piece) reorient("turned");
  else state.hand = piece;
};

export const takeNext = () => {
  const waiting = [...data.pieces.keys()].filter(copiesLeft);
  state.hand = waiting.find((piece) => piece > (state.hand ?? -1)) ?? waiting[0] ?? null;
};
