// Choosing open cells, and revealing and stepping through their solutions.

import { createBoard, createRack } from "./board.js";
import { dayAfter, dayShown, described, heading, isDay, isRealDate, labelsOn, nameOf, partsOf, spelled, today } from "./calendar.js";
import { data, keyOf, rowOf, rows, solutionAt, sumOfCounts } from "./data.js";
import { byId, counted, grouped, html, inputById, listed, setEnabled, setFragment, setText } from "./dom.js";
import { shortcuts } from "./keys.js";
import { createOverview } from "./overview.js";

/** @import { Placed } from "./data.js" */

const allSlots = data.pieces.map((_, slot) => slot);

/** What is selected. The address holds all of it but the year. */
const state = {
  /** @type {number[]} the open labels, oldest first */
  open: [],
  /** the day that they show, or "" */
  day: "",
  /** which of the solutions on offer */
  index: 0,
  /** @type {Set<number>} the pieces that are revealed */
  shown: new Set(),
  faceUp: false,
};

/** @type {(open: number[]) => number} */
const areaOf = (open) => open.reduce((area, label) => area + data.labels[label].area, 0);

/**
 * How many of the selection's solutions can be shown. Face-up ones come first.
 * @type {() => number}
 */
const onOffer = () => {
  const { first, held } = rowOf(state.open) ?? { first: 0, held: 0 };
  if (!state.faceUp) return held;
  let [low, high] = [0, held];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (solutionAt(first + middle).some((placed) => placed.flipped)) high = middle;
    else low = middle + 1;
  }
  return low;
};

/** @type {() => Placed[]} */
const currentSolution = () => (onOffer() ? solutionAt((rowOf(state.open)?.first ?? 0) + state.index) : []);

/**
 * Starts on other cells, with nothing given away unless the page is there to show a file.
 * @type {(open: number[], day?: string) => void}
 */
const select = (open, day = dayShown(open, state.day || today())) => {
  Object.assign(state, { open, day, index: 0, shown: new Set(data.mode === "file" ? allSlots : []) });
};

/** @type {(day: string) => void} */
const selectDay = (day) => {
  if (data.calendar && isDay(day)) select(labelsOn(day), day);
};

/**
 * A click on an open cell closes it. On another it adds to the selection, or starts a new one.
 * @type {(label: number) => void}
 */
const pickCell = (label) => {
  if (state.open.includes(label)) return select(state.open.filter((other) => other !== label));
  const open = rowOf(state.open) ? [label] : [...state.open, label];
  while (open.length > 1 && areaOf(open) > data.openArea) open.shift();
  select(open);
};

/** Reveals pieces from the top left, as `solve --hint` does. */
const revealOne = () => {
  const solution = currentSolution();
  const hidden = allSlots.filter((slot) => solution[slot] && !state.shown.has(slot));
  if (hidden.length) state.shown.add(hidden.sort((a, b) => solution[a].cell - solution[b].cell)[0]);
};

const toggleAll = () => {
  if (onOffer()) state.shown = new Set(state.shown.size === allSlots.length ? [] : allSlots);
};

/** @type {(slot: number) => void} */
const togglePiece = (slot) => {
  if (onOffer() && !state.shown.delete(slot)) state.shown.add(slot);
};

/**
 * On an empty board there would be no step to see, so the first one shows the solution.
 * @type {(by: number) => void}
 */
const step = (by) => {
  const count = onOffer();
  if (!state.shown.size) toggleAll();
  else if (count) state.index = (state.index + by + count) % count;
};

const toggleFaceUp = () => {
  state.faceUp = !state.faceUp;
  if (state.index >= onOffer()) state.index = 0;
};

/** @type {() => string} */
const fragment = () => {
  const show = state.shown.size === allSlots.length ? "all" : [...state.shown].map((slot) => slot + 1).join();
  return [
    `open=${state.open.map((label) => encodeURIComponent(nameOf(label))).join("+")}`,
    ...(state.index ? [`solution=${state.index + 1}`] : []),
    ...(show ? [`show=${show}`] : []),
    ...(state.faceUp ? ["face-up"] : []),
  ].join("&");
};

/** Reads the address. Whatever in it makes no sense gives way to the usual start. */
const readFragment = () => {
  const given = new URLSearchParams(location.hash.slice(1));
  // Labels hold no spaces, so the `+` that reads as one can separate them.
  const names = new Set(given.get("open")?.split(" ").filter(Boolean));
  const open = [...names].map((name) => data.labels.findIndex((label) => label.name === name));
  state.faceUp = given.has("face-up");
  if (!given.has("open") || open.includes(-1) || areaOf(open) > data.openArea) {
    select([]);
    selectDay(today());
    const usable = rowOf(state.open) && (data.mode !== "file" || onOffer());
    if (!usable) select(rows.find((row) => row.held)?.open ?? []);
    return;
  }
  select(open);
  const index = Number(given.get("solution")) - 1;
  if (Number.isInteger(index) && index >= 0 && index < onOffer()) state.index = index;
  const show = given.get("show")?.split(",");
  if (show) state.shown = new Set(allSlots.filter((slot) => show[0] === "all" || show.includes(`${slot + 1}`)));
};

