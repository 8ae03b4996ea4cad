// The questions that the page asks about a position.

import { cellsOf, copiesIn, isFlipped, placeOf, shelfReader } from "../script/rules.js";
import { createSearch } from "./search.js";

/** @import { Position, Put, Rules } from "../script/rules.js" */

/**
 * @typedef {{ask: "solution" | "ways" | "blame" | "hint", index: bigint}} Question
 *
 * @typedef {object} Answer
 * @property {bigint} [count]
 * @property {Put[]} [solution] that of the question's index
 * @property {Put} [hint] one more piece, if there is a way to finish
 * @property {number[][]} [blame] choices of the player's pieces to take back, if any helps
 *
 * @typedef {{shelf: string, count: number}} Held the solutions that the page has itself
 * @typedef {{rules: Rules, position: Position, held: Held}} Setting
 * @typedef {(share: number) => void} Report
 */

/** Fewer solutions than this are put in the order of `solve --all`. */
const SORTED = 20_000;
/** Ends a list of places. The program ranks a cell left empty after every piece. */
const LAST = 2 ** 31;
/** The most sets of pieces of one size that are all tried for taking back. */
const MOST_TRIED = 500;

/**
 * Gives each place a piece of its class so that fewest are turned over, as the program does.
 * @type {(rules: Rules, places: number[], put: Put[]) => Put[]}
 */
const named = (rules, places, put) => {
  const used = rules.pieces.map((_, piece) => copiesIn(put, piece));
  /** @type {(one: Put) => number} */
  const firstCell = (one) => cellsOf(rules, one)[0];
  const waiting = places
    .map((place) => rules.pieces.flatMap((piece, at) => (piece.class === place >> 16 ? [{ piece: at, placement: place & 0xffff }] : [])))
    .sort((a, b) => firstCell(a[0]) - firstCell(b[0]));
  /** @type {Put[]} */
  const chosen = [];
  for (const limit of /** @type {const} */ (["least", "most"])) {
    for (const mayFlip of [false, true]) {
      waiting.forEach((candidates, at) => {
        const one = candidates.find((one) => used[one.piece] < rules.pieces[one.piece][limit] && (mayFlip || !isFlipped(rules, one)));
        if (!one || at in chosen) return;
        chosen[at] = one;
        used[one.piece]++;
      });
    }
  }
  return chosen.sort((a, b) => a.piece - b.piece);
};

/** @type {(a: number, b: number) => number} */
const ascending = (a, b) => a - b;

/**
 * Counts, and returns how to get the solution of any number. Those that the page holds come first.
 * @type {(setting: Setting, report: Report) => (index: bigint) => Answer}
 */
const numbering = ({ rules, position, held }, report) => {
  let [done, part] = [0, 0.8];
  const search = createSearch(rules, position, (share) => report(done + part * share));
  const count = search.count();
  [done, part] = [0.8, 0.2];
  const ranks = (count > 0 && count < SORTED ? search.list(0n, SORTED) : []).map((places) => {
    return [named(rules, places, []).filter((one) => isFlipped(rules, one)).length, ...places.sort(ascending), LAST];
  });
  ranks.sort((a, b) => a.reduce((sign, number, at) => sign || number - b[at], 0));
  /** @type {(index: bigint) => number[]} */
  const nth = (index) => ranks[Number(index)]?.slice(1, -1) ?? search.list(index, 1)[0].sort(ascending);

  const read = shelfReader(rules, held.shelf);
  const heldAt = new Map(Array.from({ length: held.count }, (_, at) => [read(at).map((one) => placeOf(rules, one)).sort(ascending).join(), at]));
  return (index) => {
    if (index >= count) return { count };
    // The stored solutions are numbered first. In place of one of them, give the solution that it displaced.
    let places = nth(index);
    for (let at; (at = heldAt.get(places.join())) !== undefined; ) places = nth(BigInt(at));
    return { count, solution: named(rules, places, []) };
  };
};

/**
 * Every set of so many numbers below `end`, those with the highest first.
 * @type {(end: number, size: number) => number[][]}
 */
const subsets = (end, size) =>
  size ? Array.from({ length: end - size + 1 }, (_, back) => end - 1 - back).flatMap((last) => subsets(last, size - 1).map((rest) => [...rest, last])) : [[]];

/**
 * Each piece whose removal alone makes the position solvable, or else a smallest such set, latest first.
 * With very many pieces it settles for a set in which every piece is needed.
 * @type {(setting: Setting, report: Report) => number[][]}
 */
const blame = ({ rules, position }, report) => {
  const all = [...position.put.keys()];
  /** @type {(back: number[]) => boolean} */
  const helps = (back) => {
    const put = position.put.filter((_, at) => !back.includes(at));
    return createSearch(rules, { ...position, put }, () => report(back.length / (all.length + 1))).first() !== null;
  };
  if (helps([])) return [[]];
  const singles = all.map((at) => [at]).filter(helps);
  if (singles.length || !helps(all)) return singles;
  for (let size = 2, sets = all.length; (sets *= (all.length - size + 1) / size) <= MOST_TRIED; size++) {
    const back = subsets(all.length, size).find(helps);
    if (back) return [back];
    report(size / all.length);
  }
  let back = all;
  for (const at of all) {
    const fewer = back.filter((other) => other !== at);
    if (helps(fewer)) back = fewer;
    report(at / all.length);
  }
  return [back];
};

/** @type {(setting: Setting, report: Report) => (question: Question) => Answer} */
export const answering = (setting, report) => {
  const { rules, position } = setting;
  /** @type {ReturnType<typeof numbering> | undefined} */
  let numbered;
  return ({ ask, index }) => {
    if (ask === "solution") return (numbered ??= numbering(setting, report))(index);
    if (ask === "blame") return { blame: blame(setting, report) };
    const search = createSearch(rules, position, report);
    if (ask === "ways") return { count: search.count() };
    const further = named(rules, search.first() ?? [], position.put);
    return { hint: further.sort((a, b) => cellsOf(rules, a)[0] - cellsOf(rules, b)[0])[0] };
  };
};
