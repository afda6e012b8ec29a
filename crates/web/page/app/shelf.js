// The games, results and choices that the browser keeps. Each game has a key of its own, which is its place.

/** @import { Entry, Keep, KeptGame, Stored } from "./types.js" */
import { notify } from "./app.js";
import * as store from "./store.js";

/**
 * A game as this tab keeps it. If its place holds any other text than the one that is `known`, another tab has played
 * on there, and this one goes on in a new place.
 * @typedef {{ place: string | null, known: string | null, unsaved: KeptGame | null }} Slot
 * @typedef {KeptGame & { name: string | null, time: number }} Item
 */

/** @returns {Slot} */
const emptySlot = () => ({ place: null, known: null, unsaved: null });

let current = emptySlot();
/** @type {Slot[]} The game before, and before that any that are not saved yet. */
let earlier = [];
/** @type {unknown[]} */
let unsavedResults = [];
let cause = "";

/** @param {Keep} save */
export function keep(save) {
  if (save === "next_game") {
    earlier = [...earlier.filter((slot) => slot.unsaved), current];
    current = emptySlot();
  } else if (save === "previous_game") {
    discard(current);
    current = earlier.pop() ?? emptySlot();
  } else if ("game" in save) {
    if (save.game) current.unsaved = save.game;
    else discard(current);
  } else if ("go_on_in" in save) {
    current = { place: save.go_on_in, known: store.read(save.go_on_in), unsaved: null };
  } else if ("named" in save) {
    const [name, game] = save.named;
    const failure = store.write(newPlace(), JSON.stringify({ ...game, name, time: Date.now() }));
    notify(failure ? `Not saved: ${failure}.` : `Saved as ${name}.`);
  } else if ("result" in save) {
    unsavedResults.push(save.result);
  } else {
    store.write("choices", JSON.stringify(save.choices));
  }
  flush();
}

/** Tries to write all that is not saved. */
function flush() {
  for (const slot of [current, ...earlier].filter((it) => it.unsaved)) {
    const place = slot.place && isOwn(slot) ? slot.place : (sharedPlace(slot.unsaved) ?? newPlace());
    const known = JSON.stringify({ ...slot.unsaved, name: null, time: Date.now() });
    const failure = store.write(place, known);
    if (failure) cause = failure;
    else Object.assign(slot, { place, known, unsaved: null });
    store.persist();
  }
  if (unsavedResults.length > 0) {
    const failure = store.write("results", JSON.stringify(results()));
    if (failure) cause = failure;
    else unsavedResults = [];
  }
}

/**
 * All tabs of a match keep its game in one place, unless one would write over another's comments, marks or variations.
 * @param {KeptGame | null} game
 */
function sharedPlace(game) {
  const place = `game.${game?.in_match}`;
  const kept = item(place);
  const branches = (/** @type {KeptGame | null} */ it) => it?.sgf.split("\n(").length ?? 0;
  // A move that is taken back is a branch in every tab.
  const mayBeStudied = kept && (kept.is_finished || /(C|LB|CR|SQ|TR|MA)\[/.test(kept.sgf) || branches(kept) > branches(game));
  return game?.in_match && (!mayBeStudied || kept.sgf === game.sgf) ? place : null;
}

/** @param {Slot} slot */
function isOwn(slot) {
  return slot.place !== null && store.read(slot.place) === slot.known;
}

/** @param {Slot} slot */
function discard(slot) {
  if (slot.place && isOwn(slot)) store.write(slot.place, null);
  Object.assign(slot, emptySlot());
}

function newPlace() {
  return `game.${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
}

/** Where the game in hand is kept. */
export function place() {
  return current.place;
}

/** What is not saved and why, for as long as that is so. */
export function failure() {
  if (current.unsaved) return `This game is not being saved: ${cause}.`;
  if (earlier.some((slot) => slot.unsaved)) return `An earlier game is not saved: ${cause}.`;
  return unsavedResults.length > 0 ? `Your results are not saved: ${cause}.` : null;
}

/** The earlier games that closing the page would lose, as SGF. */
export function unsavedGames() {
  return earlier.map((slot) => slot.unsaved?.sgf ?? "").join("");
}

/** @returns {unknown[]} */
export function results() {
  const kept = store.readJson("results");
  return [...(Array.isArray(kept) ? kept : []), ...unsavedResults];
}

/** @returns {unknown} */
export function choices() {
  return store.readJson("choices");
}

/**
 * @param {string} at
 * @returns {Item | null}
 */
function item(at) {
  const kept = store.readJson(at);
  return typeof kept?.sgf === "string" && kept.summary ? kept : null;
}

/**
 * The named games and then all the others, each latest first.
 * @returns {(Entry & Item)[]}
 */
export function list() {
  const entries = store.keysFrom("game.").flatMap((at) => {
    const kept = item(at);
    return kept ? [{ ...kept, place: at }] : [];
  });
  return entries.sort((a, b) => Number(!a.name) - Number(!b.name) || b.time - a.time);
}

/**
 * What opens the game in a place, if there is one. A named game stays as it is, so it does not go on there.
 * @param {string | null} at
 * @returns {Stored | null}
 */
export function stored(at) {
  const kept = at ? item(at) : null;
  return kept && { place: kept.name ? null : at, sgf: kept.sgf };
}

/** @param {string} at */
export function remove(at) {
  store.write(at, null);
  flush();
}
