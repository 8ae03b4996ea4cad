// Pointers in play: a mouse aims the held piece, and any pointer drags one from the rack or the board.
// A finger must first rest on the piece, so that a swipe or a pinch that starts there moves the page.

import { cellAt, drawnAs, spotOf } from "./board.js";
import { byId } from "./dom.js";
import { copiesLeft, coverOf, gripOf, hold, lying, putDownAt, take, takeBack } from "./hand.js";
import { state } from "./state.js";

/** @import { Put, Spot } from "./rules.js" */

/** A press that moves fewer pixels than this is a tap. */
const LEAST_DRAG = 7;
/** How long a finger rests on a piece to lift it, in milliseconds. */
const REST = 250;

/**
 * @typedef {object} Press
 * @property {PointerEvent} event
 * @property {number} piece
 * @property {Put | null} from
 * @property {number | null} hand what the player held before
 * @property {Spot} [offset] from the pointer to the piece's grip, once the piece is lifted
 * @property {boolean} [hasMoved]
 */

/** @type {(event: PointerEvent) => Press | null} */
const pressOf = (event) => {
  if (!state.playing || event.button || !(event.target instanceof Element)) return null;
  const from = event.target.closest("#board") && coverOf(cellAt(spotOf(event)));
  if (from) return { event, piece: from.piece, from, hand: state.hand };
  const piece = Number(event.target.closest("[data-piece]")?.getAttribute("data-piece") ?? -1);
  return piece >= 0 && copiesLeft(piece) ? { event, piece, from: null, hand: state.hand } : null;
};

/** @type {(press: Press, event: PointerEvent) => void} */
const carry = ({ offset = [0, 0] }, event) => {
  const [x, y] = spotOf(event);
  state.aim = [x + offset[0], y + offset[1]];
};

/** @type {(press: Press) => void} */
const lift = (press) => {
  const { event, piece, from } = press;
  Object.assign(state, { hand: piece, drag: { from } });
  press.offset = [0, 0];
  if (from) {
    hold(from);
    const [{ at }, grip, spot] = [drawnAs(from), gripOf(piece), spotOf(event)];
    press.offset = [at[0] + grip[0] - spot[0], at[1] + grip[1] - spot[1]];
  }
  carry(press, event);
};

/** A piece that is dropped off the board goes back to the rack. */
const drop = () => {
  if (state.aim && cellAt(state.aim) >= 0) putDownAt(state.aim);
  else if (state.drag?.from) state.put = lying();
};

/**
 * @param {(action: () => void) => void} act makes a change that the player meant
 * @param {() => void} redraw
 */
export function followPointers(act, redraw) {
  /** @type {Press | null} */
  let press = null;
  let hasDragged = false;

  /** @type {(isDropped: boolean) => void} */
  const release = (isDropped) => {
    hasDragged = press?.offset !== undefined;
    press = null;
    if (!state.drag) return;
    act(() => {
      if (isDropped) drop();
      Object.assign(state, { drag: null, aim: null, hand: state.drag?.from ? null : state.hand });
    });
  };
  /** @type {(rested: Press) => void} */
  const liftRested = (rested) => {
    if (press !== rested) return;
    lift(rested);
    redraw();
  };

  addEventListener("pointerdown", (event) => {
    // A second finger makes a pinch of whatever the first began.
    release(false);
    hasDragged = false;
    press = event.isPrimary ? pressOf(event) : null;
    if (press && event.pointerType !== "mouse") setTimeout(liftRested, REST, press);
  });
  addEventListener("pointermove", (event) => {
    if (press?.event.pointerId === event.pointerId) {
      press.hasMoved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) >= LEAST_DRAG;
      if (press.hasMoved && !press.offset) {
        if (event.pointerType === "mouse") lift(press);
        else return release(false);
      }
      // After Esc the press goes on, but carries nothing.
      if (!state.drag) return;
      carry(press, event);
      redraw();
    } else if (state.playing && !state.drag && event.pointerType !== "touch") {
      const [before, cell] = [state.aim, byId("board").contains(/** @type {Node} */ (event.target))];
      state.aim = cell && cellAt(spotOf(event)) >= 0 ? spotOf(event) : null;
      if (state.hand !== null && (before || state.aim)) redraw();
    }
  });
  addEventListener("pointerup", (event) => {
    if (press?.event.pointerId !== event.pointerId) return;
    const { piece, from, hand, hasMoved = false } = press;
    // A finger that lifts a piece and lets go without moving has only made a slow tap.
    const isTap = !hasMoved && state.drag;
    release(hasMoved);
    if (!isTap) return;
    state.hand = hand;
    act(() => (from ? takeBack(from) : take(piece)));
  });
  addEventListener("pointercancel", (event) => press?.event.pointerId === event.pointerId && release(false));
  byId("player").addEventListener("touchmove", (event) => state.drag && event.cancelable && event.preventDefault(), { passive: false });
  byId("player").addEventListener("contextmenu", (event) => state.drag && event.preventDefault());
  // The click that ends a drag is no tap.
  addEventListener("click", (event) => hasDragged && event.detail > 0 && event.stopPropagation(), true);
}
