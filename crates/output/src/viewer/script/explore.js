// A page of solutions and play: every event changes the state, and all is drawn again from it.

import { fragment, link, memory, readAddress, stepFragment } from "./address.js";
import { createBoard, focusBoard } from "./board.js";
import { dayAfter, described, heading, isRealDate, partsOf, spelled, today, yearOf } from "./calendar.js";
import { areaOf, countOf, data, hasFlips, rowOf, rows, sumOver } from "./data.js";
import { bringIntoView, byId, counted, grouped, inputById, setText, setValue } from "./dom.js";
import { followPointers } from "./drag.js";
import { bindFields } from "./fields.js";
import { createFinder } from "./finder.js";
import { record, watchTheClock } from "./journal.js";
import { shortcuts } from "./keys.js";
import { createOverview } from "./overview.js";
import { heed, playMode } from "./play.js";
import { createRack } from "./rack.js";
import { solutionsMode } from "./solutions.js";
import { dawn, isChosen, select, selectDay, state } from "./state.js";
import { endStep, lossSince } from "./steps.js";
import { boardText, commandText } from "./texts.js";

/** @import { Finding, Need } from "./finder.js" */

/**
 * @typedef {(finding: Finding) => unknown} Action
 * @typedef {(action: Action, isInDateField?: boolean) => void} Act
 * @typedef {[button: string | null, keys: string[], action: Action]} Control
 *
 * @typedef {object} Mode
 * @property {string} rackLabel
 * @property {string} searching what the worker is said to be doing
 * @property {() => Need | null} need what it must find out
 * @property {(finding: Finding) => View} show sets the mode's own controls, and describes the rest
 * @property {(cell: number, finding: Finding) => void} pickCell
 * @property {(piece: number, finding: Finding) => void} pickPiece
 * @property {Control[]} controls
 *
 * @typedef {{drawn: import("./board.js").Drawn[], slots: import("./rack.js").Slot[], status: string, isSolved?: boolean}} View
 */

const mode = () => (state.playing ? playMode : solutionsMode);

/** @type {(playing: boolean) => void} */
const setPlaying = (playing) => {
  if (data.flat && playing !== state.playing) Object.assign(state, { playing, hand: null, drag: null, asked: null });
};

/** @type {Control[]} */
const COMMON_CONTROLS = [
  ["previous-day", ["shift+arrowleft"], () => selectDay(dayAfter(state.day || today(), -1))],
  ["next-day", ["shift+arrowright"], () => selectDay(dayAfter(state.day || today(), 1))],
  ["today", ["t"], () => selectDay(today())],
  ["to-solutions", ["s"], () => setPlaying(false)],
  ["to-play", ["p"], () => setPlaying(true)],
];

/** No other key may change the position under a piece that is being dragged. */
const KEYS_IN_DRAG = ["r", "f", "escape"];

const eyebrow = () => {
  const weekday = state.day && spelled(state.day, { weekday: "long" });
  if (state.day === state.today) return `Today, ${weekday}`;
  if (state.day) return `A ${weekday} in ${yearOf(state.day)}`;
  if (partsOf(state.open) && !isRealDate(state.open)) return "Not a real date";
  return data.openArea ? "Open cells" : "";
};

/** What is wrong with the choice of open cells, if anything. */
const choiceRemark = () => {
  const missing = data.openArea - areaOf(state.open);
  if (missing > 0) return `Pick ${counted(missing, state.open.length ? "more cell" : "cell")} to leave open.`;
  return `The pieces leave just ${counted(data.openArea, "cell")} open. Pick others.`;
};

/** @type {(finding: Finding) => void} */
const showHeading = ({ answer }) => {
  const row = rowOf(state.open);
  const count = row ? countOf(row, state.faceUp) : state.playing ? undefined : answer?.count;
  setText("eyebrow", eyebrow());
  setText("selection", heading(state.open) || (data.openArea ? "Pick cells" : "The whole board"));
  setText("count", count === undefined ? "" : grouped(count));
  setText("unit", count === undefined ? "" : state.faceUp ? "face up" : count === 1n ? "solution" : "solutions");
  byId("figure").classList.toggle("long", (count ?? 0) >= 1e7);
  if (state.typing !== "date") setValue("date", state.day);
  inputById("face-up").checked = state.faceUp;
  document.title = state.open.length ? `${described(state.open)} · ${data.name}` : data.name;
  document.body.dataset.mode = state.playing ? "play" : "solutions";
  byId("to-play").setAttribute("aria-pressed", `${state.playing}`);
  byId("to-solutions").setAttribute("aria-pressed", `${!state.playing}`);
};

