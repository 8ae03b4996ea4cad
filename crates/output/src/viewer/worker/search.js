// Counts and lists the ways to finish a position.
//
// The search always covers the first free cell, so that each solution is met once, and many paths
// lead to the same state: the cells covered and the pieces used. A memo keeps the count below a
// state. By those counts a listing avoids dead ends, and skips to the solution of any number.

import { BLANK, layOut } from "./layout.js";
import { Memo } from "./memo.js";

/** @import { Position, Rules } from "../script/rules.js" */
/** @import { Tally } from "./memo.js" */

/** A state that took fewer steps than this is cheaper to search again than to keep. */
const WORTH_KEEPING = 6;
const STEPS_A_REPORT = 300_000;

/** @type {(a: Tally, b: Tally) => Tally} */
const plus = (a, b) => (typeof a === "number" && typeof b === "number" && a + b < 2 ** 52 ? a + b : BigInt(a) + BigInt(b));

/**
 * A solution is the places of its further pieces, as `placeOf` numbers them.
 * @param {Rules} rules
 * @param {Position} position
 * @param {(share: number) => void} report is told now and then how much of a search is done
 */
export function createSearch(rules, position, report) {
  const { cells, isHopeless, firstWord, kinds, span, masks, starts, kindOf, kindEnds, places } = layOut(rules, position);
  const endWord = firstWord + Math.ceil(cells / 32);
  // The spare words let any mask be compared in full.
  const state = new Int32Array(endWord + span);
  if (cells % 32) state[endWord - 1] = -1 << cells % 32;
  const memo = new Memo(state.subarray(0, endWord));
  const left = Int32Array.from(kinds, (kind) => kind.most);
  /** At each depth, the cell and the option that covers it. */
  const [cellAt, optionAt] = [new Int32Array(cells), new Int32Array(cells)];
  /** The free cells, less those that the pieces still owed will cover. */
  let slack = isHopeless ? -1 : kinds.reduce((room, { least, area }) => room - least * area, cells);
  let [steps, depth, isHasty] = [0, 0, false];
  /** @type {number[]} */
  let found = [];

  /** @type {(option: number, word: number, by: 1 | -1) => void} */
  const move = (option, word, by) => {
    for (let at = 0; at < span; at++) state[word + at] ^= masks[option * span + at];
    const index = kindOf[option];
    const kind = kinds[index];
    const earlier = kind.most - left[index] - (by < 0 ? 1 : 0);
    if (earlier < kind.noted) state[kind.word] += by * kind.unit;
    if (earlier >= kind.least) slack -= by * kind.area;
    left[index] -= by;
    if (by > 0) optionAt[depth] = option;
    depth += by;
  };

  /**
   * The first option from this one that can be placed, or else `end`.
   * @type {(option: number, end: number, word: number) => number}
   */
  const fitting = (option, end, word) => {
    while (option < end) {
      const kindEnd = kindEnds[option];
      if (left[kindOf[option]] === 0) option = kindEnd;
      for (; option < kindEnd; option++) {
        let at = 0;
        while (at < span && (state[word + at] & masks[option * span + at]) === 0) at++;
        if (at === span) return option;
      }
    }
    return end;
  };

  /**
   * The first free cell from a word on, or -1.
   * @type {(word: number) => number}
   */
  const firstFree = (word) => {
    while (word < endWord && state[word] === -1) word++;
    return word < endWord ? 32 * (word - firstWord) + 31 - Math.clz32(~state[word] & (state[word] + 1)) : -1;
  };

  const solution = () => Array.from(optionAt.subarray(0, depth), (option) => places[option]).filter((place) => place !== BLANK);

  const share = () => {
    let [done, weight] = [0, 1];
    for (let level = 0; level < Math.min(depth, 4); level++) {
      weight /= starts[cellAt[level] + 1] - starts[cellAt[level]];
      done += weight * (optionAt[level] - starts[cellAt[level]]);
    }
    return done;
  };

  /**
   * Counts the solutions below the current state. With `isHasty`, it stops at the first and sets `found`.
   * @type {(from: number) => Tally}
   */
  const count = (from) => {
    if (slack < 0) return 0;
    const cell = firstFree(from);
    if (cell < 0 && isHasty) found = solution();
    if (cell < 0) return 1;
    const word = firstWord + (cell >> 5);
    const end = starts[cell + 1];
    let option = fitting(starts[cell], end, word);
    if (option === end) return 0;
    const known = memo.get();
    if (known === 0 || (known > 0 && !isHasty)) return known;

    if (++steps % STEPS_A_REPORT === 0) report(share());
    const before = steps;
    /** @type {Tally} */
    let total = 0;
    for (cellAt[depth] = cell; option < end; option = fitting(option + 1, end, word)) {
      move(option, word, 1);
      total = plus(total, count(word));
      move(option, word, -1);
      if (isHasty && total) return total;
    }
    if (steps - before >= WORTH_KEEPING) memo.set(total);
    return total;
  };

  /** @type {(from: number, wanted: {skip: bigint, most: number, list: number[][]}) => void} */
  const walk = (from, wanted) => {
    const cell = firstFree(from);
    if (cell < 0) return void wanted.list.push(solution());
    const [word, end] = [firstWord + (cell >> 5), starts[cell + 1]];
    cellAt[depth] = cell;
    for (let option = fitting(starts[cell], end, word); option < end; option = fitting(option + 1, end, word)) {
      move(option, word, 1);
      const below = count(word);
      if (wanted.skip < below) walk(word, wanted);
      else if (below) wanted.skip -= BigInt(below);
      move(option, word, -1);
      if (wanted.list.length === wanted.most) return;
    }
  };

  return {
    count: () => BigInt(count(firstWord)),
    /** Any solution, or null. */
    first: () => {
      isHasty = true;
      const exists = count(firstWord);
      isHasty = false;
      return exists ? found : null;
    },
    /**
     * At most so many solutions, from a number that is less than their count.
     * @type {(skip: bigint, most: number) => number[][]}
     */
    list: (skip, most) => {
      const wanted = { skip, most, list: [] };
      walk(firstWord, wanted);
      return wanted.list;
    },
  };
}
