// The way to the static site's game: one Web Worker plays, so that it never waits, and another searches.

/** @import { Letter, Link, Listener } from "../types.js" */
import { notify } from "../app.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 15_000;

/** @param {string} name */
function fetchPacked(name) {
  return fetch(new URL(`../${name}.bin`, import.meta.url));
}

/**
 * A file host cannot be relied on to compress, so the site's large files are compressed already. Their checksums also
 * show that they are whole.
 * @param {string} name
 */
async function unpack(name) {
  const response = await fetchPacked(name);
  if (!response.ok || !response.body) throw new Error(`${name} has the status ${response.status}`);
  const body = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * @param {WebAssembly.Module} module
 * @param {string} name
 * @param {(letter: Letter) => void} hear
 * @param {() => void} crash
 */
function hire(module, name, hear, crash) {
  const worker = new Worker(new URL(name === "checker" ? "checker.js" : "worker.js", import.meta.url), { type: "module", name });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    dismiss(worker);
    crash();
  };
  worker.postMessage({ kind: "module", module });
  return worker;
}

/** @param {Worker | undefined} worker */
function dismiss(worker) {
  if (!worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
}

/** @type {Map<string, ArrayBuffer>} The books and weights so far. */
const data = new Map();

/** Has the site kept for use without a network, with any book that came before that could be done. */
function keepOffline() {
  const worker = navigator.serviceWorker;
  worker?.addEventListener("controllerchange", () => Promise.allSettled([...data.keys()].map(fetchPacked)));
  worker?.register("service-worker.js").catch(() => {});
}

/**
 * Starts the workers, and starts them afresh if one of them fails.
 * @param {Listener} listener
 * @returns {Link}
 */
export function connect(listener) {
  /** @type {Partial<Record<"game" | "engine" | "checker", Worker>>} */
  let workers = {};
  let [pause, startedAt] = [FIRST_PAUSE, 0];
  /** @type {Promise<unknown>} The engine gets its letters in order, so a file before the search that needs it. */
  let queue = Promise.resolve();

  /** @param {string} sentence */
  function restart(sentence) {
    Object.values(workers).forEach(dismiss);
    workers = {};
    pause = performance.now() - startedAt > LONGEST_PAUSE ? FIRST_PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
    listener.lose(`${sentence} Your game is safe. Trying again…`);
    setTimeout(start, pause);
  }

  /**
   * @param {Worker} engine
   * @param {Letter} letter
   */
  async function pass(engine, letter) {
    const name = letter.text ?? "";
    try {
      const isData = letter.kind === "data";
      if (isData && !data.has(name)) data.set(name, await (await unpack(name)).arrayBuffer());
      engine.postMessage(isData ? { ...letter, bytes: data.get(name) } : letter);
    } catch {
      if (name.endsWith(".book")) notify("The opening book could not be fetched, so the AI plays without it.");
      else if (!name.endsWith(".guide") && engine === workers.engine) restart("A part of the engine could not be fetched.");
    }
  }

  /** @param {Letter} letter */
  const reply = (letter) => listener.hear(JSON.parse(letter.text ?? ""));

  /** @param {Letter} certificate */
  async function check(certificate) {
    const fail = (/** @type {string} */ cause) => listener.hear({ checked: { text: `Not checked: ${cause}.`, position: null } });
    const module = await WebAssembly.compileStreaming(unpack("checker.wasm")).catch(() => fail("the checker could not be fetched"));
    if (!module) return;
    dismiss(workers.checker);
    const finish = (/** @type {Letter} */ letter) => {
      dismiss(workers.checker);
      reply(letter);
    };
    workers.checker = hire(module, "checker", finish, () => fail("the checker has crashed, perhaps for want of memory"));
    workers.checker.postMessage(certificate);
  }

  /** @param {WebAssembly.Module} module */
  function staff(module) {
    const crash = () => restart("The engine has crashed.");
    const route = (/** @type {Letter} */ letter) => {
      if (letter.kind === "reply") reply(letter);
      else if (letter.kind === "certificate") check(letter);
      else queue = queue.then(() => pass(engine, letter));
    };
    const engine = hire(module, "engine", (report) => game.postMessage(report), crash);
    const game = hire(module, "game", route, crash);
    workers = { game, engine };
  }

  /** @type {WebAssembly.Module | undefined} */
  let compiled;
  async function start() {
    startedAt = performance.now();
    try {
      staff((compiled ??= await WebAssembly.compileStreaming(unpack("game.wasm"))));
      keepOffline();
    } catch (error) {
      restart(`The engine could not be loaded: ${error instanceof Error ? error.message : error}.`);
    }
  }

  start();
  return (message) => {
    const letter = typeof message === "string" ? { kind: "request", text: message } : { kind: "file", bytes: message };
    workers.game?.postMessage(letter);
  };
}