/** @type {(view: View, finding: Finding) => void} */
const showStatus = ({ status, isSolved }, { answer, isWaiting, progress, hasFailed }) => {
  const search = hasFailed ? "This browser could not run the search." : isWaiting && !answer ? `${mode().searching}…` : "";
  const usual = search || (isChosen() || state.hand !== null ? status : choiceRemark());
  // While pieces are marked to be taken back, that advice stays beside a new message.
  setText("status", state.message && state.blamed.length ? `${state.message} ${usual}` : state.message || usual);
  byId("status").className = state.message || hasFailed ? "message" : answer && state.playing ? "answer" : isSolved ? "solved" : "";
  byId("player").setAttribute("aria-busy", `${isWaiting}`);
  byId("progress").hidden = progress === null;
  byId("progress").setAttribute("value", `${progress ?? 0}`);
  const command = !state.playing && (hasFailed || progress !== null) ? commandText(state.open, state.faceUp) : "";
  byId("elsewhere").hidden = !command;
  setText("command", command);
  byId("copy").hidden = !state.copy;
  setValue("copy", state.copy);
};

/** @type {(id: string, what: () => string, text: () => string, act: Act) => void} */
const bindCopy = (id, what, text, act) =>
  byId(id).addEventListener("click", async () => {
    act(() => {});
    try {
      await navigator.clipboard.writeText(text());
      act(() => (state.message = `Copied ${what()}.`));
    } catch {
      act(() => Object.assign(state, { message: "The browser would not copy it, so here it is.", copy: text() }));
      inputById("copy").select();
    }
  });

/** Starts the page, and returns the line under its title. */
export function explore() {
  const redraw = () => {
    const finding = find(mode().need());
    heed(finding);
    const view = mode().show(finding);
    showBoard(state.open, view.drawn);
    showRack(view.slots, mode().rackLabel);
    showOverview(state.open, state.faceUp);
    showHeading(finding);
    showStatus(view, finding);
  };
  /** @type {Act} */
  const act = (action, isInDateField = false) => {
    const [before, step, whole] = [{ ...state }, stepFragment(), fragment()];
    Object.assign(state, { message: "", copy: "", typing: "" });
    action(find(mode().need()));
    // Each digit typed changes the date, and one step is enough for them all.
    const amends = isInDateField && before.isMidStep;
    const isStep = stepFragment() !== step && !amends;
    state.isMidStep = state.typing === "date" && (amends || isStep);
    endStep(before, amends);
    if (location.hash || state.playing || fragment() !== whole) record(fragment(), memory(), isStep);
    redraw();
  };

  const find = createFinder(redraw);
  const showBoard = createBoard({
    pick: (cell) => act((finding) => mode().pickCell(cell, finding)),
    focus: (cell) => {
      state.aim = data.cells[cell].at;
      redraw();
    },
  });
  const showRack = createRack((piece, byKey) => {
    act((finding) => mode().pickPiece(piece, finding));
    if (byKey && state.playing) focusBoard();
  });
  const showOverview = createOverview((open) => act(() => select(open)));

  for (const [id, , action] of [...COMMON_CONTROLS, ...solutionsMode.controls, ...playMode.controls]) {
    if (id) byId(id).addEventListener("click", () => act(action));
  }
  shortcuts(() => {
    const controls = [...COMMON_CONTROLS, ...mode().controls];
    const isLive = (/** @type {string} */ key) => !state.drag || KEYS_IN_DRAG.includes(key);
    return Object.fromEntries(controls.flatMap(([, keys, action]) => keys.filter(isLive).map((key) => [key, () => act(action)])));
  });
  // On a phone, this brings the whole of play onto the screen.
  byId("to-play").addEventListener("click", () => bringIntoView("hint", "nearest"));
  followPointers(act, redraw);
  bindFields(act);
  bindCopy("copy-link", () => (link().startsWith("#") ? "the position. It goes after “.html” in the address of any copy of this page" : "the address of this position"), link, act);
  bindCopy("copy-text", () => "the board as the text that --board reads", () => boardText(state.open, state.put), act);
  byId("in-folder").hidden = !data.options?.isFile;
  byId("picker").hidden = byId("day-keys").hidden = !data.calendar;
  byId("modes").hidden = byId("play-key").hidden = !data.flat;
  byId("face-up-switch").hidden = byId("face-up-key").hidden = !hasFlips;
  byId("flip").hidden = byId("flip-key").hidden = !data.pieces.some((piece) => piece.mayFlip);

  /** @type {(day: string) => void} */
  const keepUp = (day) => {
    if (day === state.today) return;
    const before = { ...state };
    // An address that names no date stays on today by itself.
    if (location.hash) act(() => dawn(day));
    else readAddress();
    if (state.day !== before.day) state.message = `It is a new day, so the board has moved on from ${described(before.open)}.`;
    redraw();
  };
  addEventListener("popstate", () => {
    const before = { ...state };
    readAddress();
    state.message ||= lossSince(before);
    redraw();
  });
  addEventListener("pageshow", redraw);
  watchTheClock(keepUp);
  readAddress();
  // A reload goes on from the day on which the address was written.
  state.today = history.state?.today ?? state.today;
  keepUp(today());
  redraw();
  return `${counted(sumOver(rows, (row) => row.count), "solution")} in all`;
}
