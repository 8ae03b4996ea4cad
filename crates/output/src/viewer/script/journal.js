// The browser's history, and the clock.

import { today } from "./calendar.js";

/** @type {{timer: number, isStep: boolean} | null} */
let unwritten = null;

const dropUnwritten = () => {
  clearTimeout(unwritten?.timer);
  unwritten = null;
};
addEventListener("popstate", dropUnwritten);

/**
 * Writes the address. Back undoes a step; any other change amends the entry that is there.
 * Browsers limit how often this may happen, and a held key can pass the limit. Then it tries again.
 * @type {(fragment: string, memory: unknown, isStep: boolean) => void}
 */
export const record = (fragment, memory, isStep) => {
  isStep ||= unwritten?.isStep ?? false;
  dropUnwritten();
  try {
    history[isStep ? "pushState" : "replaceState"](memory, "", `#${fragment}`);
  } catch {
    // Some browsers refuse with an error and others without, so only the address tells.
  }
  if (location.hash !== `#${fragment}`) unwritten = { timer: setTimeout(record, 1000, fragment, memory, isStep), isStep };
};

/**
 * Calls `listener` whenever the day may have changed. A sleeping computer stops timers, so none is set for
 * midnight itself.
 * @type {(listener: (day: string) => void) => void}
 */
export const watchTheClock = (listener) => {
  const tell = () => listener(today());
  setInterval(tell, 10_000);
  for (const type of ["visibilitychange", "focus", "pageshow"]) addEventListener(type, tell);
};
