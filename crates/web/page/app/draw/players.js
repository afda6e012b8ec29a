// The two players, with their score and their clocks.

/** @import { Frame, GameView, PlayerView } from "../types.js" */
import { app } from "../app.js";
import { classes, h } from "../dom.js";
import { piece } from "./icons.js";

const PRESENCE = { awaited: "invited", connected: "online", away: "away" };

let tick = 0;

/**
 * The game keeps the time. This only counts down from what it last said.
 * @param {Frame} frame
 * @param {NonNullable<PlayerView["clock"]>} clock
 */
function clockFace(frame, [{ secs, nanos }, isTimed]) {
  const isRunning = isTimed && frame.is_clock_running && !app.loss;
  const left = Math.max(0, 1000 * secs + nanos / 1e6 - (isRunning ? performance.now() - app.frameTime : 0));
  if (isRunning) {
    clearTimeout(tick);
    tick = setTimeout(app.redraw, left % 1000 || 1000);
  }
  const seconds = Math.ceil(left / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60].slice(seconds < 3600 ? 1 : 0);
  const text = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
  return h("span", { class: classes("clock", isRunning && "running", seconds <= 10 && "low"), role: "timer", key: "clock" }, text);
}

/**
 * @param {Frame} frame
 * @param {GameView} game
 */
export function players(frame, game) {
  const hasScore = game.draws !== null && game.draws + game.players[0].wins + game.players[1].wins > 0;
  const card = (/** @type {PlayerView} */ player, /** @type {number} */ index) => {
    const mark = index ? "o" : "x";
    const score = hasScore ? ` · ${player.wins} won${game.draws ? `, ${game.draws} drawn` : ""}` : "";
    const presence = player.presence && !app.loss && [" · ", h("span", { class: player.presence }, PRESENCE[player.presence])];
    return h("li", { class: classes("player", player.is_to_act && "to-act"), "aria-current": player.is_to_act ? "true" : null },
      h("span", { class: "token" }, piece(mark)),
      h("span", { class: "who" }, h("bdi", {}, player.name), h("small", {}, player.side, presence, score)),
      player.clock && clockFace(frame, player.clock));
  };
  return h("ul", { class: `players ${frame.grid.pieces}`, "aria-label": "Players", key: "players" }, game.players.map(card));
}
