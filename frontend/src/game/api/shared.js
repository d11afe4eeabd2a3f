// Answers that several screens need, so that a visit asks for each of them once.

import { recall } from "../core/storage.js";
import { call } from "./client.js";

/**
 * The question takes no signal, since the next screen may be waiting for the same answer.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {() => unknown} [askedFor] The answer is dropped when this changes.
 */
export function shared(ask, askedFor = () => recall("account")?.token) {
  /** @type {{answer: Promise<Answer>, subject: unknown} | null} */
  let kept = null;

  function afresh() {
    const asked = { answer: ask(), subject: askedFor() };
    kept = asked;
    asked.answer.catch(() => {
      if (kept === asked) kept = null;
    });
    return asked.answer;
  }

  return {
    afresh,
    /** The answer that this page has or is waiting for, or else a new one. */
    known: () => (kept && kept.subject === askedFor() ? kept.answer : afresh()),
  };
}

/** The server's name, links and ways in. */
export const about = shared(
  () => call("get", "/v1", { token: null }),
  () => null,
).known;
