// Line icons, and the small boards of the first screen.

import { h } from "../dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.2a6 6 0 0 1 12 0c0 3.2-3.5 4.2-3.5 6.2z",
  analyse: "M5 20v-7M12 20V4M19 20V9",
  review: "M3 4v16h18M7 15l4-6 4 4 5-7",
  pause: "M8 5v14M16 5v14",
  puzzle: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.5-2 3.1M12 19v.1",
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 5v14M6 6l7 6-7 6",
  up: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  down: "M12 6l6 6-6 6M5 6l6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  bin: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  folder: "M3 6h6l2 2.5h10V19H3z",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  more: "M4 7h16M4 12h16M4 17h16",
};

/** @param {string | undefined} name */
export function icon(name) {
  const path = PATHS[name ?? ""];
  return !!path && h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: path }));
}

/** @type {Record<string, [string, string]>} The kind of pieces, and the rows of a square board. */
const SAMPLES = {
  tictactoe: ["marks", "x.o .xo ..x"],
  connect4: ["discs", "...x ..xo .xoo xoxo"],
  gomoku: ["stones", "..ox .ox. ox.. x..."],
  renju: ["stones", ".x.o .xo. .#xx o..o"],
};

/** @param {string | undefined} name */
export function sample(name) {
  const [pieces, rows] = SAMPLES[name ?? ""];
  const spot = (/** @type {string} */ sign) =>
    h("span", { class: "spot" }, sign === "#" ? h("span", { class: "badge foul" }) : sign !== "." && piece(sign));
  const attributes = { class: `sample ${pieces}`, "--width": rows.indexOf(" "), "aria-hidden": "true" };
  return h("span", attributes, [...rows.replaceAll(" ", "")].map(spot));
}

/**
 * It looks as the pieces of the nearest board or panel around it do.
 * @param {string} player
 */
export function piece(player) {
  return h("span", { class: `piece ${player}`, key: player });
}
