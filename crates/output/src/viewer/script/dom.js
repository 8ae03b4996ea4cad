// Making and finding elements. Text only ever enters the page as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {<E extends Element>(element: E, attributes: Attributes, children: (Node | string)[]) => E} */
const filled = (element, attributes, children) => {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
};

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @type {(id: string, text: string) => void}
 */
export const setText = (id, text) => {
  if (byId(id).textContent !== text) byId(id).textContent = text;
};

/**
 * Leaves the same value alone, since setting it would interrupt someone who is typing.
 * @type {(id: string, value: string) => void}
 */
export const setValue = (id, value) => {
  if (inputById(id).value !== value || inputById(id).validity.badInput) inputById(id).value = value;
};

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @type {(element: Element, enabled: boolean) => void}
 */
export const setEnabled = (element, enabled) => element.setAttribute("aria-disabled", `${!enabled}`);

/** @type {(number: number | bigint) => string} */
export const grouped = (number) => number.toLocaleString("en");

/** @type {(number: number | bigint, noun: string) => string} */
export const counted = (number, noun) => `${grouped(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;

/** @type {(words: string[], type?: "conjunction" | "disjunction") => string} */
export const listed = (words, type) => new Intl.ListFormat("en-GB", { type }).format(words);

/**
 * A tile with one figure, which is a button if it has an `action`.
 * @type {(title: string, figure: string, detail: string, action?: () => void) => HTMLElement}
 */
export const fact = (title, figure, detail, action) => {
  const parts = [html("span", {}, title), html("strong", {}, figure), html("span", {}, detail)];
  const tile = html(action ? "button" : "div", { class: "fact" }, ...parts);
  if (action) tile.addEventListener("click", action);
  return tile;
};

/** @type {(file: {name: string, text: string}) => void} */
export const download = (file) => {
  // Excel needs the byte-order mark to read labels beyond ASCII.
  const mark = /\P{ASCII}/u.test(file.text) ? "\ufeff" : "";
  const href = URL.createObjectURL(new Blob([mark, file.text], { type: "text/csv" }));
  html("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

/** @type {(id: string, block: ScrollLogicalPosition) => void} */
export const bringIntoView = (id, block) => {
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  byId(id).scrollIntoView({ block, behavior: calm ? "auto" : "smooth" });
};

/** Brings the board into view where it is not beside the maps. */
export const scrollToPlayer = () => {
  if (byId("board").getBoundingClientRect().top < 0) bringIntoView("player", "start");
};
