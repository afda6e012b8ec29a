// Keys that work wherever the focus is. Each presses a button of the frame.

import { app, send } from "./app.js";
import { openDialog } from "./dialog.js";
import { isEnabled, press } from "./draw/controls.js";
import { MORE, navigation } from "./draw/page.js";
import { READ_BOARD, settings } from "./menus.js";

/** @type {Record<string, string>} */
const ALIASES = { ArrowLeft: ",", ArrowRight: ".", "?": "y" };

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const { frame } = app;
  const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
  const isForOthers = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || openDialog();
  if (!frame || isForOthers || (isTyping && event.key !== "Escape")) return;
  if (event.key.length === 1 && !settings.hasShortcuts) return;

  const key = ALIASES[event.key] ?? event.key;
  const controls = [...frame.calls, ...frame.tools, ...frame.steps, ...frame.more, ...navigation(frame), MORE, READ_BOARD];
  const control = controls.find((it) => it.key === key && isEnabled(it));
  if (key === "Escape" && frame.grid.dismissal) send(frame.grid.dismissal);
  else if (control) press(control);
  else if (key === ":") document.getElementById("move")?.focus();
  else if (/^[1-9]$/.test(key)) send({ write: ["move", key] });
  else return;
  event.preventDefault();
}
