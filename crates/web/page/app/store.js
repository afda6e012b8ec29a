// The browser's store, which may be full or turned off.

/** The 1 is the version of all that is stored. */
const PREFIX = "mnk.1.";

/**
 * @param {string} key
 * @returns {string | null}
 */
export function read(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * What is stored as JSON, or null if there is nothing that can be read.
 * @param {string} key
 * @returns {any}
 */
export function readJson(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores a text, or with null removes it. Returns why not, if it fails.
 * @param {string} key
 * @param {string | null} text
 * @returns {string | null}
 */
export function write(key, text) {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return null;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "the browser's store is full" : "the browser does not let this page store anything";
  }
}

let hasAskedToPersist = false;

/** Asks the browser not to clear the store when it is short of room. It may ask the player, or refuse. */
export function persist() {
  // A page that has not come by https has no such call.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
