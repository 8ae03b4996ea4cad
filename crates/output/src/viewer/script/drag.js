// Pointers in play: a mouse aims the held piece, and any pointer drags one from the rack or the board.

import { cellAt, drawnAs, spotOf } from "./board.js";
import { byId } from "./dom.js";
import { copiesLeft, coverOf, gripOf, hold, lying, putDownAt } from "./hand.js";
import { setPut, state } from "./state.js";

/** @import { Put, Spot } from "./rules.js" */

/** A press that moves fewer pixels than this is a tap. */
const LEAST_DRAG = 7;

/** @typedef {{event: PointerEvent, piece: number, from: Put | null}} Press */

/** @type {(event: PointerEvent) => Press | null} */
const pressOf = (event) => {
  if (!state.playing || event.button || !(event.target instanceof Element)) return null;
  const from = event.target.closest("#board") && coverOf(cellAt(spotOf(event)));
  if (from) return { event, piece: from.piece, from };
  const piece = Number(event.target.closest("[data-piece]")?.getAttribute("data-piece") ?? -1);
  return piece >= 0 && copiesLeft(piece) ? { event, piece, from: null } : null;
};

/**
 * Takes the pressed piece in hand, and returns how far its grip is from the pointer.
 * @type {(press: Press) => Spot}
 */
const lift = ({ event, piece, from }) => {
  Object.assign(state, { hand: piece, drag: { from } });
  if (!from) return [0, 0];
  hold(from);
  const [{ at }, grip, spot] = [drawnAs(from), gripOf(piece), spotOf(event)];
  return [at[0] + grip[0] - spot[0], at[1] + grip[1] - spot[1]];
};

/** A piece that is dropped off the board goes back to the rack. */
const drop = () => {
  if (state.aim && cellAt(state.aim) >= 0) putDownAt(state.aim);
  else if (state.drag?.from) setPut(lying());
};

/**
 * @param {(action: () => void) => void} act makes a change that the player meant
 * @param {() => void} redraw
 */
export function followPointers(act, redraw) {
  /** @type {Press | null} */
  let press = null;
  /** @type {Spot} */
  let offset = [0, 0];
  let hasDropped = false;

  addEventListener("pointerdown", (event) => {
    hasDropped = false;
    if (!state.drag) press = pressOf(event);
  });
  addEventListener("pointermove", (event) => {
    if (press?.event.pointerId === event.pointerId) {
      const moved = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
      if (!state.drag && moved >= LEAST_DRAG) offset = lift(press);
      if (!state.drag) return;
      const [x, y] = spotOf(event);
      state.aim = [x + offset[0], y + offset[1]];
      redraw();
    } else if (state.playing && !state.drag && event.pointerType !== "touch") {
      const [before, cell] = [state.aim, byId("board").contains(/** @type {Node} */ (event.target))];
      state.aim = cell && cellAt(spotOf(event)) >= 0 ? spotOf(event) : null;
      if (state.hand !== null && (before || state.aim)) redraw();
    }
  });
  /** @type {(event: PointerEvent) => void} */
  const release = (event) => {
    if (press?.event.pointerId !== event.pointerId) return;
    press = null;
    if (!state.drag) return;
    hasDropped = true;
    act(() => {
      if (event.type === "pointerup") drop();
      Object.assign(state, { drag: null, aim: null, hand: state.drag?.from ? null : state.hand });
    });
  };
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  // A finger on a piece drags it, and anywhere else scrolls the page.
  byId("player").addEventListener("touchmove", (event) => press && event.cancelable && event.preventDefault(), { passive: false });
  // The click that ends a drag is no tap.
  addEventListener("click", (event) => hasDropped && event.detail > 0 && event.stopPropagation(), true);
}
