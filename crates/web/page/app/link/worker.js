// A Web Worker of the static site. The letters that it gets make it the game or the engine.

/** @import { Letter } from "../types.js" */
import { Engine, Game, initSync, load } from "../game.js";

/** @type {(kind: string, text: string) => void} */
const postText = (kind, text) => postMessage({ kind, text });
/** @type {(kind: string, bytes: Uint8Array) => void} */
const postBytes = (kind, bytes) => postMessage({ kind, bytes });
// The module calls these.
Object.assign(globalThis, { postText, postBytes });

/** @type {Game | undefined} */
let game;
let alarm = 0;

/** @param {(game: Game, now: number) => number | undefined} change */
function play(change) {
  clearTimeout(alarm);
  const wait = change((game ??= Game.start()), performance.now());
  if (wait !== undefined) alarm = setTimeout(() => play((it, now) => it.tick(now)), Math.ceil(wait));
}

/** @type {Engine | undefined} */
let engine;
let nextSlice = 0;

/** Letters that have come meanwhile are read between two slices. */
function search() {
  clearTimeout(nextSlice);
  nextSlice = setTimeout(() => engine?.work() && search());
}

addEventListener("message", (/** @type {MessageEvent<Letter>} */ { data }) => {
  const [text, bytes] = [data.text ?? "", new Uint8Array(data.bytes ?? [])];
  switch (data.kind) {
    case "module":
      initSync({ module: /** @type {WebAssembly.Module} */ (data.module) });
      return self.name === "game" && play((it, now) => it.tick(now));
    case "request":
      return play((it, now) => it.read(now, text));
    case "file":
      return play((it, now) => it.read_file(now, bytes));
    case "report":
      return play((it, now) => it.receive(now, text));
    case "data":
      return load(text, bytes);
    case "task":
      (engine ??= Engine.idle()).start(text);
      return search();
    case "hurry":
      return engine?.hurry();
  }
});
