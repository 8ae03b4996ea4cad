// A clickable heat map with its legend.

import { data } from "./data.js";
import { grouped, html, scrollToPlayer } from "./dom.js";
import { roving } from "./keys.js";

/**
 * @typedef {object} Tile
 * @property {string} key how it is selected
 * @property {number} value
 * @property {string} label what it is and its value, in words
 * @property {() => void} pick
 *
 * @typedef {object} HeatMap
 * @property {string} title
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {(row: number, column: number) => Tile | null} tile
 * @property {"zero" | "absent"} zero how a 0 looks: a warning, or just a gap
 * @property {string} zeroLabel what a 0 means
 * @property {boolean} dense whether tiles are too small for numbers
 */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

/** @type {(value: number) => string} */
const short = (value) => {
  if (value >= 1e15) return value.toExponential(0).replace("+", "");
  return value < 1000 ? `${value}` : compact.format(value).replace("K", "k");
};

/**
 * A map that is too wide scrolls by itself and says so. Any other scrolls with the page.
 * @type {(host: Element) => void}
 */
const markOverflow = (host) => {
  const grid = host.querySelector(".heat");
  host.classList.toggle("scrolls", grid !== null && grid.clientWidth > host.clientWidth + 1);
};

// `markOverflow` changes the size, which a ResizeObserver must not do within its own frame.
const overflow = new ResizeObserver((hosts) => requestAnimationFrame(() => hosts.forEach(({ target }) => markOverflow(target))));

/**
 * Replaces what is in `host` by the map.
 * @param {HTMLElement} host
 * @param {HeatMap} map
 * @returns {(key: string) => void} marks the tiles with this key as selected
 */
export function drawHeatMap(host, map) {
  const tiles = map.rows.map((_, row) => map.columns.map((_, column) => map.tile(row, column)));
  const values = tiles.flat().flatMap((tile) => (tile ? [tile.value] : []));
  const least = values.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  /** @type {(value: number) => string} */
  const shade = (value) => {
    const share = most > least ? (value ** 0.5 - least ** 0.5) / (most ** 0.5 - least ** 0.5) : 0.5;
    return value ? `h${Math.min(Math.floor(share * data.heatSteps), data.heatSteps - 1)}` : map.zero;
  };
  // Lines of the CSS grid count from 1, and the headers take the first.
  /** @type {(role: string, row: number, column: number, text: string) => HTMLElement} */
  const gridCell = (role, row, column, text) =>
    html("div", { role, style: `--row:${row + 2};--column:${column + 2}` }, text);

  const readout = html("p", { class: "readout", "aria-hidden": "true" });
  const tops = map.columns.map((name, column) => gridCell("columnheader", -1, column, name));
  const sides = map.rows.map((name, row) => gridCell("rowheader", row, -1, name));
  /** @type {(import("./keys.js").Target & {tile: Tile})[]} */
  const targets = [];
  const body = tiles.map((line, y) => {
    const cells = line.map((tile, x) => {
      const element = gridCell("gridcell", y, x, "");
      if (!tile) return element;
      element.className = `tile ${shade(tile.value)}`;
      const [number, mark] = tile.value ? [short(tile.value), ""] : map.zero === "zero" ? ["0", "×"] : ["", ""];
      element.textContent = map.dense ? mark : number;
      element.classList.toggle("long", number.length > 3);
      element.title = tile.label;
      element.setAttribute("aria-label", tile.label);
      for (const type of ["pointerenter", "focus"]) {
        element.addEventListener(type, () => readout.replaceChildren(tile.label));
      }
      /** @type {(byPointer: boolean) => void} */
      const activate = (byPointer) => {
        tile.pick();
        if (byPointer) scrollToPlayer();
      };
      targets.push({ element, x, y, activate, tile });
      return element;
    });
    return html("div", { role: "row" }, sides[y], ...cells);
  });

  const style = `--rows:${map.rows.length};--columns:${map.columns.length}`;
  const grid = html("div", { class: map.dense ? "heat dense" : "heat", role: "grid", style });
  grid.setAttribute("aria-label", map.title);
  const corner = Object.assign(gridCell("gridcell", -1, -1, ""), { className: "corner" });
  grid.append(html("div", { role: "row" }, corner, ...tops), ...body);
  const key = legend(least, most, values.includes(0) ? map : null);
  const scroller = html("div", { class: "scroller" }, grid);
  const more = html("p", { class: "more", "aria-hidden": "true" }, "Scroll the map for more →");
  host.replaceChildren(more, scroller, html("div", { class: "caption" }, readout, key));
  overflow.observe(host);
  markOverflow(host);
  const enterAt = roving(targets, () => getComputedStyle(grid).getPropertyValue("--turned") !== "");

  /** @type {typeof targets} */
  let chosen = [];
  const describeChosen = () => readout.replaceChildren(chosen[0]?.tile.label ?? "");
  grid.addEventListener("pointerleave", describeChosen);
  /** @type {(isChosen: boolean) => void} */
  const mark = (isChosen) => {
    for (const { element, x, y } of chosen) {
      element.setAttribute("aria-selected", `${isChosen}`);
      for (const header of [tops[x], sides[y]]) header.classList.toggle("current", isChosen);
    }
  };
  return (wanted) => {
    mark(false);
    chosen = targets.filter((target) => target.tile.key === wanted);
    mark(true);
    if (!grid.contains(document.activeElement)) enterAt(chosen[0]?.element);
    describeChosen();
  };
}

/** @type {(least: number, most: number, withZero: HeatMap | null) => HTMLElement} */
const legend = (least, most, withZero) => {
  /** @type {(shade: string) => HTMLElement} */
  const swatch = (shade) => html("span", { class: `swatch ${shade}` }, shade === "zero" ? "×" : "");
  const steps = Array.from({ length: data.heatSteps }, (_, step) => swatch(`h${step}`));
  const [low, high] = [least, most].map((value) => html("span", {}, value < 1e7 ? grouped(value) : short(value)));
  const scale = [low, ...steps, high];
  const zero = withZero ? [html("div", {}, swatch(withZero.zero), html("span", {}, withZero.zeroLabel))] : [];
  return html("div", { class: "legend", "aria-hidden": "true" }, ...(most > least ? [html("div", {}, ...scale)] : []), ...zero);
};
