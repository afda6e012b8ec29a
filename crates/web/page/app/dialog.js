// The one dialog. The AI and the clocks wait while it covers the board.

/** @import { Content } from "./dom.js" */
/** @import { Control } from "./types.js" */
import { notify, send } from "./app.js";
import { byId, h, render } from "./dom.js";
import { icon } from "./draw/icons.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
let count = 0;

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  // The toast has to outlive the dialog that it may be in.
  document.body.append(byId("toast"));
  send({ act: { hold: false } });
});

/** The title of the dialog that is open. */
export function openDialog() {
  return dialog.open ? byId("dialog-title").textContent : null;
}

/**
 * Opens a dialog, or brings the open one of that title up to date.
 * @param {string} title
 * @param {Content} content
 */
export function showDialog(title, ...content) {
  const isNew = openDialog() !== title;
  if (isNew) {
    count += 1;
    document.body.append(byId("toast"));
  }
  const toast = dialog.contains(byId("toast")) && byId("toast");
  render(dialog, h("div", { class: "sheet", key: count },
    h("div", { class: "heading" },
      h("h2", { id: "dialog-title" }, title),
      h("button", { type: "button", class: "bare", "aria-label": "Close", onclick: closeDialog }, icon("close"))),
    h("div", { class: "notices", key: "notices" }),
    h("div", { class: "content" }, ...content)));
  if (toast) dialog.querySelector(".notices")?.append(toast);
  if (!dialog.open) {
    send({ act: { hold: true } });
    dialog.showModal();
  }
  if (!isNew) return;
  dialog.scrollTop = 0;
  /** @type {HTMLElement | null} */ (dialog.querySelector("[autofocus]") ?? dialog.querySelector("button"))?.focus();
}

export function closeDialog() {
  dialog.close();
}

// A tap beside a dialog closes it, unless that would lose what has been typed.
dialog.addEventListener("click", (event) => event.target === dialog && !dialog.querySelector("form.ask") && closeDialog());

/**
 * Asks a control's question, or for its text, and then does what it says.
 * @param {Control} control
 */
export function ask({ text, question, prompt, request, run }) {
  const submit = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    const typed = new FormData(event.target).get("text");
    notify("");
    closeDialog();
    if (prompt) send({ write: [prompt.subject, typed] });
    else if (request) send(request);
    run?.();
  };
  const box = prompt && h(prompt.is_long ? "textarea" : "input", {
    name: "text", value: prompt.value, autofocus: true, autocomplete: "off", dir: "auto",
    "aria-labelledby": "dialog-title", "aria-describedby": "question",
  });
  showDialog(text, h("form", { class: "ask", onsubmit: submit },
    h("p", { id: "question" }, question ?? prompt?.advice),
    box,
    h("div", { class: "row" },
      h("button", { type: "button", class: "plain", autofocus: !prompt, "aria-describedby": prompt ? null : "question", onclick: closeDialog }, "Cancel"),
      h("button", { class: "primary" }, prompt ? "OK" : "Yes"))));
}
