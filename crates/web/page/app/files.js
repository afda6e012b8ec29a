// Files in and out: drops, pastes, the picker, downloads, and the checking of certificates.

/** @import { Read } from "./types.js" */
import { app, fits, notify, send } from "./app.js";
import { closeDialog, showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { button } from "./draw/controls.js";
import { addressIn } from "./seats.js";

const ENCODINGS = ["", "utf-8", "utf-16le", "utf-16be", "gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1252"];
/** @type {Record<string, string>} */
const MEDIA_TYPES = { svg: "image/svg+xml", html: "text/html", sgf: "application/x-go-sgf" };
/** A picture has so many pixels for each of the drawing's. */
const PICTURE_SCALE = 2;

/** @type {File | null} The last file, which may have to be read again with more to go on. */
let lastFile = null;
let wantsPng = false;

/**
 * @param {File} file
 * @param {object} [hints]
 */
async function upload(file, hints = {}) {
  notify("");
  if (!fits(file.size, file.name)) return;
  const bytes = await file.arrayBuffer().catch(() => notify(`${file.name} cannot be read.`));
  if (!bytes) return;
  lastFile = file;
  send({ upload: { ...hints, name: file.name } });
  app.link(bytes);
}

/** @param {string} text */
export function openText(text) {
  notify("");
  closeDialog();
  const address = addressIn(text);
  if (address) location.hash = address;
  else send({ act: { paste: text } });
}

/**
 * @param {DataTransfer | null} data
 * @param {Event} event
 */
function take(data, event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain").trim()];
  if (files.length === 0 && (isTyping || !text)) return;
  event.preventDefault();
  if (files.length > 1) notify("Open one file at a time.");
  else if (files.length > 0) upload(files[0]);
  else if (text) openText(text);
}

export function watchForFiles() {
  addEventListener("paste", (event) => take(event.clipboardData, event));
  addEventListener("drop", (event) => take(event.dataTransfer, event));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** @param {string} text */
export function picker(text) {
  const pick = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    const [file] = target.files ?? [];
    if (file) upload(file);
    target.value = "";
  };
  return h("label", { class: "plain picker" }, text, h("input", { type: "file", class: "unseen", onchange: pick }));
}

/**
 * A file that does not open, or whose text may be wrong, can be read again with its encoding or its game named.
 * @param {Read} read
 */
export function showRead(read) {
  const cause = "Err" in read ? read.Err : read.Ok && `The file is open, but ${read.Ok}.`;
  if (!cause) return closeDialog();
  const again = (/** @type {SubmitEvent & { target: HTMLFormElement }} */ event) => {
    event.preventDefault();
    if (lastFile) upload(lastFile, Object.fromEntries(new FormData(event.target)));
  };
  showDialog("About this file", h("form", { class: "ask", onsubmit: again },
    h("p", { id: "question", role: "alert" }, cause),
    h("label", {}, "Encoding", h("select", { name: "encoding" }, ENCODINGS.map((value) => h("option", { value }, value || "As the file says")))),
    h("label", {}, "Game, if the file leaves it out", h("input", { name: "game", placeholder: "connect4, or 15,15,5+exact", autocapitalize: "off" })),
    h("div", { class: "row" }, h("button", { class: "primary" }, "Read it again"))));
}

/** @param {{ text: string, position: string | null } | null} result None while the check goes on. */
export function showCheck(result) {
  const position = result?.position;
  showDialog("Certificate",
    h("p", { class: result ? "" : "busy", role: "status" }, result?.text ?? "Checking every step of the proof"),
    !!position && h("div", { class: "row" }, button({ text: "Show the position", run: () => openText(position) }, "primary")));
}

/** @param {"sgf" | "svg" | "png"} format */
export function save(format) {
  wantsPng = format === "png";
  send(format === "sgf" ? "export" : { act: "picture" });
}

/** @param {{ name: string, text: string }} file */
export async function receiveFile({ name, text }) {
  const blob = new Blob([text], { type: MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] });
  const isPng = wantsPng;
  wantsPng = false;
  if (isPng) download(name.replace(/svg$/, "png"), await toPng(blob));
  else download(name, blob);
}

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
async function toPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PICTURE_SCALE * image.width, PICTURE_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
