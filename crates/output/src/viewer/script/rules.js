// Pieces and where they may lie. The page and its worker share this, and neither knows any grid.

/**
 * @typedef {[number, number]} Spot
 *
 * @typedef {object} Cell
 * @property {number | null} label
 * @property {number[]} point its coordinates in the puzzle's file
 * @property {boolean} optional whether a solution may leave it uncovered
 * @property {Spot} at its centre in the picture
 * @property {number} outline
 *
 * @typedef {object} Form a way for a piece to lie, drawn around the centre of its first cell
 * @property {string} path
 * @property {string} dots
 * @property {Spot[]} namesAt
 * @property {Spot} grip its middle
 * @property {Spot} corner
 * @property {Spot} size
 * @property {number} turned the form after a turn to the right
 * @property {number | null} mirrored its mirror image, if that is allowed
 *
 * @typedef {object} Piece
 * @property {string} name
 * @property {number} class which it shares with the pieces that can stand in for it
 * @property {number} least how many copies a solution must place
 * @property {number} most and how many it may
 * @property {boolean} mayFlip
 * @property {boolean[]} flipped for each form of the class, whether it shows this piece's back
 *
 * @typedef {{forms: Form[], placements: [form: number, cells: number[]][]}} PieceClass
 *
 * @typedef {object} Rules
 * @property {Cell[]} cells
 * @property {PieceClass[]} classes
 * @property {Piece[]} pieces
 * @property {number} width the bytes that number a placement on a shelf
 *
 * @typedef {{piece: number, placement: number}} Put a piece in a placement of its class
 * @typedef {{open: number[], put: Put[], faceUp: boolean}} Position
 */

/** @type {(rules: Rules, piece: number) => PieceClass} */
export const classOf = (rules, piece) => rules.classes[rules.pieces[piece].class];

/** @type {(rules: Rules, put: Put) => number} */
export const formOf = (rules, { piece, placement }) => classOf(rules, piece).placements[placement][0];

/** @type {(rules: Rules, put: Put) => number[]} */
export const cellsOf = (rules, { piece, placement }) => classOf(rules, piece).placements[placement][1];

/** @type {(rules: Rules, put: Put) => boolean} */
export const isFlipped = (rules, put) => rules.pieces[put.piece].flipped[formOf(rules, put)];

/** @type {(put: Put[], piece: number) => number} */
export const copiesIn = (put, piece) => put.filter((one) => one.piece === piece).length;

/**
 * The cells on which no further piece may lie.
 * @type {(rules: Rules, open: number[], put: Put[]) => Set<number>}
 */
export const takenCells = (rules, open, put) => {
  const opened = rules.cells.flatMap(({ label }, cell) => (label !== null && open.includes(label) ? [cell] : []));
  return new Set([...opened, ...put.flatMap((one) => cellsOf(rules, one))]);
};

/**
 * A number that is equal for interchangeable pieces on the same cells, in the program's order.
 * @type {(rules: Rules, put: Put) => number}
 */
export const placeOf = (rules, { piece, placement }) => rules.pieces[piece].class * 2 ** 16 + placement;

/**
 * Reads the solutions that shelf.rs packs, as far as they are wanted.
 * @param {Rules} rules
 * @param {string} shelf in base64
 * @returns {(index: number) => Put[]}
 */
export function shelfReader(rules, shelf) {
  const [bytes, starts] = [atob(shelf), [0]];
  let at = 0;
  /** @type {(width: number) => number} */
  const read = (width) => bytes.charCodeAt(at++) + (width > 1 ? bytes.charCodeAt(at++) << 8 : 0);
  /** @type {(piece: Piece) => number} */
  const readCopies = ({ least, most }) => (least === most ? most : read(2));
  return (index) => {
    for (at = starts[starts.length - 1]; starts.length <= index; starts.push(at)) {
      for (const piece of rules.pieces) {
        const copies = readCopies(piece);
        at += copies * rules.width;
      }
    }
    at = starts[index];
    return rules.pieces.flatMap((one, piece) => Array.from({ length: readCopies(one) }, () => ({ piece, placement: read(rules.width) })));
  };
}
