// Between calendar days, written 2026-10-06, and the labels of the board.

import { data } from "./data.js";
import { listed } from "./dom.js";

export const { months, days, weekdays } = data.calendar ?? { months: [], days: [], weekdays: [] };

/** @type {(date: Date) => string} */
const written = (date) => date.toISOString().slice(0, 10);

/** @type {(number: number, digits: number) => string} */
const padded = (number, digits) => String(number).padStart(digits, "0");

/** @type {(year: number, month: number, day: number) => string} */
export const dayOf = (year, month, day) => `${padded(year, 4)}-${padded(month + 1, 2)}-${padded(day + 1, 2)}`;

/** @type {(day: string) => boolean} */
export const isDay = (day) => day >= "0001" && !Number.isNaN(Date.parse(day)) && written(new Date(day)) === day;

/** @type {() => string} */
export const today = () => {
  const now = new Date();
  return dayOf(now.getFullYear(), now.getMonth(), now.getDate() - 1);
};

/** @type {(day: string) => number} */
export const yearOf = (day) => Number(day.slice(0, 4));

/** @type {(day: string, by: number) => string} */
export const dayAfter = (day, by) => written(new Date(Date.parse(day) + by * 86_400_000));

/** @type {(day: string, parts: Intl.DateTimeFormatOptions) => string} */
export const spelled = (day, parts) => new Date(day).toLocaleDateString("en", { ...parts, timeZone: "UTC" });

/** @type {(day: string) => number[]} */
export const labelsOn = (day) => {
  const date = new Date(day);
  const weekday = weekdays.length ? [weekdays[(date.getUTCDay() + 6) % 7]] : [];
  return [months[date.getUTCMonth()], days[date.getUTCDate() - 1], ...weekday];
};

/**
 * The month, day and weekday (from 0; -1 on a board without) if the labels are just those.
 * @type {(open: number[]) => {month: number, day: number, weekday: number} | null}
 */
export const partsOf = (open) => {
  const [month, day, weekday] = [months, days, weekdays].map((group) =>
    group.findIndex((label) => open.includes(label)),
  );
  const complete = month >= 0 && day >= 0 && (weekday >= 0 || !weekdays.length);
  return complete && open.length === (weekdays.length ? 3 : 2) ? { month, day, weekday } : null;
};

const LEAP_YEAR = 2024;

/** @type {(open: number[]) => boolean} */
export const isRealDate = (open) => {
  const parts = partsOf(open);
  return parts !== null && isDay(dayOf(LEAP_YEAR, parts.month, parts.day));
};

/**
 * The day that the labels show in the year closest to `near`, or "" if they show none.
 * @type {(open: number[], near: number) => string}
 */
export const dayShown = (open, near) => {
  const parts = partsOf(open);
  // February 29 falls on each weekday within 40 years.
  for (let step = 0; parts && step <= 80; step++) {
    const year = near + (step % 2 ? (step + 1) / 2 : -step / 2);
    const day = dayOf(year, parts.month, parts.day);
    if (isDay(day) && labelsOn(day).every((label) => open.includes(label))) return day;
  }
  return "";
};

/** @type {(label: number) => string} */
export const nameOf = (label) => data.labels[label].name;

/**
 * The labels as a person says them: `Fri Jul 25`, or `Feb and Jul`.
 * @type {(open: number[]) => string}
 */
export const described = (open) => {
  const parts = partsOf(open);
  if (!parts) return listed([...open].sort((a, b) => a - b).map(nameOf));
  const weekday = parts.weekday < 0 ? [] : [weekdays[parts.weekday]];
  return [...weekday, months[parts.month], days[parts.day]].map(nameOf).join(" ");
};

/**
 * The same for a heading, without the weekday: `July 25`.
 * @type {(open: number[]) => string}
 */
export const heading = (open) => {
  const parts = partsOf(open);
  return parts ? `${data.labels[months[parts.month]].title} ${nameOf(days[parts.day])}` : described(open);
};