/** @type {() => string} */
const eyebrow = () => {
  if (state.day === today()) return `Today, ${spelled(state.day, { weekday: "long" })}`;
  if (state.day) return `A ${spelled(state.day, { weekday: "long" })} in ${Number(state.day.slice(0, 4))}`;
  if (partsOf(state.open) && !isRealDate(state.open)) return "Not a real date";
  return data.openArea ? "Open cells" : "";
};

/**
 * The sentence under the board.
 * @type {(solution: Placed[]) => (Node | string)[]}
 */
const explanation = (solution) => {
  const row = rowOf(state.open);
  if (!row) {
    const missing = data.openArea - areaOf(state.open);
    if (missing > 0) return [`Pick ${counted(missing, state.open.length ? "more cell" : "cell")} to leave open.`];
    if (!missing) return ["This puzzle has too many choices of cells for one page. Pick a date."];
    return [`The pieces leave just ${counted(data.openArea, "cell")} open. Pick others.`];
  }
  if (!row.count) return [`No solution leaves ${described(state.open) || "nothing"} open.`];
  if (state.faceUp && !row.faceUp) return ["Every solution needs a piece turned over."];
  if (!solution.length && data.mode === "file") return ["The file holds none of these solutions."];
  if (!solution.length) {
    const command = `solve --cells ${state.open.map(nameOf).join()}${state.faceUp ? " --no-flip" : ""}`;
    return ["This page has no room for them. With this puzzle, run ", html("code", {}, command)];
  }
  const count = state.faceUp ? row.faceUp : row.count;
  const holder = data.mode === "file" ? "The file" : "This page";
  const held = onOffer() < count ? ` ${holder} holds ${grouped(onOffer())} of the ${grouped(count)}.` : "";
  if (state.shown.size < allSlots.length) {
    const faceUp = !row.faceUp ? "Every solution needs a piece turned over."
      : row.faceUp === row.count ? "No solution turns a piece over."
      : `${grouped(row.faceUp)} of the solutions ${row.faceUp === 1n ? "has" : "have"} every piece face up.`;
    return [state.shown.size ? `${state.shown.size} of ${allSlots.length} pieces revealed.` : faceUp, held];
  }
  const flipped = solution.filter((placed) => placed.flipped).map((placed) => placed.piece.name);
  const flips = flipped.length ? `turns over ${listed(flipped)} (dotted)` : "has every piece face up";
  return [`Solution ${grouped(state.index + 1)} ${flips}.`, held];
};

const showControls = () => {
  const [row, offered] = [rowOf(state.open), onOffer()];
  const count = row && (state.faceUp ? row.faceUp : row.count);
  setText("eyebrow", eyebrow());
  setText("selection", heading(state.open) || (data.openArea ? "Pick cells" : "The whole board"));
  setText("count", count === undefined ? "" : grouped(count));
  setText("unit", count === undefined ? "" : state.faceUp ? "face up" : count === 1n ? "solution" : "solutions");
  setText("position", offered ? `${grouped(state.index + 1)} of ${grouped(offered)}` : "none");
  setText("show-all", offered && state.shown.size === allSlots.length ? "Hide all" : "Show all");
  setEnabled(byId("reveal"), offered > 0 && state.shown.size < allSlots.length);
  for (const id of ["show-all", "previous", "next"]) setEnabled(byId(id), offered > 0);
  inputById("face-up").checked = state.faceUp;
  // Setting the same value again would interrupt someone who is typing a year.
  if (inputById("date").value !== state.day) inputById("date").value = state.day;
  document.title = state.open.length ? `${described(state.open)} · ${data.name}` : data.name;
};

/** Starts the page, and returns the line under its title. */
export function explore() {
  /** @type {<T>(action: (value: T) => void) => (value: T) => void} */
  const acting = (action) => (value) => {
    action(value);
    show();
    setFragment(fragment());
  };
  const showBoard = createBoard(data.openArea ? acting(pickCell) : null);
  const showRack = createRack(acting(togglePiece));
  const showOverview = createOverview(
    acting((open) => {
      if (keyOf(open) !== keyOf(state.open)) select(open);
    }),
  );
  const show = () => {
    const solution = currentSolution();
    showBoard(state.open, solution.filter((_, slot) => state.shown.has(slot)));
    showRack(solution.length ? state.shown : new Set(), solution.length > 0);
    showOverview(state.open);
    showControls();
    setText("status", ...explanation(solution));
  };

  /** @type {[id: string, key: string, action: () => void][]} */
  const controls = [
    ["previous", "arrowleft", () => step(-1)],
    ["next", "arrowright", () => step(1)],
    ["previous-day", "shift+arrowleft", () => selectDay(dayAfter(state.day || today(), -1))],
    ["next-day", "shift+arrowright", () => selectDay(dayAfter(state.day || today(), 1))],
    ["today", "t", () => selectDay(today())],
    ["reveal", "r", revealOne],
    ["show-all", "a", toggleAll],
    ["face-up", "f", toggleFaceUp],
  ];
  for (const [id, , action] of controls) byId(id).addEventListener("click", acting(action));
  shortcuts(Object.fromEntries(controls.map(([, key, action]) => [key, () => acting(action)(null)])));
  const date = inputById("date");
  date.addEventListener("change", () => isDay(date.value) && acting(selectDay)(date.value));
  byId("picker").hidden = !data.calendar;

  const load = () => {
    readFragment();
    show();
  };
  addEventListener("hashchange", load);
  load();
  return `${counted(sumOfCounts(rows), "solution")} in all`;
}
