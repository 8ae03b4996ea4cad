// The browser's history, and the clock.

import { today } from "./calendar.js";

/**
 * Writes the address. Back undoes a step; any other change amends the entry that is there.
 * @type {(fragment: string, memory: unknown, isStep: boolean) => void}
 */
export const record = (fragment, memory, isStep) => {
  try {
    history[isStep ? "pushState" : "replaceState"](memory, "", `#${fragment}`);
  } catch {
    // Browsers limit how often this may happen, and a held key can pass the limit.
  }
};

/**
 * Tells the day whenever it may have changed. A sleeping computer stops timers, so none is set for
 * midnight itself.
 * @type {(listener: (day: string) => void) => void}
 */
export const watchTheClock = (listener) => {
  const tell = () => listener(today());
  setInterval(tell, 10_000);
  for (const type of ["visibilitychange", "focus", "pageshow"]) addEventListener(type, tell);
};
