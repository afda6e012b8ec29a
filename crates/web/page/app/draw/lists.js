// What goes with the board of a list, of a game's rules, and of the explorer.

/** @import { Explorer, Figure, Frame, ListView, RulesView } from "../types.js" */
import { send } from "../app.js";
import { classes, h } from "../dom.js";
import { piece } from "./icons.js";

/**
 * A tap opens a row, unless there is a board to look at first.
 * @param {ListView} list
 */
export function rows({ rows: page, first, selected, total, verb, has_previews }) {
  const row = (/** @type {ListView["rows"][number]} */ { text, detail }, /** @type {number} */ offset) => {
    const index = first + offset;
    const opens = verb !== null && (index === selected || !has_previews);
    return h("li", { key: index }, h("button", {
      type: "button",
      class: "entry",
      "aria-current": has_previews && index === selected ? "true" : null,
      onclick: () => send({ act: opens ? { pick: index } : { go_to: index } }),
    }, h("b", {}, h("bdi", {}, text)), detail && h("small", { dir: "auto" }, detail)));
  };
  return h("section", { key: "rows", class: "rows" },
    total > page.length && h("h2", {}, `${first + 1} to ${first + page.length} of ${total.toLocaleString("en")}`),
    h("ul", { class: "entries" }, page.map(row)));
}

/**
 * @param {Frame} frame
 * @param {RulesView} rules
 */
export function figures({ grid }, rules) {
  const spot = (/** @type {string} */ sign) =>
    h("span", { class: "spot" }, "xo".includes(sign) && piece(sign), sign === "#" && h("span", { class: "badge foul" }));
  const figure = (/** @type {Figure} */ { caption, rows: signs }) =>
    h("figure", {},
      h("span", { class: `sample ${grid.pieces}`, "--width": signs[0].length, role: "img", "aria-label": signs.join(" / ") }, [...signs.join("")].map(spot)),
      h("figcaption", {}, caption));
  return h("div", { key: "figures", class: "figures" }, rules.figures.map(figure));
}

/** @param {Explorer} explorer */
export function played({ heading, columns, moves }) {
  const row = (/** @type {Explorer["moves"][number]} */ { cell, games, x, draws, o }) =>
    h("tr", { key: cell },
      h("th", { scope: "row" }, h("button", { type: "button", class: "chip", onclick: () => send({ act: { play: cell } }) }, cell)),
      [games, x, draws, o].map((count) => h("td", {}, count.toLocaleString("en"))));
  const title = (/** @type {string} */ text) => h("th", { scope: "col" }, h("span", { class: classes(!text && "unseen") }, text || "move"));
  return h("section", { key: "played", class: "played" },
    h("h2", {}, heading),
    moves.length > 0 && h("div", {}, h("table", {}, h("thead", {}, h("tr", {}, columns.map(title))), h("tbody", {}, moves.map(row)))));
}
