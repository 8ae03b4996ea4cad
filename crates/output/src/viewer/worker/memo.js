// The counts of states that a search has met. It forgets rather than outgrow its memory.

/**
 * A count is a number while that is exact.
 * @typedef {number | bigint} Tally
 */

const MOST_BYTES = 64 << 20;

export class Memo {
  /** @param {Int32Array} state the key, which the search changes in place */
  constructor(state) {
    this.state = state;
    this.keys = new Int32Array(0);
    /** A count plus one, 0 for an empty slot, or -1 for a count in `large`. */
    this.values = new Float64Array(0);
    /** @type {Map<number, bigint>} */
    this.large = new Map();
    this.stored = 0;
    this.resize(1 << 10);
  }

  /**
   * Drops all entries. Finding them again costs at most what filling the smaller table did.
   * @param {number} slots a power of two
   */
  resize(slots) {
    this.keys = new Int32Array(slots * this.state.length);
    this.values = new Float64Array(slots);
    this.large.clear();
    this.stored = 0;
  }

  slot() {
    let hash = 0;
    for (let word = 0; word < this.state.length; word++) {
      hash = Math.imul(hash ^ this.state[word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash & (this.values.length - 1);
  }

  /** @returns {Tally} the count of the present state, or -1 */
  get() {
    const [slot, words] = [this.slot(), this.state.length];
    for (let word = 0; word < words; word++) if (this.keys[slot * words + word] !== this.state[word]) return -1;
    return this.values[slot] < 0 ? this.large.get(slot) ?? -1 : this.values[slot] - 1;
  }

  /** @param {Tally} count */
  set(count) {
    const [slots, words] = [this.values.length, this.state.length];
    if (++this.stored > slots / 2 && 4 * slots * (4 * words + 8) <= MOST_BYTES) this.resize(4 * slots);
    const slot = this.slot();
    for (let word = 0; word < words; word++) this.keys[slot * words + word] = this.state[word];
    this.values[slot] = typeof count === "number" ? count + 1 : -1;
    if (typeof count === "bigint") this.large.set(slot, count);
  }
}
