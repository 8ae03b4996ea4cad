// The board and its pieces. Their outlines come ready-made with the data.

import { data } from "./data.js";
import { byId, html, setEnabled, svg } from "./dom.js";
import { roving } from "./keys.js";

/** @import { Placed, Spot } from "./data.js" */

/** @type {(spot: Spot) => string} */
const movedTo = ([x, y]) => `translate(${x} ${y})`;

/** @type {(text: string, size: number) => SVGElement} */
const lettering = (text, size) => {
  const ems = [...text].reduce((sum, character) => sum + (character < "\u1100" ? 0.6 : 1), 0);
  return svg("text", { "font-size": Math.min(size, 31 / ems) }, text);
};

/** @type {(placed: Placed) => SVGElement} */
const pieceElement = ({ piece, form, cell, flipped }) => {
  const label = `Piece ${piece.name}${flipped ? ", turned over" : ""}`;
  const shape = svg(
    "g",
    { transform: movedTo(data.cells[cell].at) },
    svg("path", { class: "body", d: form.path, fill: piece.colour }),
    ...(flipped ? [svg("path", { class: "dots", d: form.dots, fill: piece.dots })] : []),
    svg("g", { transform: movedTo(form.nameAt) }, lettering(piece.name, 16)),
  );
  return svg("g", { class: "piece", role: "img", "aria-label": label }, shape);
};

/**
 * Draws the empty board.
 * @param {((label: number) => void) | null} pick what choosing a cell does, if anything
 * @returns {(open: number[], placed: Placed[]) => SVGElement[]} shows a position, and returns the
 *   element of each piece
 */
export function createBoard(pick) {
  const pieces = svg("g", { class: "pieces" });
  const ring = svg("path", { class: "ring", d: data.cell });
  /** @type {import("./keys.js").Target[]} */
  const targets = [];
  const cells = data.cells.map(({ label, at }) => {
    const element = svg("g", { class: "cell", transform: movedTo(at) }, svg("path", { d: data.cell }));
    if (label === null) return element;
    element.append(lettering(data.labels[label].name, 14.5));
    if (pick) {
      element.setAttribute("role", "button");
      element.addEventListener("focus", () => ring.setAttribute("transform", movedTo(at)));
      targets.push({ element, x: at[0], y: at[1], activate: () => pick(label) });
    }
    return element;
  });
  roving(targets);
  byId("board").setAttribute("viewBox", `0 0 ${data.size.join(" ")}`);
  byId("board").append(svg("path", { class: "frame", d: data.frame }), ...cells, pieces, ring);

  /** @type {Map<string, SVGElement>} */
  let drawn = new Map();
  return (open, placed) => {
    data.cells.forEach(({ label }, cell) => {
      const isOpen = label !== null && open.includes(label);
      cells[cell].classList.toggle("open", isOpen);
      if (pick && label !== null) cells[cell].setAttribute("aria-pressed", `${isOpen}`);
    });
    // A piece that stays keeps its element, so only the others drop in.
    const before = drawn;
    drawn = new Map();
    for (const one of placed) {
      const key = `${one.key} ${one.piece.name}`;
      drawn.set(key, before.get(key) ?? pieces.appendChild(pieceElement(one)));
      before.delete(key);
    }
    before.forEach((element) => element.remove());
    return [...drawn.values()];
  };
}

/**
 * Draws a button for each piece, all to one scale.
 * @param {(slot: number) => void} toggle
 * @returns {(shown: Set<number>, enabled: boolean) => void}
 */
export function createRack(toggle) {
  const forms = data.pieces.map((piece) => data.classes[piece.class].forms[piece.flipped.indexOf(false)]);
  const side = Math.max(...forms.flatMap((form) => form.size));
  const buttons = data.pieces.map((piece, slot) => {
    const { path, corner, size } = forms[slot];
    const viewBox = [0, 1].map((axis) => corner[axis] - (side - size[axis]) / 2).concat(side, side);
    const icon = svg("svg", { viewBox: viewBox.join(" ") }, svg("path", { d: path, fill: piece.colour }));
    const title = `Piece ${piece.name}`;
    const button = html("button", { type: "button", title, "aria-label": title }, icon);
    button.addEventListener("click", () => toggle(slot));
    return button;
  });
  byId("rack").append(...buttons);
  return (shown, enabled) =>
    buttons.forEach((button, slot) => {
      button.setAttribute("aria-pressed", `${shown.has(slot)}`);
      setEnabled(button, enabled);
    });
}
