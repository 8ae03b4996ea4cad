// A position as flat tables for the search: its free cells in a line, and what can start on each.

import { copiesIn, isFlipped, placeOf, takenCells } from "../script/rules.js";

/** @import { Position, Rules } from "../script/rules.js" */

/**
 * Interchangeable pieces, with the placements that are still free for them.
 * @typedef {{least: number, most: number, options: {place: number, cells: number[]}[]}} Kind
 */

/** The place of an option that leaves an optional cell uncovered. */
export const BLANK = -1;

/** @type {(rules: Rules, position: Position, taken: Set<number>) => Kind[]} */
const kindsOf = (rules, { put, faceUp }, taken) => {
  /** @type {Map<string, Kind>} */
  const kinds = new Map();
  rules.pieces.forEach(({ class: group, flipped, least, most }, piece) => {
    // Mirror twins can stand in for each other only by turning over.
    const key = `${group} ${faceUp && flipped[0]}`;
    const options = rules.classes[group].placements.flatMap(([form, cells], placement) => {
      const isFree = !(faceUp && flipped[form]) && !cells.some((cell) => taken.has(cell));
      return isFree ? [{ place: placeOf(rules, { piece, placement }), cells }] : [];
    });
    const [kind, down] = [kinds.get(key) ?? { least: 0, most: 0 }, copiesIn(put, piece)];
    kinds.set(key, { least: kind.least + Math.max(least - down, 0), most: kind.most + most - down, options });
  });
  const blanks = rules.cells.flatMap(({ optional }, cell) => (optional && !taken.has(cell) ? [{ place: BLANK, cells: [cell] }] : []));
  return [...kinds.values(), { least: 0, most: blanks.length, options: blanks }].filter((kind) => kind.most > 0);
};

/** @type {(axes: number[]) => number[][]} */
const permutations = (axes) =>
  axes.length ? axes.flatMap((axis) => permutations(axes.filter((other) => other !== axis)).map((rest) => [axis, ...rest])) : [[]];

/**
 * Orders the free cells by the axes in which a piece spans fewest of them, so dead ends show soonest.
 * @type {(rules: Rules, free: number[], kinds: Kind[]) => number[]}
 */
const ranksOf = (rules, free, kinds) => {
  const orders = permutations([...rules.cells[0].point.keys()]).map((axes) => {
    /** @type {(a: number, b: number) => number} */
    const compare = (a, b) => axes.reduce((sign, axis) => sign || rules.cells[a].point[axis] - rules.cells[b].point[axis], 0);
    const ranks = rules.cells.map(() => -1);
    [...free].sort(compare).forEach((cell, rank) => (ranks[cell] = rank));
    const lines = kinds.flatMap((kind) => kind.options.map(({ cells }) => cells.map((cell) => ranks[cell])));
    return { ranks, length: lines.reduce((sum, line) => sum + Math.max(...line) - Math.min(...line), 0) };
  });
  return orders.sort((a, b) => a.length - b.length)[0].ranks;
};

/**
 * A state is words of 32 bits: first how many of each kind are placed, and from `firstWord` a bit
 * for each cell. Options are in the order of their first cells, and then of their kinds. Each has
 * `span` words of `masks`, from the word of its first cell.
 * @param {Rules} rules
 * @param {Position} position
 */
export function layOut(rules, position) {
  const taken = takenCells(rules, position.open, position.put);
  const free = [...rules.cells.keys()].filter((cell) => !taken.has(cell));
  const sorts = kindsOf(rules, position, taken);
  const ranks = ranksOf(rules, free, sorts);

  let bit = 0;
  const kinds = sorts.map(({ least, most, options }) => {
    const area = options[0]?.cells.length ?? free.length + 1;
    // Where the pieces cannot run out, their number matters only until there are enough.
    const isPlenty = most >= Math.min(options.length, Math.floor(free.length / area));
    const noted = isPlenty ? least : most;
    const bits = 32 - Math.clz32(noted);
    if ((bit % 32) + bits > 31) bit += 32 - (bit % 32);
    bit += bits;
    return { least, most, area, noted, word: (bit - bits) >> 5, unit: 1 << (bit - bits) % 32 };
  });

  const options = sorts
    .flatMap((sort, kind) => sort.options.map(({ place, cells }) => ({ kind, place, line: cells.map((cell) => ranks[cell]).sort((a, b) => a - b) })))
    .sort((a, b) => a.line[0] - b.line[0]);
  const span = options.reduce((most, { line }) => Math.max(most, (line[line.length - 1] >> 5) - (line[0] >> 5) + 1), 1);
  const [masks, starts, kindEnds] = [options.length * span, free.length + 1, options.length].map((length) => new Int32Array(length));
  options.forEach(({ line }, option) => {
    for (const rank of line) masks[option * span + (rank >> 5) - (line[0] >> 5)] |= 1 << rank % 32;
    starts[line[0] + 1]++;
  });
  for (let cell = 0; cell < free.length; cell++) starts[cell + 1] += starts[cell];
  for (let option = options.length - 1; option >= 0; option--) {
    const [{ kind, line }, next] = [options[option], options[option + 1]];
    kindEnds[option] = next?.kind === kind && next.line[0] === line[0] ? kindEnds[option + 1] : option + 1;
  }
  const [kindOf, places] = [Int32Array.from(options, (option) => option.kind), options.map((option) => option.place)];
  // A cell that no option covers is a player's usual mistake, and the search might reach it last.
  const isShutIn = new Set(options.flatMap(({ line }) => line)).size < free.length;
  const isHopeless = isShutIn || (position.faceUp && position.put.some((one) => isFlipped(rules, one)));
  return { cells: free.length, isHopeless, firstWord: (bit + 31) >> 5, kinds, span, masks, starts, kindOf, kindEnds, places };
}
