// What brings this browser back to its matches with friends: one secret, and for each match where it stands.

/** @import { Friend } from "./types.js" */
import * as store from "./store.js";

/** @typedef {{ address: string, place: string | null, is_under_way: boolean }} Seat */

const LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";

/** @param {number} length */
export function newToken(length) {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => LETTERS[byte % 32]).join("");
}

/** The page's history has it too, so a reload keeps a seat even if nothing can be stored. */
export const secret = [store.read("secret"), history.state?.secret, newToken(26)].find((it) => /^[a-z0-9]{26}$/.test(it));
store.write("secret", secret);

/** @param {string} address */
function keyOf(address) {
  const match = /^(?:join|mail)-([a-z0-9]+)/.exec(address.toLowerCase());
  return match && `seat.${match[1]}`;
}

/**
 * @param {string} address
 * @returns {Seat | null}
 */
export function seatAt(address) {
  const key = keyOf(address);
  const seat = key && store.readJson(key);
  return typeof seat?.address === "string" ? seat : null;
}

let lastNoted = "";

/**
 * @param {Friend} friend
 * @param {string | null} place Where the page's copy of the game is.
 */
export function note({ address, is_under_way }, place) {
  const [key, seat] = [keyOf(address), JSON.stringify({ address, place, is_under_way })];
  // An idle tab must not write over what another has done since.
  if (key && seat !== lastNoted && !store.write(key, seat)) lastNoted = seat;
}

/**
 * The address of the match that goes on in the game in this place, if one does.
 * @param {string} place
 * @returns {string | undefined}
 */
export function matchIn(place) {
  return store.keysFrom("seat.").map(store.readJson).find((seat) => seat?.place === place && seat.is_under_way)?.address;
}

/**
 * The part after the `#` of a pasted link to a match or a position on this site.
 * @param {string} text
 */
export function addressIn(text) {
  const [site, address] = text.trim().split("#");
  return site.endsWith(location.host + location.pathname) ? address : undefined;
}
