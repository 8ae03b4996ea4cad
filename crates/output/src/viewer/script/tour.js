// Stepping through a tour: one solution a day, with the pieces that move picked out.

import { createBoard, drawnAs } from "./board.js";
import { dayOf, days, heading, isDay, labelsOn, months, nameOf, spelled, today, yearOf } from "./calendar.js";
import { data } from "./data.js";
import { byId, counted, download, fact, grouped, inputById, listed, scrollToPlayer, setEnabled, setText, setValue } from "./dom.js";
import { drawHeatMap } from "./heat.js";
import { record, watchTheClock } from "./journal.js";
import { shortcuts } from "./keys.js";
import { isFlipped, placeOf, shelfReader } from "./rules.js";

/** How long a day is on show while the tour plays, in milliseconds. */
const PACE = 1100;

const stops = [...data.tour.keys()].map(shelfReader(data, data.tour.length ? data.shelves[0][3] : ""));

/**
 * The one state of a tour's page. `typing` tells that the date field is unfinished.
 * @type {{index: number, timer: number, message: string, typing: boolean}}
 */
const journey = { index: 0, timer: 0, message: "", typing: false };

/** @type {(day: string) => string} */
const dated = (day) => spelled(day, { dateStyle: "medium" });

const span = () => `from ${dated(data.tour[0])} to ${dated(data.tour[stops.length - 1])}`;

/**
 * The pieces that cover other cells than on the day before.
 * @type {(index: number) => boolean[]}
 */
const movedOn = (index) => {
  const before = new Set(stops[Math.max(index - 1, 0)].map((put) => placeOf(data, put)));
  return stops[index].map((put) => !before.has(placeOf(data, put)));
};

/** @type {(moves: number[], go: (index: number) => void) => (day: string) => void} */
const createTourOverview = (moves, go) => {
  const indices = new Map(data.tour.map((day, index) => [day, index]));
  const lines = [...new Set(data.tour.map((day) => day.slice(0, 7)))].map((month) => month.split("-").map(Number));
  const oneYear = lines[0][0] === lines[lines.length - 1][0];
  const [sum, most] = [moves.reduce((a, b) => a + b), moves.reduce((a, b) => Math.max(a, b))];
  const busiest = [...moves.keys()].filter((index) => moves[index] === most);
  const nextBusiest = () => {
    go(busiest.find((index) => index > journey.index) ?? busiest[0]);
    scrollToPlayer();
  };
  const tie = busiest.length > 1 ? `, as on ${counted(busiest.length - 1, "other day")}` : "";
  byId("facts").append(
    fact("Pieces moved", grouped(sum), `over ${counted(moves.length, "day")}`),
    fact("On average", (sum / Math.max(moves.length - 1, 1)).toFixed(2), "from one day to the next"),
    fact("Busiest day", dated(data.tour[busiest[0]]), counted(most, "piece") + tie, nextBusiest),
  );
  const title = "Pieces moved each day";
  byId("dates").hidden = false;
  byId("dates-map").classList.toggle("years", !oneYear);
  setText("dates-title", title);
  setText("dates-hint", "Pick a day to put it on the board.");
  byId("dates-csv").onclick = () => data.datesCsv && download(data.datesCsv);
  return drawHeatMap(byId("dates-map"), {
    title,
    rows: lines.map(([year, month]) => nameOf(months[month - 1]) + (oneYear ? "" : `\n${year}`)),
    columns: days.map((_, day) => `${day + 1}`),
    dense: false,
    zero: "absent",
    zeroLabel: "the start",
    tile: (line, column) => {
      const key = dayOf(lines[line][0], lines[line][1] - 1, column);
      const index = indices.get(key);
      if (index === undefined) return null;
      const label = `${dated(key)}: ${counted(moves[index], "piece")} moved`;
      return { key, value: moves[index], label, pick: () => go(index) };
    },
  });
};

