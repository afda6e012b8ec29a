// The menus: all else that can be done, sharing, and the page's own settings.

/** @import { Control } from "./types.js" */
import { app, notify, speak } from "./app.js";
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { stonesInWords } from "./draw/board.js";
import { button, isEnabled } from "./draw/controls.js";
import { linkBox } from "./draw/link.js";
import { save } from "./files.js";
import * as store from "./store.js";

export const settings = {
  theme: store.read("theme") ?? "auto",
  /** Letters may get in the way of dictation or of a screen reader's own keys. */
  hasShortcuts: store.read("shortcuts") !== "off",
};

export function applyTheme() {
  document.documentElement.dataset.theme = settings.theme;
}

/** @type {Control} */
export const READ_BOARD = { text: "List the pieces", key: "l", run: readBoard };

function readBoard() {
  speak("");
  if (app.frame) notify(stonesInWords(app.frame.grid));
}

/** @param {Control[]} controls */
function menu(controls) {
  const item = (/** @type {Control} */ it) => h("li", {}, button(it, "item"), it.key && h("kbd", { "aria-hidden": "true" }, it.key));
  return h("ul", { class: "menu" }, controls.filter(isEnabled).map(item));
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {string} value
 * @param {(value: string) => void} set
 */
function setting(label, options, value, set) {
  const select = h("select", { value, onchange: (event) => set(event.target.value) }, options.map((it) => h("option", {}, it)));
  return h("label", { class: "choice" }, label, select);
}

export function showMore() {
  showDialog("More",
    menu([...(app.frame?.more ?? []), READ_BOARD]),
    h("h3", {}, "This page"),
    h("div", { class: "choices" },
      setting("Theme", ["auto", "light", "dark"], settings.theme, (theme) => {
        store.write("theme", (settings.theme = theme));
        applyTheme();
      }),
      setting("Letter keys", ["on", "off"], settings.hasShortcuts ? "on" : "off", (value) => {
        settings.hasShortcuts = value === "on";
        store.write("shortcuts", value);
      })),
    h("p", { class: "legend" },
      "On the board, the arrows move and Enter plays. A colon starts a typed move, such as h8. Elsewhere, the arrows step " +
      "through the game. You can drop a file on the page, or paste a position."));
}

export function showSharing() {
  const friend = app.frame?.friend;
  showDialog("Share",
    friend?.to_watch && linkBox("A link for spectators", friend.to_watch),
    // It would open the position with the AI's help.
    !friend?.is_under_way && linkBox("A link to this position", `${location.origin}${location.pathname}#${app.frame?.address && app.frame.position}`),
    menu([
      { text: "Download the game as SGF", run: () => save("sgf") },
      { text: "Download the board as PNG", run: () => save("png") },
      { text: "Download the board as SVG", run: () => save("svg") },
    ]));
}
