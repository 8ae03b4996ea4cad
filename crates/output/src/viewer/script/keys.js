// The keyboard: shortcuts for the page, and arrow keys within the board and the maps.

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Binds keys by their names in lower case; `shift+` goes before an arrow, and `control+`, which is
 * also Command, before a letter. `actions` is asked anew at each key.
 * @type {(actions: () => Record<string, (() => void) | undefined>) => void}
 */
export const shortcuts = (actions) => {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("[type=date], [type=text], textarea");
    if (typing || event.defaultPrevented || event.altKey) return;
    const control = event.ctrlKey || event.metaKey ? "control+" : "";
    const shift = event.shiftKey && (control || event.key in ARROWS) ? "shift+" : "";
    const action = actions()[control + shift + event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
};

/**
 * @typedef {object} Target
 * @property {HTMLElement | SVGElement} element
 * @property {number} x
 * @property {number} y
 * @property {(byPointer: boolean) => void} activate
 */

/**
 * Makes many targets one stop for the Tab key, within which the arrow keys move. A click does not
 * take the focus, so that after one the arrow keys still step through solutions.
 * @param {Target[]} targets
 * @param {() => boolean} isTurned whether x now runs down the page
 * @returns {(element: Element | undefined) => void} sets where the Tab key enters
 */
export function roving(targets, isTurned = () => false) {
  /** @type {Element | undefined} */
  let entry;
  /** @type {(element: Element | undefined) => void} */
  const enterAt = (element) => {
    if (!element) return;
    entry?.setAttribute("tabindex", "-1");
    entry = element;
    entry.setAttribute("tabindex", "0");
  };
  for (const target of targets) {
    const { element, activate } = target;
    element.setAttribute("tabindex", "-1");
    element.onfocus = () => enterAt(element);
    element.onclick = () => activate(true);
    element.onmousedown = (event) => {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    };
    element.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.metaKey || event.shiftKey) return;
      if (arrow) nearest(targets, target, isTurned() ? [arrow[1], arrow[0]] : arrow)?.element.focus();
      else if (event.key === "Enter" || event.key === " ") activate(false);
      else return;
      event.preventDefault();
    };
  }
  enterAt(targets[0]?.element);
  return enterAt;
}

/**
 * The closest target in a direction. Left and right keep to the row.
 * @type {(targets: Target[], from: Target, direction: [number, number]) => Target | undefined}
 */
const nearest = (targets, from, [dx, dy]) => {
  /** @type {(to: Target) => number} */
  const ahead = (to) => (to.x - from.x) * dx + (to.y - from.y) * dy;
  /** @type {(to: Target) => number} */
  const cost = (to) => ahead(to) + 1.5 * Math.abs((to.x - from.x) * dy + (to.y - from.y) * dx);
  const options = targets.filter((to) => ahead(to) > 0 && (dx === 0 || to.y === from.y));
  return options.sort((a, b) => cost(a) - cost(b))[0];
};
