// What all parts of the page share: the last frame, the way to the game, and the way to the player's ear.

/** @import { Frame, Grid, Link, Request, Scene } from "./types.js" */
import { byId } from "./dom.js";

const TOAST_MILLISECONDS = 7000;

export const app = {
  /** @type {Frame | null} */
  frame: null,
  /** When that frame came, from which a running clock is counted down. */
  frameTime: 0,
  /** The game in hand, as its host last sent it. */
  sgf: "",
  /** @type {Link} */
  link: () => {},
  /** Why the game is out of reach, while it is. */
  loss: "",
  /** Whether the saved games are those of the terminal game, and not the browser's. */
  hasLibrary: false,
  maxUpload: 0,
  /** Draws the page again before the next paint. */
  redraw: () => {},
};

/**
 * The frame's scene, in which at most one part is present.
 * @param {Frame} frame
 * @returns {Scene}
 */
export function sceneOf(frame) {
  return typeof frame.scene === "string" ? {} : frame.scene;
}

/**
 * "x", "black" or "red".
 * @param {Grid} grid
 * @param {string} player
 */
export function sideName(grid, player) {
  return grid.sides[player === "x" ? 0 : 1];
}

/** @param {Request} request */
export function send(request) {
  const message = JSON.stringify(request);
  if (fits(new Blob([message]).size, "That text")) app.link(message);
}

/**
 * Whether so many bytes may be sent. If not, the player is told.
 * @param {number} bytes
 * @param {string} what
 */
export function fits(bytes, what) {
  const isTooLarge = app.maxUpload > 0 && bytes > app.maxUpload;
  if (isTooLarge) notify(`${what} is larger than the limit of ${app.maxUpload >> 20} MiB.`);
  return !isTooLarge;
}

let toastTimer = 0;

/**
 * Shows a sentence for a while, or with none hides the last.
 * @param {string} sentence
 */
export function notify(sentence) {
  const toast = byId("toast");
  // A dialog hides all else, from screen readers too.
  const parent = document.querySelector("dialog[open] .notices") ?? document.body;
  if (toast.parentElement !== parent) parent.append(toast);
  toast.textContent = sentence && [toast.textContent, sentence].filter(Boolean).slice(-2).join("\n").slice(-1000);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), TOAST_MILLISECONDS + 30 * sentence.length);
}

/**
 * Says something to a screen reader alone.
 * @param {string} sentence
 */
export function speak(sentence) {
  byId("speech").textContent = sentence;
}
