// Starts the page. The program joins these modules into one script, without their import lines,
// so each import is one line and no two modules declare the same name.

import { data } from "./data.js";
import { counted, listed, setText } from "./dom.js";
import { explore } from "./explore.js";
import { tour } from "./tour.js";

const pieceCount = () => {
  const least = data.pieces.reduce((sum, piece) => sum + piece.least, 0);
  return data.pieces.every((piece) => piece.least === piece.most) ? counted(least, "piece") : counted(data.pieces.length, "shape");
};

/** The rule for turning pieces over, where there is one. */
const flipRule = () => {
  const free = data.pieces.filter((piece) => piece.mayFlip).map((piece) => piece.name);
  if (!data.flat) return free.length ? "dotted pieces are mirror images" : "";
  if (free.length === data.pieces.length) return "";
  return `${free.length ? `only ${listed(free)}` : "no piece"} may be turned over`;
};

const isTour = data.mode === "tour";
for (const unused of document.querySelectorAll(`[data-for="${isTour ? "explore" : "tour"}"]`)) unused.remove();
setText("byline", [data.credit, pieceCount(), flipRule(), isTour ? tour() : explore()].filter(Boolean).join(" · "));
