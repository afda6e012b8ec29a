// The whole page for one frame.

/** @import { Control, Frame } from "../types.js" */
import { app, notify, sceneOf, send, sideName } from "../app.js";
import { byId, classes, h, render } from "../dom.js";
import { download } from "../files.js";
import { offer, openGame, showGames } from "../games.js";
import { showMore, showSharing } from "../menus.js";
import * as shelf from "../shelf.js";
import { board } from "./board.js";
import { button, field, press } from "./controls.js";
import { chart, details } from "./details.js";
import { piece, sample } from "./icons.js";
import { invitation } from "./link.js";
import { players } from "./players.js";
import { aimedSpot, focusBoard, play } from "./pointer.js";

/**
 * The buttons that are there in every scene.
 * @param {Frame} frame
 * @returns {Control[]}
 */
export function navigation(frame) {
  return [
    { text: "New", icon: "plus", key: "N", request: frame.new_game },
    { text: "Open", icon: "folder", key: "o", run: showGames },
    { text: "Share", icon: "share", run: showSharing },
  ];
}

/** @type {Control} */
export const MORE = { text: "More", icon: "more", key: "y", run: showMore };

/** @param {Frame} frame */
function status(frame) {
  const aimed = aimedSpot(frame);
  const calls = aimed ? [{ text: `Play ${aimed.cell}`, run: () => play(frame, aimed) }] : frame.calls;
  return h("div", { class: "status", key: "status" },
    h("h2", { class: classes(frame.is_busy && "busy", sceneOf(frame).game?.has_result && "result") }, frame.status),
    h("div", { class: "row" }, calls.map((call, index) => button(call, index ? "plain" : "primary"))));
}

/** @param {Frame} frame */
function start(frame) {
  const last = offer(frame);
  const tile = (/** @type {Frame["tiles"][number]} */ { control, is_on_show }) =>
    h("button", { type: "button", class: "tile", "aria-current": is_on_show ? "true" : null, onclick: () => press(control) },
      sample(control.icon), control.text);
  return h("div", { class: "start", key: "start" },
    h("div", { class: "tiles" }, frame.tiles.map(tile)),
    last && h("button", { type: "button", class: "entry", onclick: () => openGame(last.place) },
      h("b", {}, "Continue your game"), h("small", {}, h("bdi", {}, last.summary.players), ` · ${last.summary.game}`)),
    h("div", { class: "choices" }, frame.fields.map(field),
      button(frame.invitation, "plain"), button({ text: "Other games…", request: frame.new_game }, "plain"), frame.primers.map((it) => button(it, "plain"))));
}

/** It is seen only while it has the focus. */
function moveBox() {
  const submit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    notify("");
    send({ write: ["move", new FormData(event.target).get("move")] });
    event.target.reset();
  };
  return h("form", { class: "move-box", key: "move-box", onsubmit: submit },
    h("label", {}, "Type a move ", h("input", { id: "move", name: "move", autocomplete: "off", autocapitalize: "off", maxlength: 8 })));
}

/** @param {Frame} frame */
function panel(frame) {
  return h("div", { class: "panel", key: "panel" },
    frame.grid.spots[0].action !== undefined && moveBox(),
    status(frame),
    chart(frame),
    sceneOf(frame).game && frame.mode && h("p", { class: "legend" }, frame.mode),
    frame.friend?.to_send && invitation(frame.friend.to_send),
    frame.notes.map((note) => h("p", { class: "note" }, note)),
    frame.tiles.length > 0 ? start(frame) : frame.fields.length > 0 && h("div", { class: "choices", key: "choices" }, frame.fields.map(field)),
    details(frame));
}

/** @param {Frame} frame */
function toolbar(frame) {
  const hasSteps = frame.steps.length > 0 && frame.tiles.length === 0;
  return h("div", { class: "toolbar", key: "toolbar" },
    hasSteps && h("div", { class: "steps", key: "steps" }, frame.steps.map((step) => button(step, "bare"))),
    h("div", { class: "tools" }, [...frame.tools, MORE].map((tool) => button(tool, "tool"))));
}

/**
 * Stones and discs do not say whose they are, and a study has no players to say it.
 * @param {Frame} frame
 */
function mode({ mode: text, grid }) {
  const { pieces } = grid;
  const side = (/** @type {string} */ mark) => pieces !== "marks" && h("span", { class: "side" }, h("span", { class: "token" }, piece(mark)), sideName(grid, mark));
  return h("p", { class: `mode ${pieces}`, key: "mode" }, side("x"), h("b", {}, text), side("o"));
}

function problem() {
  const failure = app.hasLibrary ? app.frame?.failure : shelf.failure();
  const save = () => {
    const earlier = shelf.unsavedGames();
    if (earlier) download("mnk-unsaved.sgf", new Blob([earlier]));
    send("export");
  };
  // A friend's server may be gone for good, and the page with it.
  const rescue = () => download("mnk-game.sgf", new Blob([app.sgf]));
  if (app.loss) return h("p", {}, app.loss, " ", app.frame?.friend && button({ text: "Download the game", run: rescue }, "plain"));
  return !!failure && h("p", {}, failure, " ", button({ text: "Download", run: save }, "plain"), button({ text: "Saved games", run: showGames }, "plain"));
}

/** Keeps the move on show in sight, without moving the page. */
function scrollMoves() {
  const move = /** @type {HTMLElement | null} */ (document.querySelector(".moves [aria-current]"));
  const list = move?.closest("ol");
  if (move && list && list.dataset.shown !== move.textContent) {
    list.dataset.shown = move.textContent ?? "";
    list.scrollTop = move.offsetTop - list.clientHeight / 2;
  }
}

export function draw() {
  const [frame, main, focused] = [app.frame, byId("main"), document.activeElement];
  render(byId("problem"), problem());
  if (!frame) return;
  const { game } = sceneOf(frame);
  document.title = `${frame.title} · mnk`;
  render(byId("title"), frame.title);
  render(byId("nav"), navigation(frame).map((it) => button(it, "nav")));
  main.classList.toggle("lost", app.loss !== "");
  main.classList.toggle("choosing", "setup" in sceneOf(frame));
  const heading = game ? players(frame, game) : mode(frame);
  render(main, heading, board(frame), panel(frame), toolbar(frame));
  if (focused && !focused.isConnected) focusBoard();
  scrollMoves();
}
