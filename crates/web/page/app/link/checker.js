// A Web Worker of the static site that checks one certificate.

/** @import { Letter } from "../types.js" */
import { check, initSync } from "../checker.js";

addEventListener("message", (/** @type {MessageEvent<Letter>} */ { data }) => {
  if (data.module) initSync({ module: data.module });
  else postMessage({ kind: "reply", text: check(new Uint8Array(data.bytes ?? [])) });
});
