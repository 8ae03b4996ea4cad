// Queries the worker. Each redraw states which answer it needs, and the answer triggers another redraw.

import { data } from "./data.js";
import { byId } from "./dom.js";

/** @import { Position } from "./rules.js" */
/** @import { Answer, Held, Question } from "../worker/answers.js" */

/**
 * @typedef {object} Finding
 * @property {Answer | null} answer the latest about this position
 * @property {boolean} isWaiting whether the question at hand is still open
 * @property {number | null} progress from 0 to 1, once the search has taken a moment
 * @property {boolean} hasFailed
 */

/** @type {Finding} */
const NOTHING = { answer: null, isWaiting: false, progress: null, hasFailed: false };

/** @typedef {{position: Position, held: Held, question: Question}} Need */

/**
 * @param {() => void} redraw
 * @returns {(need: Need | null) => Finding} what is known so far; any other search is ended
 */
export function createFinder(redraw) {
  const source = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));
  /** @type {{key: string, worker: Worker | null, asked: string, finding: Finding} | null} */
  let job = null;

  /** @type {(key: string, need: Need) => NonNullable<typeof job>} */
  const begin = (key, { position, held }) => {
    const mine = { key, worker: /** @type {Worker | null} */ (null), asked: "", finding: NOTHING };
    /** @type {(change: Partial<Finding>) => void} */
    const learn = (change) => {
      mine.finding = { ...mine.finding, ...change };
      if (job === mine) redraw();
    };
    try {
      mine.worker = new Worker(source);
    } catch {
      return { ...mine, finding: { ...NOTHING, hasFailed: true } };
    }
    mine.worker.onerror = () => learn({ ...NOTHING, hasFailed: true });
    mine.worker.onmessage = ({ data: { progress, answer } }) =>
      learn(answer ? { answer, isWaiting: false, progress: null } : { progress });
    const { cells, classes, pieces, width } = data;
    mine.worker.postMessage({ rules: { cells, classes, pieces, width }, position, held });
    return mine;
  };

  return (need) => {
    // A finished search is kept, for the next step may need it again.
    if (!need && !job?.finding.isWaiting) return NOTHING;
    const key = need ? JSON.stringify([need.position, need.question.ask]) : "";
    if (job?.key !== key) {
      // A search cannot be interrupted, so each has a worker of its own.
      job?.worker?.terminate();
      job = need && begin(key, need);
    }
    if (!job || !need) return NOTHING;
    const asked = `${need.question.index}`;
    if (job.asked !== asked && !job.finding.isWaiting && !job.finding.hasFailed) {
      Object.assign(job, { asked, finding: { ...job.finding, isWaiting: true } });
      job.worker?.postMessage({ question: need.question });
    }
    return job.finding;
  };
}
