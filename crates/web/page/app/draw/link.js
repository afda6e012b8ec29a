// A link to give to someone: to copy, to send, or to scan.

/** @import { Control, Friend } from "../types.js" */
import { notify } from "../app.js";
import { h } from "../dom.js";
import { button, isEnabled } from "./controls.js";

/**
 * @param {string} label
 * @param {string} link
 */
export function linkBox(label, link) {
  const copy = () => navigator.clipboard.writeText(link).then(() => notify("The link is copied."), () => notify(link));
  /** @type {Control[]} A page that has not come by https has neither. */
  const controls = [
    { text: "Copy the link", run: navigator.clipboard && copy },
    { text: "Send the link…", run: navigator.share && (() => navigator.share({ url: link }).catch(() => {})) },
  ];
  return h("div", { class: "link", key: label },
    h("label", {}, label, h("input", { readonly: true, value: link, onfocus: (event) => event.target.select() })),
    controls.filter(isEnabled).map((it) => button(it, "plain")));
}

/** @param {boolean[][]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return h("svg", { class: "qr", viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "The link as a QR code" },
    h("path", { d: squares.join("") }));
}

/** @param {NonNullable<Friend["to_send"]>} due */
export function invitation({ link, advice, qr_code }) {
  return h("div", { class: "invitation", key: "invitation" },
    linkBox("Send your friend this link", link),
    h("p", { class: "legend" }, advice),
    qr_code.length > 0 && qrCode(qr_code));
}
