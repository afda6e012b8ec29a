// What each scene has to say at length: moves, best lines, the review's chart, a puzzle's task, a search's stack.

/** @import { BestLine, Frame, GameView, Moves, PuzzleView, ReplayView } from "../types.js" */
import { sceneOf, send } from "../app.js";
import { classes, h } from "../dom.js";
import { button } from "./controls.js";
import { piece } from "./icons.js";
import { figures, played, rows } from "./lists.js";

/** @type {Record<string, string>} */
const SIGNS = { "??": "a mistake", "?": "a blunder", "?!": "doubtful", "+": "has variations", ";": "has a comment", "+;": "has variations and a comment" };

/** @param {Frame} frame */
export function details(frame) {
  const { game, review, puzzle, replay, list, rules } = sceneOf(frame);
  if (game) {
    const opening = !!game.opening && h("p", { key: "opening", class: "legend" }, `Opening: ${game.opening}`);
    return [game.values !== null && bestLines(frame, game), comment(game), opening, game.explorer && played(game.explorer), fork(game), moveList(game.moves)];
  }
  if (review) return [h("p", { class: "summary" }, review.summary ?? "Reviewing from the last move back…"), moveList(review.moves)];
  return [puzzle && task(puzzle), replay && stack(replay), list && rows(list), rules && figures(frame, rules)];
}

/**
 * The keys that step go through it, so its buttons are no stops for Tab.
 * @param {Moves} moves
 */
function moveList({ heading, cells, ply }) {
  const move = (/** @type {[string, string]} */ [cell, sign], /** @type {number} */ index) =>
    h("li", {}, h("button", {
      type: "button",
      class: classes(sign.includes("?") && "fault"),
      tabindex: index + 1 === Math.max(ply, 1) ? 0 : -1,
      "aria-current": index + 1 === ply ? "step" : null,
      title: SIGNS[sign],
      onclick: () => send({ act: { go_to: index + 1 } }),
    }, h("small", {}, `${index + 1} `), cell, sign && h("b", {}, sign.replace(";", "¶"))));
  return cells.length > 0 && h("section", { key: "moves", class: "moves" }, h("h2", {}, heading), h("ol", {}, cells.map(move)));
}

/** @param {GameView} game */
function comment(game) {
  return !!game.comment && h("blockquote", { key: "comment", dir: "auto" }, game.comment);
}

/** @param {GameView} game */
function fork({ fork: at }) {
  if (!at) return null;
  const branch = (/** @type {string} */ text, /** @type {number} */ index) =>
    button({ text, is_on: index === at.taken, request: { act: { take_branch: { ply: at.ply, index } } } }, "chip");
  return h("section", { key: "fork" }, h("h2", {}, `Variations at move ${at.ply + 1}`), h("div", { class: "row" }, at.cells.map(branch)));
}

/**
 * @param {Frame} frame
 * @param {GameView} game
 */
function bestLines({ preview, scale }, game) {
  const line = (/** @type {BestLine} */ { worth, value, pv }, /** @type {number} */ index) => {
    const shown = preview?.[0] === index ? preview[1] : 0;
    const step = (/** @type {string} */ text, /** @type {string} */ icon, /** @type {number} */ length) =>
      button({ text, icon, request: length > 0 && length <= pv.length ? { preview: [pv[0], length] } : null }, "bare");
    return h("li", { key: pv[0] },
      h("button", { type: "button", class: "best-line", "aria-pressed": String(shown > 0), onclick: () => send({ preview: shown ? null : [pv[0], null] }) },
        h("span", { class: `worth ${value ?? "estimate"}` }, h("span", { class: "unseen" }, value ? "proved " : "estimated "), worth),
        h("span", { class: "pv" }, h("b", {}, ` ${pv.slice(0, shown || 1).join(" ")} `), pv.slice(shown || 1, 20).join(" "))),
      shown > 0 && [step("Show one move less", "minus", shown - 1), step("Show one move more", "plus", shown + 1)]);
  };
  return h("section", { key: "lines", class: "lines" },
    h("h2", { class: classes(game.values && "busy") }, "Best moves"),
    h("ol", {}, game.lines.map(line)),
    h("p", { class: "legend" },
      h("span", { class: "worth win" }, "W3"), " wins in three moves, ", h("span", { class: "worth draw" }, "D"), " draws and ",
      h("span", { class: "worth loss" }, "L2"), " loses in two, all proved. ", scale, " Choose a line to see it on the board."));
}

/**
 * The course of a reviewed game. An unseen slider lies over it, which gives it taps, drags and keys.
 * @param {Frame} frame
 */
export function chart(frame) {
  const [{ leads }, moves] = [frame, sceneOf(frame).review?.moves];
  if (!moves) return null;
  const count = leads.length;
  const bar = (/** @type {number} */ lead, /** @type {number} */ index) => h("rect", {
    class: lead >= 0 ? "ahead" : "behind",
    x: index + 0.08, width: 0.84, y: Math.min(-lead, 0) - 0.015, height: Math.abs(lead) + 0.03,
  });
  const sign = (/** @type {[string, string]} */ [, text], /** @type {number} */ index) =>
    text && h("b", { "--at": (index + 0.5) / count, key: index }, text);
  return h("div", { class: `chart ${frame.grid.pieces}`, key: "chart", "--count": count },
    h("div", { class: "axis", "aria-hidden": "true" }, h("span", { class: "token" }, piece("x")), h("span", { class: "token" }, piece("o"))),
    h("div", { class: "plot" },
      h("svg", { viewBox: `0 -1.05 ${count} 2.1`, preserveAspectRatio: "none", "aria-hidden": "true" },
        h("rect", { class: "now", x: moves.ply - 1, width: 1, y: -1.05, height: 2.1 }), leads.map(bar)),
      h("div", { class: "signs", "aria-hidden": "true" }, moves.cells.map(sign)),
      h("input", {
        type: "range", min: 1, max: count, value: moves.ply, "aria-label": "The move on show",
        oninput: (event) => send({ act: { go_to: event.target.valueAsNumber } }),
      })));
}

/** @param {PuzzleView} puzzle */
function task({ about: [heading, ...rest] }) {
  return !!heading && h("section", { key: "task" }, h("h2", {}, heading), rest.map((text) => text && h("p", {}, text)));
}

/** @param {ReplayView} replay */
function stack({ method, tally, key, prunes, stack: nodes }) {
  const headings = ["Move", "Chooser", "Best", ...(prunes ? ["Alpha", "Beta"] : [])];
  const lines = nodes.map(({ arrival, role, best, window }) => {
    const bounds = prunes ? (role && window) || ["", ""] : [];
    return h("tr", {}, h("th", { scope: "row" }, arrival?.join(" ") ?? "start"), [role, best, ...bounds].map((it) => h("td", {}, it)));
  });
  return h("section", { key: "stack", class: "stack" },
    h("h2", {}, method),
    h("p", {}, tally),
    lines.length > 0 && h("table", {}, h("thead", {}, h("tr", {}, headings.map((it) => h("th", { scope: "col" }, it)))), h("tbody", {}, lines)),
    h("p", { class: "legend" }, key));
}
