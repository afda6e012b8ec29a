// Buttons and drop-down lists, and what pressing one does.

/** @import { Control, Field } from "../types.js" */
import { notify, send } from "../app.js";
import { ask, closeDialog } from "../dialog.js";
import { h } from "../dom.js";
import { newToken } from "../seats.js";
import { icon } from "./icons.js";

/** @param {Control} control */
export function isEnabled(control) {
  return Boolean(control.request ?? control.prompt ?? control.run);
}

/** @param {Control} control */
export function press(control) {
  if (!isEnabled(control)) return;
  notify("");
  if (control.prompt || control.question) return ask(control);
  closeDialog();
  const { invite } = /** @type {{ invite?: [unknown] }} */ (control.request ?? {});
  if (invite) send({ invite: [invite[0], [newToken(12), newToken(12)]] });
  else if (control.request) send(control.request);
  control.run?.();
}

/**
 * A button that is disabled keeps its place in the order of the focus.
 * @param {Control} control
 * @param {string} kind Its class. A `bare` one shows its icon alone.
 */
export function button(control, kind) {
  const { text, key, is_on } = control;
  return h("button", {
    type: "button",
    key: text,
    class: `${kind} ${control.icon ?? ""}`,
    title: key ? `${text} (${key})` : text,
    "aria-keyshortcuts": key || null,
    "aria-pressed": typeof is_on === "boolean" ? String(is_on) : null,
    "aria-disabled": isEnabled(control) ? null : "true",
    onclick: () => press(control),
  }, icon(control.icon), h("span", { class: kind === "bare" ? "unseen" : "words" }, text));
}

/** @param {Field} it */
export function field({ label, options, chosen, note, is_narrow }) {
  const id = `field-${label.replaceAll(" ", "-")}`;
  const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    const option = options[target.selectedIndex];
    if (option.prompt) target.selectedIndex = chosen;
    press(option);
  };
  return h("div", { class: is_narrow ? "choice narrow" : "choice", key: label },
    h("label", { for: id }, label),
    h("select", { id, value: chosen, onchange: choose, "aria-describedby": note && `${id}-note` },
      options.map((option, value) => h("option", { value }, option.prompt ? `${option.text}…` : option.text))),
    note && h("small", { id: `${id}-note` }, note));
}
