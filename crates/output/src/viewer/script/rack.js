// The rack: a button for each piece, all drawn to one scale.

import { drawnLoose, pieceArt } from "./board.js";
import { data } from "./data.js";
import { byId, html, setEnabled, svg } from "./dom.js";
import { classOf } from "./rules.js";

/**
 * The state of a piece in the rack. `left` counts its copies that are not on the board.
 * @typedef {{form: number, left: number, pressed: boolean, enabled: boolean}} Slot
 */

const longestSide = data.classes.reduce((most, { forms }) => Math.max(most, ...forms.flatMap((form) => form.size)), 0);

/**
 * The layers of a solid piece lie too far apart for an icon, so it has only its colour.
 * @type {(icon: SVGElement, piece: number, form: number) => void}
 */
const drawIcon = (icon, piece, form) => {
  const { corner, size } = classOf(data, piece).forms[form];
  const around = [0, 1].map((axis) => corner[axis] - (longestSide - size[axis]) / 2).concat(longestSide, longestSide);
  const swatch = () => svg("path", { class: "body", d: data.outlines[0], fill: data.colours[piece][0] });
  icon.setAttribute("viewBox", data.flat ? around.join(" ") : "-30 -30 60 60");
  icon.replaceChildren(data.flat ? pieceArt(drawnLoose(piece, form)) : swatch());
};

/**
 * @param {(piece: number, byKey: boolean) => void} press
 * @returns {(slots: Slot[], label: string) => void}
 */
export function createRack(press) {
  const parts = data.pieces.map(({ name }, piece) => {
    const [icon, badge, title] = [svg("svg", { "aria-hidden": "true" }), html("span"), `Piece ${name}`];
    const button = html("button", { type: "button", title, "aria-label": title, "data-piece": piece }, icon, badge);
    button.addEventListener("click", (event) => press(piece, event.detail === 0));
    return { button, icon, badge, form: -1 };
  });
  byId("rack").append(...parts.map((part) => part.button));
  /** @type {(most: number) => string} */
  const evenRows = (most) => `${Math.ceil(parts.length / Math.ceil(parts.length / most))}`;
  // Pieces to play with are larger, unless there are very many.
  byId("rack").style.setProperty("--in-row", evenRows(parts.length > 18 ? 9 : 6));
  byId("rack").style.setProperty("--in-long-row", evenRows(10));

  return (slots, label) => {
    byId("rack").setAttribute("aria-label", label);
    slots.forEach(({ form, left, pressed, enabled }, piece) => {
      const part = parts[piece];
      if (part.form !== form) drawIcon(part.icon, piece, form);
      part.form = form;
      const { name, most } = data.pieces[piece];
      part.badge.textContent = most > 1 && left ? `${name} ×${left}` : name;
      part.button.classList.toggle("spent", !left);
      part.button.setAttribute("aria-pressed", `${pressed}`);
      setEnabled(part.button, enabled);
    });
  };
}
