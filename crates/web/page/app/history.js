// The address and the browser's history. A game or a study has one entry, which follows its moves.

/** @import { Stored } from "./types.js" */

/**
 * All that it takes to come back to what is on show.
 * @typedef {{ address: string, game_id: number, study_count: number, mark: string, stored: Stored,
 *   is_unsaved: boolean, secret: string }} Stop
 */

/** Browsers refuse more than ten changes a second. */
const PAUSE_MILLISECONDS = 120;
/** A longer game is found again by its place alone. */
const MOST_SGF = 500_000;

/** @type {Stop | null} */
let stop = null;
let timer = 0;
let isDue = false;
/** Whether the next step back is the page's own, because a study has been closed. */
let isReturning = false;

/** @param {() => void} arrive Called when the player has gone to another entry. */
export function watch(arrive) {
  addEventListener("pagehide", flush);
  addEventListener("popstate", () => {
    isDue = isReturning;
    if (isReturning) {
      isReturning = false;
      flush();
    } else {
      stop = null;
      arrive();
    }
  });
}

/**
 * Where the page is, or else where the address and the history say that it should be.
 * @returns {Partial<Stop> & { address: string }}
 */
export function current() {
  const address = new URLSearchParams(`a=${location.hash.slice(1).replaceAll("+", "%2B")}`).get("a") ?? "";
  return stop ?? (history.state?.address === address ? history.state : { address });
}

/**
 * @param {Stop} next
 * @param {boolean} isArrival Whether it is what the entry in hand has led to.
 */
export function record(next, isArrival) {
  const last = isArrival || isReturning ? null : stop;
  if (last && isFurther(next, last)) {
    flush();
    stop = next;
    history.pushState(...entry(next));
  } else if (last && next.game_id === last.game_id && next.study_count < last.study_count) {
    flush();
    [stop, isReturning] = [next, true];
    history.go(next.study_count - last.study_count);
  } else if (isArrival || !stop || differs(next, stop)) {
    [stop, isDue] = [next, true];
    if (!timer) flush();
  }
}

/**
 * A study, the first move on the first screen, or another game, unless that only takes the place of a study.
 * @param {Stop} next
 * @param {Stop} last
 */
function isFurther(next, last) {
  if (next.study_count !== last.study_count) return next.study_count > last.study_count;
  return next.address !== last.address && (last.address === "" || next.game_id !== last.game_id);
}

/**
 * @param {Stop} a
 * @param {Stop} b
 */
function differs(a, b) {
  const parts = (/** @type {Stop} */ it) => [it.address, it.mark, it.is_unsaved, it.stored.place, it.stored.sgf];
  const others = parts(b);
  return parts(a).some((part, index) => part !== others[index]);
}

function flush() {
  clearTimeout(timer);
  timer = 0;
  if (!isDue || !stop || isReturning) return;
  isDue = false;
  history.replaceState(...entry(stop));
  timer = setTimeout(flush, PAUSE_MILLISECONDS);
}

/**
 * @param {Stop} at
 * @returns {[Stop, string, string]}
 */
function entry(at) {
  const sgf = (at.stored.sgf?.length ?? 0) > MOST_SGF ? null : at.stored.sgf;
  return [{ ...at, stored: { ...at.stored, sgf } }, "", location.pathname + (at.address && `#${at.address}`)];
}