/** @type {(showBoard: ReturnType<typeof createBoard>) => void} */
const showDay = (showBoard) => {
  const { index, timer, message, typing } = journey;
  const [day, solution, moved] = [data.tour[index], stops[index], movedOn(index)];
  showBoard(labelsOn(day), solution.map((put, slot) => drawnAs(put, moved[slot] ? "moved" : index ? "resting" : "")));
  const names = solution.filter((_, slot) => moved[slot]).map((put) => data.pieces[put.piece].name);
  const task = index ? `Move ${listed(names)}. Faded pieces stay where they were.` : "Start with this solution.";
  const dots = solution.some((put) => isFlipped(data, put)) ? " Dotted pieces are turned over." : "";
  setText("eyebrow", `A ${spelled(day, { weekday: "long" })} in ${yearOf(day)}, day ${grouped(index + 1)} of ${grouped(stops.length)}`);
  setText("selection", heading(labelsOn(day)));
  setText("count", index ? `${names.length}` : "");
  setText("unit", index ? "to move" : "");
  setText("status", message || task + dots);
  byId("status").className = message ? "message" : "";
  setText("play", timer ? "Pause" : "Play");
  if (!typing) setValue("date", day);
  setValue("day", `${index}`);
  inputById("day").setAttribute("aria-valuetext", spelled(day, { dateStyle: "long" }));
  setEnabled(byId("previous-day"), index > 0);
  setEnabled(byId("next-day"), index < stops.length - 1);
  byId("today").hidden = !data.tour.includes(today());
};

/** Starts the page, and returns the line under its title. */
export function tour() {
  const last = stops.length - 1;
  const show = () => {
    showDay(showBoard);
    markDay(data.tour[journey.index]);
  };
  /** @type {(change: Partial<typeof journey>) => void} */
  const halt = (change) => {
    clearInterval(journey.timer);
    Object.assign(journey, { timer: 0, message: "", typing: false }, change);
    show();
  };
  /** @type {(to: number, isStep?: boolean, typing?: boolean) => void} */
  const go = (to, isStep = false, typing = false) => {
    const index = Math.max(0, Math.min(to, last));
    record(`day=${data.tour[index]}`, null, isStep && index !== journey.index);
    halt({ index, typing });
  };
  const advance = () => {
    go(journey.index === last ? 0 : journey.index + 1);
    if (journey.index < last) journey.timer = setInterval(advance, PACE);
    show();
  };
  const play = () => (journey.timer ? halt({}) : advance());
  const showBoard = createBoard(null);
  const markDay = createTourOverview(stops.map((_, at) => movedOn(at).filter(Boolean).length), (to) => go(to, true));

  const [date, slider] = [inputById("date"), inputById("day")];
  Object.assign(date, { min: data.tour[0], max: data.tour[last] });
  slider.max = `${last}`;
  date.addEventListener("input", () => {
    if (data.tour.includes(date.value)) return go(data.tour.indexOf(date.value), !journey.typing, true);
    const fault = isDay(date.value) ? `The tour runs ${span()}` : "The field holds no real date";
    halt({ typing: true, message: `${fault}, so the board stays on ${dated(data.tour[journey.index])}.` });
  });
  date.addEventListener("blur", () => journey.typing && halt({ message: journey.message }));
  slider.addEventListener("input", () => go(Number(slider.value)));
  byId("previous-day").addEventListener("click", () => go(journey.index - 1));
  byId("next-day").addEventListener("click", () => go(journey.index + 1));
  byId("today").addEventListener("click", () => go(data.tour.indexOf(today()), true));
  byId("play").addEventListener("click", play);
  shortcuts(() => ({ arrowleft: () => go(journey.index - 1), arrowright: () => go(journey.index + 1), p: play }));

  const load = () => {
    const index = data.tour.indexOf(new URLSearchParams(location.hash.slice(1)).get("day") ?? "");
    const message = index < 0 && location.hash ? `The address names no day of this tour, which runs ${span()}.` : "";
    halt({ index: Math.max(index, 0), message });
  };
  addEventListener("popstate", load);
  watchTheClock(show);
  load();
  return `a tour ${span()}`;
}
