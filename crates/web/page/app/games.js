// The saved games, wherever they are kept.

/** @import { Entry, Frame, List } from "./types.js" */
import { app, notify, send } from "./app.js";
import { closeDialog, showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { button } from "./draw/controls.js";
import { openText, picker } from "./files.js";
import { matchIn } from "./seats.js";
import * as shelf from "./shelf.js";

const PAGE = 30;

/** @type {{ game_id: number, entry: Entry | undefined } | null} */
let offered = null;

/**
 * The unfinished game that the first screen offers.
 * @param {Frame} frame
 */
export function offer({ address, game_id, offer: fromLibrary }) {
  if (app.hasLibrary || address) return fromLibrary;
  if (offered?.game_id !== game_id) offered = { game_id, entry: shelf.list().find((it) => !it.name && !it.is_finished) };
  return offered.entry;
}

/** @param {string} place */
export function openGame(place) {
  const stored = app.hasLibrary ? { place, sgf: null } : shelf.stored(place);
  closeDialog();
  const match = matchIn(place);
  if (match && match !== app.frame?.address) location.hash = match;
  else if (match) send({ act: "leave" });
  else if (stored) send({ open: stored });
  else notify("That game is no longer among the saved games.");
}

/** @param {number} from */
function turnTo(from) {
  if (app.hasLibrary) return send({ list: from });
  const all = shelf.list();
  showList({ from, total: all.length, entries: all.slice(from, from + PAGE) });
}

/** For the list that can be filtered, and for the explorer. */
export function sendGames() {
  const all = shelf.list().map((it) => [it.place, it.sgf]);
  let room = app.maxUpload - JSON.stringify({ own_games: [] }).length;
  const games = all.filter((it) => (room -= new Blob([JSON.stringify(it), ","]).size) >= 0);
  if (games.length < all.length) notify(`The server can search only ${games.length} of your ${all.length} games.`);
  send({ own_games: games });
}

export function showGames() {
  turnTo(0);
}

/**
 * @param {Entry} entry
 * @param {number} from The page of the list to return to.
 */
function remover({ place, name, summary }, from) {
  const run = () => {
    if (app.hasLibrary) send({ delete: place });
    else shelf.remove(place);
    turnTo(from);
    app.redraw();
  };
  const question = `Delete ${name ?? `the game of ${summary.date}`} (${summary.players}, ${summary.result}) for good?`;
  return button({ text: "Delete", icon: "bin", question, run }, "bare");
}

/** A phone has no key to paste with. */
function pasteBox() {
  const submit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    openText(String(new FormData(event.target).get("text")));
  };
  return h("form", { class: "paste", onsubmit: submit },
    h("textarea", { name: "text", rows: 1, required: true, autocapitalize: "off", spellcheck: "false", placeholder: "Or paste here", "aria-label": "A position or a game" }),
    h("button", { class: "plain" }, "Open it"));
}

/** @param {List} list */
export function showList({ from, total, entries }) {
  if (entries.length === 0 && from > 0) return turnTo(from - PAGE);
  const row = (/** @type {Entry} */ entry) => {
    const { players, result, date, game } = entry.summary;
    return h("li", { key: entry.place },
      h("button", { type: "button", class: "entry", onclick: () => openGame(entry.place) },
        h("b", {}, h("bdi", {}, entry.name ?? players)),
        h("small", {}, [result, game, entry.name && players, date].filter(Boolean).join(" · "))),
      remover(entry, from));
  };
  const turner = (/** @type {string} */ text, /** @type {number} */ to) =>
    h("button", { type: "button", class: "plain", "aria-disabled": to < 0 || to >= total ? "true" : null, onclick: () => to >= 0 && to < total && turnTo(to) }, text);
  const where = app.hasLibrary ? "They are on this machine, and the terminal game has them too." : "They are kept in this browser.";
  showDialog("Open",
    picker("Choose a file or a certificate"),
    pasteBox(),
    h("h3", {}, "Saved games"),
    h("p", { class: "legend" }, total > 0 ? where : "Every game that you play will be here."),
    h("ul", { class: "entries" }, entries.map(row)),
    total > PAGE && h("div", { class: "row pages" }, turner("Previous", from - PAGE), `${from + 1} to ${from + entries.length} of ${total}`, turner("Next", from + PAGE)));
}
