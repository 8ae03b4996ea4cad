// The fields for a date and for a solution's number, whose text may be unfinished.

import { described, isDay, labelsOn } from "./calendar.js";
import { inputById } from "./dom.js";
import { jumpTo } from "./solutions.js";
import { lyingOn, selectDay, state } from "./state.js";
import { namesOf } from "./steps.js";

/** @import { Act } from "./explore.js" */

/**
 * The board follows a date as it is typed, unless that would remove a piece: 1 may be the start of 13.
 * @type {(day: string, isByKey: boolean) => void}
 */
const enterDay = (day, isByKey) => {
  const inTheWay = isByKey && isDay(day) ? lyingOn(labelsOn(day)) : [];
  state.typing = isByKey || !isDay(day) ? "date" : "";
  if (!isDay(day)) state.message = `The field holds no real date, so the board stays on ${described(state.open) || "these cells"}.`;
  else if (inTheWay.length) state.message = `Enter, or leaving the field, takes back ${namesOf(inTheWay)} to leave ${described(labelsOn(day))} open.`;
  else selectDay(day);
};

/** @type {(act: Act) => void} */
export const bindFields = (act) => {
  const [date, number] = [inputById("date"), inputById("number")];
  const finishDate = () => {
    if (state.typing !== "date") return;
    act(() => {
      enterDay(date.value, false);
      state.typing = "";
    }, true);
  };
  let isKeyDown = false;
  for (const type of ["keydown", "keyup", "blur"]) date.addEventListener(type, () => (isKeyDown = type === "keydown"));
  date.addEventListener("input", () => act(() => enterDay(date.value, isKeyDown), true));
  date.addEventListener("keydown", (event) => event.key === "Enter" && finishDate());
  date.addEventListener("blur", finishDate);
  number.addEventListener("input", () => (state.typing = "number"));
  number.addEventListener("focus", () => number.select());
  number.addEventListener("change", () => act((finding) => jumpTo(number.value, finding)));
};
