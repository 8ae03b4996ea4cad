// Everything beside the board: the headline figures and the heat maps of dates and pairs.

import { days, described, isRealDate, months, nameOf, partsOf, weekdays } from "./calendar.js";
import { countOf, data, fromFile, hasFlips, keyOf, offerOf, rowOf, rows, sumOver } from "./data.js";
import { byId, counted, download, fact, grouped, html, scrollToPlayer, setText } from "./dom.js";
import { drawHeatMap } from "./heat.js";
import { tableFile } from "./texts.js";

/**
 * @typedef {(open: number[]) => void} Select
 * @typedef {(open: number[], faceUp: boolean) => void} Show
 * @typedef {import("./data.js").Row} Row
 */

const dateRows = rows.filter((row) => isRealDate(row.open));
const choice = rows.every((row) => row.open.length === 2) ? "pair" : "choice";
/** A map of pairs with more labels than this would be too slow to draw and too fine to read. */
const MOST_LABELS = 100;

/** @type {{zero: "zero" | "absent", zeroLabel: string}} */
const zeroStyle = fromFile ? { zero: "absent", zeroLabel: "none in the file" } : { zero: "zero", zeroLabel: "no solution" };

/** @type {(faceUp: boolean) => string} */
const solutionNoun = (faceUp) => (faceUp ? "face-up solution" : "solution");

/** @type {(faceUp: boolean, by: string) => string} */
const mapTitle = (faceUp, by) => `${faceUp ? "Face-up solutions" : "Solutions"}${fromFile ? " in the file," : ""} by ${by}`;

/** @type {(open: number[], faceUp: boolean, select: Select) => import("./heat.js").Tile | null} */
const tileOf = (open, faceUp, select) => {
  const row = rowOf(open);
  if (!row) return null;
  const amount = (fromFile ? `${grouped(offerOf(row, faceUp))} of ` : "") + counted(countOf(row, faceUp), solutionNoun(faceUp));
  return { key: keyOf(open), value: Number(offerOf(row, faceUp)), label: `${described(open)}: ${amount}`, pick: () => select(open) };
};

/** @type {(select: Select) => Show} */
const createFacts = (select) => {
  const [some, noun] = dateRows.length ? [dateRows, "date"] : [rows, choice];
  let [current, drawn] = ["", /** @type {boolean | null} */ (null)];
  /** @type {(faceUp: boolean) => HTMLElement[]} */
  const facts = (faceUp) => {
    const counts = some.map((row) => countOf(row, faceUp)).filter(Boolean).sort((a, b) => Number(a - b));
    /** @type {(title: string, count: bigint | undefined) => HTMLElement[]} */
    const extreme = (title, count) => {
      if (count === undefined) return [];
      const tied = some.filter((row) => countOf(row, faceUp) === count);
      // Each press goes on to the next of those that tie.
      const pick = () => {
        select(tied[(tied.findIndex((row) => keyOf(row.open) === current) + 1) % tied.length].open);
        scrollToPlayer();
      };
      const [first, amount] = [described(tied[0].open), counted(count, "solution")];
      if (tied.length === 1) return [fact(`${title} ${noun}`, first, amount, pick)];
      return [fact(`${title} ${noun}s`, `${grouped(tied.length)} tie`, `${amount} each, such as ${first}`, pick)];
    };
    /** @type {(has: (row: Row) => unknown) => number} */
    const those = (has) => some.filter(has).length;
    const [solvable, unflipped] = [those((row) => row.count), those((row) => row.faceUp)];
    const last = fromFile ? fact("In the file", counted(those((row) => offerOf(row, faceUp)), noun), `of ${grouped(counts.length)} solvable`)
      : hasFlips ? fact("Solvable face up", counted(unflipped, noun), `${grouped(solvable - unflipped)} more with flips`)
      : fact("Solvable", counted(solvable, noun), data.flat ? "with no piece turned over" : `of ${grouped(some.length)}`);
    const total = grouped(sumOver(some, (row) => countOf(row, faceUp)));
    const first = fact(faceUp ? "Face-up solutions" : "Solutions", total, `over ${counted(some.length, noun)}`);
    return [first, ...extreme("Hardest", counts.at(0)), ...extreme("Easiest", counts.at(-1)), last];
  };
  return (open, faceUp) => {
    if (drawn !== faceUp) byId("facts").replaceChildren(...facts(faceUp));
    [current, drawn] = [keyOf(open), faceUp];
  };
};

const showFileNotice = () => {
  const [held, all] = [sumOver(rows, (row) => offerOf(row, false)), sumOver(rows, (row) => row.count)];
  byId("notice").hidden = false;
  setText("notice", `This page shows the solutions from a file: ${grouped(held)} of the puzzle's ${counted(all, "solution")}.`);
};

