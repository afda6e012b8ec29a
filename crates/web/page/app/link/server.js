// The way to `mnk serve`: a WebSocket, which is opened again whenever it is lost.

/** @import { Link, Listener } from "../types.js" */
import * as store from "../store.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 5000;
/** A browser can take minutes to notice a dead connection, and every request is answered at once. */
const LONGEST_SILENCE = 10_000;

/**
 * @param {Listener} listener
 * @returns {Link}
 */
export function connect(listener) {
  // The page's history keeps no query, so the key is in no link that the player shares.
  const key = new URLSearchParams(location.search).get("key") ?? store.read("key");
  const url = new URL(key ? `socket?key=${encodeURIComponent(key)}` : "socket", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  /** @type {WebSocket} */
  let socket;
  let [pause, watchdog, openedAt] = [FIRST_PAUSE, 0, 0];

  function open() {
    [socket, openedAt] = [new WebSocket(url), performance.now()];
    socket.onclose = (event) => lose(event.reason);
    socket.onmessage = (event) => {
      clearTimeout(watchdog);
      watchdog = 0;
      const reply = JSON.parse(event.data);
      if (reply.welcome?.has_library) store.write("key", key);
      listener.hear(reply);
    };
  }

  /** @param {string} reason */
  function lose(reason) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    clearTimeout(watchdog);
    watchdog = 0;
    pause = performance.now() - openedAt > LONGEST_PAUSE ? FIRST_PAUSE : Math.min(2 * pause, LONGEST_PAUSE);
    listener.lose(`${reason || "The connection to the server is lost."} Your game is safe. Trying again…`);
    setTimeout(open, pause);
  }

  open();
  return (message) => {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(message);
    // A long message takes its time to go out, here at 50 kB a second.
    const bytes = typeof message === "string" ? message.length : message.byteLength;
    watchdog ||= setTimeout(() => lose("The server does not answer."), LONGEST_SILENCE + bytes / 50);
  };
}
