// What leaves the page as text: a position, a command, and the tables of counts.

import { days, isRealDate, months, nameOf, weekdays } from "./calendar.js";
import { data, fromFile, offerOf, rowOf, rows } from "./data.js";
import { cellsOf } from "./rules.js";

/** @import { Put } from "./rules.js" */

/**
 * The board as `solve` prints it and `--board` reads it.
 * @type {(open: number[], put: Put[]) => string}
 */
export const boardText = (open, put) => {
  const words = data.cells.map(({ label }) => (label !== null && open.includes(label) ? `[${nameOf(label)}]` : "_"));
  for (const one of put) for (const cell of cellsOf(data, one)) words[cell] = data.pieces[one.piece].name;
  /** @type {string[][]} */
  const lines = [];
  data.cells.forEach(({ point: [row, column] }, cell) => ((lines[row] ??= [])[column] = words[cell]));
  const widest = Math.max(...words.map((word) => word.length));
  const width = data.slanted ? widest | 1 : widest;
  return Array.from(lines, (line = ["."], row) => {
    const indent = data.slanted ? ((width + 1) / 2) * (lines.length - 1 - row) : 0;
    return `${" ".repeat(indent)}${Array.from(line, (word = ".") => word.padStart(width)).join(" ")}\n`;
  }).join("");
};

/**
 * A word for a shell. Double quotes also suit Windows, but leave some signs active elsewhere.
 * @type {(word: string) => string}
 */
const shellWord = (word) => {
  if (/^[\p{L}\p{N}_=,./:+-]+$/u.test(word)) return word;
  return /["$`!]|\\\\|\\$/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
};

/**
 * The command that lists the solutions of these cells.
 * @type {(open: number[], faceUp: boolean) => string}
 */
export const commandText = (open, faceUp) => {
  if (!data.options) return "";
  const cells = open.length ? [`--cells=${open.map(nameOf).join()}`] : [];
  const words = [...data.options.puzzle, ...(faceUp ? ["--no-flip"] : data.options.flips), ...cells];
  return ["dlx-calendar", "solve", "--all", ...words].map(shellWord).join(" ");
};

/**
 * The table that a map shows, as `count` would print it.
 * @type {(table: "dates" | "pairs", faceUp: boolean) => {name: string, text: string}}
 */
export const tableFile = (table, faceUp) => {
  const { name, text: header } = (table === "dates" ? data.datesCsv : data.pairsCsv) ?? { name: "", text: "" };
  const columns = header.split(",").length;
  const extras = weekdays.length ? weekdays.map((weekday) => [weekday]) : [[]];
  const dates = months.flatMap((month) => days.flatMap((day) => extras.map((extra) => [month, day, ...extra])));
  const lines = (table === "dates" ? dates.filter(isRealDate) : rows.map((row) => row.open)).map((open) => {
    const [row, fields] = [rowOf(open), open.map((label) => data.labels[label].field)];
    if (table === "pairs") fields[columns - 2] = row?.kind ?? "";
    return `${fields.join()},${row ? offerOf(row, faceUp) : 0}\n`;
  });
  const suffix = (fromFile ? "-in-file" : "") + (faceUp ? "-face-up" : "");
  return { name: name.replace(/\.csv$/, `${suffix}.csv`), text: header + lines.join("") };
};
