// The board and the pieces on it. Their outlines come ready-made with the data.

import { FLIPPED, PITCH, data } from "./data.js";
import { byId, svg } from "./dom.js";
import { fitBoard, inLayer, isBroad, layeredPaths } from "./fit.js";
import { roving } from "./keys.js";
import { cellsOf, classOf, formOf } from "./rules.js";

/** @import { Put, Spot } from "./rules.js" */

/**
 * A piece to draw, around the centre of its first cell. `look` is a class of the style sheet.
 * @typedef {{piece: number, form: number, name: string, colour: number, at: Spot, cells: number[], look: string}} Drawn
 */

/** A wide board is drawn small, so its pieces need larger names. */
const NAME_SIZE = data.size[0] > 12 * PITCH ? 24 : 16;

/** @type {(piece: number, form: number, at?: Spot, look?: string) => Drawn} */
export const drawnLoose = (piece, form, at = [0, 0], look = "") => {
  return { piece, form, name: data.pieces[piece].name, colour: piece, at, cells: [], look };
};

/** @type {(put: Put, look?: string) => Drawn} */
export const drawnAs = (put, look = "") => {
  const cells = cellsOf(data, put);
  return { ...drawnLoose(put.piece, formOf(data, put), data.cells[cells[0]].at, look), cells };
};

/** @type {(spot: Spot) => string} */
const movedTo = ([x, y]) => `translate(${x} ${y})`;

/** @type {(text: string, size: number) => SVGElement} */
const lettering = (text, size) => {
  const ems = [...text].reduce((sum, character) => sum + (character < "\u1100" ? 0.6 : 1), 0);
  return svg("text", { "font-size": Math.min(size, 31 / ems) }, text);
};

/** @type {(drawn: Drawn) => SVGElement} */
export const pieceArt = ({ piece, form, name, colour, at }) => {
  const [{ flipped }, art, [fill, dots]] = [data.pieces[piece], classOf(data, piece).forms[form], data.colours[colour]];
  return svg(
    "g",
    { transform: movedTo(at) },
    ...layeredPaths(at[0], art.path, { class: "body", fill }),
    ...(flipped[form] ? layeredPaths(at[0], art.dots, { class: "dots", fill: dots }) : []),
    ...art.namesAt.map((spot) => inLayer(at[0] + spot[0], svg("g", { transform: movedTo(spot) }, lettering(name, NAME_SIZE)))),
  );
};

/** @type {(drawn: Drawn) => SVGElement} */
const pieceElement = (drawn) => {
  const label = `Piece ${drawn.name}${data.pieces[drawn.piece].flipped[drawn.form] ? `, ${FLIPPED}` : ""}`;
  return svg("g", { role: "img", "aria-label": label }, pieceArt(drawn));
};

/** @type {(cell: number) => string} */
const cellName = (cell) => {
  const { label, point } = data.cells[cell];
  const axes = ["layer", "row", "column"].slice(-point.length);
  return label === null ? point.map((at, axis) => `${axes[axis]} ${at}`).join(", ") : data.labels[label].name;
};

/**
 * Draws the empty board.
 * @param {{pick: (cell: number) => void, focus: (cell: number) => void} | null} on
 * @returns {(open: number[], drawn: Drawn[]) => void} shows a position
 */
export function createBoard(on) {
  const [pieces, ring] = [svg("g", { class: "pieces" }), svg("g", { class: "ring" })];
  /** @type {import("./keys.js").Target[]} */
  const targets = [];
  const cells = data.cells.map(({ label, at, point, optional, outline }, cell) => {
    const d = data.outlines[outline];
    const element = svg("g", { class: optional ? "cell optional" : "cell", transform: movedTo(at) }, svg("path", { d }));
    if (label !== null) element.append(lettering(data.labels[label].name, 14.5));
    if (!on) return element;
    element.setAttribute("role", "button");
    element.addEventListener("focus", () => {
      ring.replaceChildren(inLayer(at[0], svg("path", { d, transform: movedTo(at) })));
      on.focus(cell);
    });
    // The centres of a row of triangles are not level.
    targets.push({ element, x: at[0], y: data.flat ? point[0] * PITCH : at[1], activate: () => on.pick(cell) });
    return element;
  });
  roving(targets);
  byId("player").classList.toggle("broad", isBroad);
  byId("player").classList.toggle("solid", !data.flat);
  const captions = data.captions.map(([text, [x, y]]) => inLayer(x, svg("text", { class: "layer", x, y }, text)));
  const layered = cells.map((element, cell) => inLayer(data.cells[cell].at[0], element));
  byId("board").append(...layeredPaths(0, data.frame, { class: "frame" }), ...captions, ...layered, pieces, ring);
  addEventListener("resize", fitBoard);

  /** @type {Map<string, SVGElement>} */
  let elements = new Map();
  return (open, drawn) => {
    fitBoard();
    const covers = new Map(drawn.flatMap((one) => one.cells.map((cell) => [cell, one.name])));
    data.cells.forEach(({ label }, cell) => {
      const isOpen = label !== null && open.includes(label);
      cells[cell].classList.toggle("open", isOpen);
      cells[cell].classList.toggle("covered", covers.has(cell));
      if (!on) return;
      cells[cell].setAttribute("aria-label", cellName(cell) + (covers.has(cell) ? `, under ${covers.get(cell)}` : ""));
      if (label !== null) cells[cell].setAttribute("aria-pressed", `${isOpen}`);
    });
    // A piece that stays keeps its element, so only the others drop in.
    const before = elements;
    elements = new Map();
    for (const one of drawn) {
      const key = [one.name, one.colour, one.form, one.at, one.cells.length].join();
      const element = before.get(key) ?? pieces.appendChild(pieceElement(one));
      element.setAttribute("class", `${one.cells.length ? "piece" : "ghost"} ${one.look}`);
      // A hint is of no use on a part of the board that is scrolled away.
      if (isBroad && one.look === "hinted" && !before.has(key)) element.scrollIntoView({ block: "nearest", inline: "nearest" });
      elements.set(key, element);
      before.delete(key);
    }
    before.forEach((element) => element.remove());
  };
}

/** Moves the keyboard's focus to the board. */
export const focusBoard = () => /** @type {SVGElement} */ (byId("board").querySelector('[tabindex="0"]')).focus();

/**
 * Where a pointer is, in the board's own measure.
 * @type {(event: PointerEvent) => Spot}
 */
export const spotOf = (event) => {
  const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x, y];
};

/** @type {(a: Spot, b: Spot) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * The cell at a spot, or -1 off the board.
 * @type {(spot: Spot) => number}
 */
export const cellAt = (spot) => {
  const distances = data.cells.map(({ at }) => distance(at, spot));
  return distances.indexOf(Math.min(...distances, PITCH * 0.9));
};
