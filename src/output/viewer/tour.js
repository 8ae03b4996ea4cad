// Stepping through a tour: one solution a day, with the pieces that move picked out.

import { createBoard } from "./board.js";
import { dayOf, days, described, heading, labelsOn, months, nameOf, spelled, today } from "./calendar.js";
import { data, solutionAt } from "./data.js";
import { byId, counted, fact, grouped, inputById, listed, offerDownload, setEnabled, setFragment, setText } from "./dom.js";
import { drawHeatMap } from "./heat.js";
import { shortcuts } from "./keys.js";

/** How long a day is on show while the tour plays, in milliseconds. */
const PACE = 1100;

/**
 * The pieces that cover other cells than on the day before.
 * @type {(index: number) => boolean[]}
 */
const movedOn = (index) => {
  const before = new Set(solutionAt(Math.max(index - 1, 0)).map((placed) => placed.key));
  return solutionAt(index).map((placed) => !before.has(placed.key));
};

/** @type {(moves: number[], go: (index: number) => void) => (day: string) => void} */
const createTourOverview = (moves, go) => {
  const indices = new Map(data.tour.map((day, index) => [day, index]));
  const lines = [...new Set(data.tour.map((day) => day.slice(0, 7)))].map((month) => month.split("-").map(Number));
  const oneYear = lines[0][0] === lines[lines.length - 1][0];
  const [sum, most] = [moves.reduce((a, b) => a + b), moves.reduce((a, b) => Math.max(a, b))];
  const busiest = moves.indexOf(most);
  setText(
    "facts",
    fact("Pieces moved", grouped(sum), `over ${counted(moves.length, "day")}`),
    fact("On average", (sum / Math.max(moves.length - 1, 1)).toFixed(2), "from one day to the next"),
    fact("Busiest day", described(labelsOn(data.tour[busiest])), counted(most, "piece"), () => go(busiest)),
  );
  const title = "Pieces moved each day";
  byId("dates").hidden = false;
  setText("dates-title", title);
  setText("dates-hint", "Pick a day to put it on the board.");
  offerDownload("dates-csv", data.datesCsv);
  return drawHeatMap(byId("dates-map"), {
    title,
    rows: lines.map(([year, month]) => nameOf(months[month - 1]) + (oneYear ? "" : `\n${year}`)),
    columns: days.map(nameOf),
    dense: false,
    zero: "absent",
    zeroLabel: "the start",
    tile: (line, column) => {
      const key = dayOf(lines[line][0], lines[line][1] - 1, column);
      const index = indices.get(key);
      if (index === undefined) return null;
      const label = `${spelled(key, { dateStyle: "medium" })}: ${counted(moves[index], "piece")} moved`;
      return { key, value: moves[index], label, pick: () => go(index) };
    },
  });
};

/** @type {(index: number, showBoard: ReturnType<typeof createBoard>) => void} */
const showDay = (index, showBoard) => {
  const [day, solution, moved] = [data.tour[index], solutionAt(index), movedOn(index)];
  showBoard(labelsOn(day), solution).forEach((element, slot) => {
    element.classList.toggle("moved", moved[slot]);
    element.classList.toggle("resting", index > 0 && !moved[slot]);
  });
  const names = solution.filter((_, slot) => moved[slot]).map((placed) => placed.piece.name);
  setText("eyebrow", `${spelled(day, { weekday: "long" })}, day ${grouped(index + 1)} of ${grouped(data.tour.length)}`);
  setText("selection", heading(labelsOn(day)));
  setText("count", index ? `${names.length}` : "");
  setText("unit", index ? "to move" : "");
  setText("status", index ? `Move ${listed(names)}. Faded pieces stay where they were.` : "Start with this solution.");
  if (inputById("date").value !== day) inputById("date").value = day;
  inputById("day").value = `${index}`;
  inputById("day").setAttribute("aria-valuetext", spelled(day, { dateStyle: "long" }));
  setEnabled(byId("previous-day"), index > 0);
  setEnabled(byId("next-day"), index < data.tour.length - 1);
};

/** Starts the page, and returns the line under its title. */
export function tour() {
  const last = data.tour.length - 1;
  let [index, timer] = [0, 0];
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    setText("play", "Play");
  };
  /** @type {(to: number) => void} */
  const show = (to) => {
    index = Math.max(0, Math.min(to, last));
    showDay(index, showBoard);
    markDay(data.tour[index]);
  };
  /** @type {(to: number) => void} */
  const advance = (to) => {
    show(to);
    setFragment(`day=${data.tour[index]}`);
    if (index === last) pause();
  };
  /** @type {(to: number) => void} */
  const go = (to) => {
    pause();
    advance(to);
  };
  const play = () => {
    if (timer) return pause();
    timer = setInterval(() => advance(index + 1), PACE);
    setText("play", "Pause");
    advance(index === last ? 0 : index + 1);
  };
  const showBoard = createBoard(null);
  const markDay = createTourOverview(data.tour.map((_, at) => movedOn(at).filter(Boolean).length), go);

  const [date, slider] = [inputById("date"), inputById("day")];
  Object.assign(date, { min: data.tour[0], max: data.tour[last] });
  slider.max = `${last}`;
  date.addEventListener("change", () => data.tour.includes(date.value) && go(data.tour.indexOf(date.value)));
  slider.addEventListener("input", () => go(Number(slider.value)));
  byId("previous-day").addEventListener("click", () => go(index - 1));
  byId("next-day").addEventListener("click", () => go(index + 1));
  byId("today").addEventListener("click", () => go(data.tour.indexOf(today())));
  byId("today").hidden = !data.tour.includes(today());
  byId("play").addEventListener("click", play);
  shortcuts({ arrowleft: () => go(index - 1), arrowright: () => go(index + 1), p: play });

  const load = () => show(data.tour.indexOf(new URLSearchParams(location.hash.slice(1)).get("day") ?? ""));
  addEventListener("hashchange", load);
  load();
  const [from, to] = [0, last].map((at) => spelled(data.tour[at], { dateStyle: "medium" }));
  return `a tour from ${from} to ${to}`;
}
