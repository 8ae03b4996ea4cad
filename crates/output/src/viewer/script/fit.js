// Fits a broad board to a narrow window: the layers of a solid wrap into rows, and a long strip scrolls.

import { PITCH, data } from "./data.js";
import { byId, svg } from "./dom.js";

/** The scale at which a board is shown once it wraps or scrolls. */
const READABLE_SCALE = 0.6;
/** Scrolling hides a part of the board, so it starts only below this scale. */
const LEAST_SCALE = 0.4;
/** The room between two rows of layers, and from the centre of a cell to the outside of the frame. */
const [ROW_GAP, RIM] = [12, 33];

/** Whether the board needs the whole width of the page. */
export const isBroad = !data.flat || data.size[0] > Math.max(12 * PITCH, 2.5 * data.size[1]);

const [firstCell, lastCell] = [data.cells[0], data.cells[data.cells.length - 1]];
const layerCount = data.flat ? 1 : lastCell.point[0] - firstCell.point[0] + 1;
/** How far right of one layer the next lies in the data. */
const stride = layerCount > 1 ? (lastCell.at[0] - firstCell.at[0] - PITCH * (lastCell.point[2] - firstCell.point[2])) / (layerCount - 1) : 0;
let layersInRow = layerCount;

/** @type {(layer: number) => import("./rules.js").Spot} */
const shiftOf = (layer) => {
  const row = Math.floor(layer / layersInRow);
  return [-row * layersInRow * stride, row * (data.size[1] + ROW_GAP)];
};

/**
 * The layer of the cell that is nearest to a place across the picture.
 * @type {(x: number) => number}
 */
const layerAt = (x) => {
  if (layerCount === 1) return 0;
  return data.cells.reduce((a, b) => (Math.abs(b.at[0] - x) < Math.abs(a.at[0] - x) ? b : a)).point[0] - firstCell.point[0];
};

/** @type {(group: Element) => void} */
const shiftGroup = (group) => group.setAttribute("transform", `translate(${shiftOf(Number(group.getAttribute("data-layer")))})`);

/**
 * Makes what is drawn at `x` move with its layer.
 * @type {(x: number, element: SVGElement) => SVGElement}
 */
export const inLayer = (x, element) => {
  if (layerCount === 1) return element;
  const group = svg("g", { "data-layer": layerAt(x) }, element);
  shiftGroup(group);
  return group;
};

/**
 * An outline around `x` as one path for each layer that it touches.
 * @type {(x: number, d: string, attributes: import("./dom.js").Attributes) => SVGElement[]}
 */
export const layeredPaths = (x, d, attributes) => {
  /** @type {string[][]} */
  const layers = [];
  /** @type {(loop: string) => number} */
  const startOf = (loop) => x + parseFloat(loop.slice(1));
  for (const loop of d.match(/M[^M]*/g) ?? []) (layers[layerAt(startOf(loop))] ??= []).push(loop);
  return layers.flatMap((loops) => inLayer(startOf(loops[0]), svg("path", { ...attributes, d: loops.join("") })));
};

/**
 * Puts as many layers in each row as fit in so many pixels, and returns the box around them.
 * @type {(room: number) => number[]}
 */
const wrapLayers = (room) => {
  const fitting = Math.floor((room / READABLE_SCALE + 2 * (PITCH - RIM)) / stride);
  const rows = Math.ceil(layerCount / Math.max(fitting, 1));
  layersInRow = Math.ceil(layerCount / rows);
  byId("board").querySelectorAll("[data-layer]").forEach(shiftGroup);
  const across = data.cells.map(({ at, point }) => at[0] + shiftOf(point[0] - firstCell.point[0])[0]);
  const [left, right] = [Math.min(...across) - RIM, Math.max(...across) + RIM];
  return [left, 0, right - left, rows * (data.size[1] + ROW_GAP) - ROW_GAP];
};

export const fitBoard = () => {
  const room = isBroad ? byId("table").offsetWidth : Infinity;
  const box = layerCount > 1 ? wrapLayers(room) : [0, 0, ...data.size];
  const scrolls = room < LEAST_SCALE * box[2];
  byId("board").setAttribute("viewBox", box.join(" "));
  byId("board").style.setProperty("--width", `${box[2] * (scrolls ? READABLE_SCALE : 1.4)}px`);
  byId("table").classList.toggle("scrolls", scrolls);
};