/**
 * A map that is drawn again when the labels that all its tiles share change, or what it counts.
 * @param {string} id
 * @param {(shared: number[], faceUp: boolean) => import("./heat.js").HeatMap} describe
 * @returns {(shared: number[], open: number[], faceUp: boolean) => void}
 */
const lazyMap = (id, describe) => {
  /** @type {{key: string, mark: (key: string) => void, marked?: string} | undefined} */
  let drawn;
  byId(id).hidden = false;
  return (shared, open, faceUp) => {
    const key = `${keyOf(shared)} ${faceUp}`;
    if (drawn?.key !== key) {
      const map = describe(shared, faceUp);
      setText(`${id}-title`, map.title);
      drawn = { key, mark: drawHeatMap(byId(`${id}-map`), map) };
    }
    if (drawn.marked !== keyOf(open)) drawn.mark(keyOf(open));
    drawn.marked = keyOf(open);
  };
};

/** @type {(select: Select) => Show} */
const createDateMap = (select) => {
  setText("dates-hint", "Pick a date to put it on the board.");
  const show = lazyMap("dates", (shared, faceUp) => ({
    title: mapTitle(faceUp, "date"),
    rows: months.map(nameOf),
    // Numbers, since a board's own names for the days may be wider than a tile.
    columns: days.map((_, day) => `${day + 1}`),
    dense: false,
    ...zeroStyle,
    tile: (month, day) => {
      const open = [months[month], days[day], ...shared];
      return isRealDate(open) ? tileOf(open, faceUp, select) : null;
    },
  }));

  /** @type {Parameters<Show>} */
  let current = [[], false];
  let weekday = weekdays.slice(0, 1);
  const tabs = weekdays.map((label) => {
    const tab = html("button", { type: "button" }, nameOf(label));
    tab.addEventListener("click", () => {
      const parts = partsOf(current[0]);
      weekday = [label];
      if (parts) select([months[parts.month], days[parts.day], label]);
      else update(...current);
    });
    return tab;
  });
  byId("weekdays").append(...tabs);
  byId("weekdays").hidden = !tabs.length;

  /** @type {Show} */
  const update = (open, faceUp) => {
    current = [open, faceUp];
    if (partsOf(open)) weekday = open.filter((label) => weekdays.includes(label));
    tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", `${weekdays[at] === weekday[0]}`));
    show(weekday, open, faceUp);
  };
  return update;
};

/**
 * Where more than two labels stay open, the map varies two and keeps the rest as selected.
 * @type {(select: Select) => Show}
 */
const createPairMap = (select) => {
  const names = data.labels.map((label) => label.name);
  const show = lazyMap("pairs", (shared, faceUp) => {
    const kept = shared.length ? `, with ${described(shared)} open too` : "";
    setText("pairs-hint", `Any two cells${kept}. Pick them here or on the board.`);
    /** @type {(a: number, b: number) => import("./heat.js").Tile | null} */
    const tile = (a, b) => tileOf([a, b, ...shared], faceUp, select);
    return { title: mapTitle(faceUp, "pair of cells"), rows: names, columns: names, dense: names.length > 12, ...zeroStyle, tile };
  });
  let shared = (rows.find((row) => row.open.length >= 2)?.open ?? []).slice(2);
  return (open, faceUp) => {
    const weekdayLast = [...open].sort((a, b) => +weekdays.includes(a) - +weekdays.includes(b));
    if (rowOf(open) && open.length >= 2) shared = weekdayLast.slice(2);
    show(shared, open, faceUp);
  };
};

/**
 * @param {Select} select what picking a tile does
 * @returns {Show} marks a selection on the maps
 */
export function createOverview(select) {
  if (fromFile) showFileNotice();
  byId("pairs-csv").hidden = !data.pairsCsv;
  const maps = dateRows.length ? [createDateMap(select)] : [];
  if (rows.some((row) => row.open.length >= 2) && data.labels.length <= MOST_LABELS) {
    maps.push(createPairMap(select));
  } else if (rows.length > 1) {
    byId("pairs").hidden = false;
    setText("pairs-title", "Every choice of open cells");
    setText("pairs-hint", "Pick cells on the board, or download all the counts.");
  }
  byId("main").classList.toggle("alone", !maps.length);
  if (rows.length > 1) maps.push(createFacts(select));
  return (open, faceUp) => {
    maps.forEach((update) => update(open, faceUp));
    byId("dates-csv").onclick = () => download(tableFile("dates", faceUp));
    byId("pairs-csv").onclick = () => download(tableFile("pairs", faceUp));
  };
}
