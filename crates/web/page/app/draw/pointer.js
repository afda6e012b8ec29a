// Taps, clicks and keys on the board.

/** @import { Frame, Grid, Spot } from "../types.js" */
import { app, notify, sceneOf, send, speak } from "../app.js";

/** A finger covers more than one cell of this many pixels, so a tap there only aims. A column is easier to hit. */
const SURE_CELL = 40;
const SURE_COLUMN = 28;

export const pointer = {
  /** The cell that has the focus when the board does. */
  cursor: "",
  /** The cell in which a click would put a piece. */
  landing: "",
};

/** @typedef {{ cell: string, board: string }} Choice It lasts only as long as the board stays the same. */
/** @type {Choice | null} What a second tap would play. */
let aim = null;
/** @type {Choice | null} A move that the game has not answered yet. */
let sent = null;
let isTouch = false;

/** @param {Frame} frame */
function boardOf({ game_id, study_count, position }) {
  return `${game_id} ${study_count} ${position}`;
}

/** @param {Frame} frame */
export function aimedSpot(frame) {
  if (aim?.board !== boardOf(frame)) aim = null;
  return frame.grid.spots.find((spot) => spot.cell === aim?.cell && spot.action && !spot.stone);
}

/**
 * The frame's grid, with the piece that has just been sent already on it.
 * @param {Frame} frame
 * @returns {Grid}
 */
export function withSentMove(frame) {
  const { grid } = frame;
  if (sent?.board !== boardOf(frame)) sent = null;
  const [cell, stone] = [sent?.cell, grid.mover];
  if (!cell || !stone) return grid;
  const spots = grid.spots.map((spot) => (spot.cell === cell ? { cell, stone } : spot));
  return { ...grid, spots, mover: null, last_move: cell };
}

/** Takes that piece off again. */
export function withdrawMove() {
  sent = null;
  app.redraw();
}

/**
 * @param {Frame} frame
 * @param {Spot} spot
 */
export function play(frame, spot) {
  const target = frame.grid.spots.find((it) => it.cell === spot.action?.play);
  const isSure = target && !target.stone && target.label?.kind !== "foul" && sceneOf(frame).game?.is_offering === false && !app.loss;
  aim = null;
  notify("");
  app.redraw();
  if (isSure && frame.grid.mover && !sent) {
    sent = { cell: target.cell, board: boardOf(frame) };
    // The piece is painted first, or a busy processor would make it wait for the game and the engine.
    requestAnimationFrame(() => setTimeout(() => send({ act: spot.action })));
  } else if (spot.action && !sent) {
    send({ act: spot.action });
  }
}

export function focusBoard() {
  /** @type {HTMLElement | null} */ (document.querySelector(".spot[tabindex='0']"))?.focus({ preventScroll: true });
}

/**
 * @param {Frame} frame
 * @param {Spot} spot
 * @param {boolean} isRisky Whether it may not be the spot that was meant.
 */
function choose(frame, spot, isRisky) {
  pointer.cursor = spot.cell;
  if (frame.grid.dismissal) return send(frame.grid.dismissal);
  const onlyAims = isRisky && frame.scene !== "editor" && spot.action && !spot.stone;
  if (!onlyAims || aimedSpot(frame)?.cell === spot.cell) return play(frame, spot);
  aim = { cell: spot.cell, board: boardOf(frame) };
  notify("");
  speak(`Tap again to play ${spot.cell}.`);
  app.redraw();
}

/**
 * @param {Frame} frame
 * @param {Spot} spot The one that has the focus.
 * @param {KeyboardEvent} event
 */
function pressKey(frame, spot, event) {
  const { width, spots } = frame.grid;
  const index = spots.indexOf(spot);
  const column = index % width;
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -width, ArrowDown: width, ArrowLeft: column ? -1 : 0, ArrowRight: column + 1 < width ? 1 : 0 };
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in steps) {
    pointer.cursor = (spots[index + steps[event.key]] ?? spot).cell;
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-cell="${pointer.cursor}"]`))?.focus();
    app.redraw();
  } else if (event.key === "Enter" || event.key === " ") {
    choose(frame, spot, false);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {string} cell */
function point(cell) {
  if (cell !== pointer.landing) app.redraw();
  pointer.landing = cell;
}

/**
 * The handlers of the element that holds the cells.
 * @param {Frame} frame
 */
export function handlers(frame) {
  const hasGravity = frame.grid.pieces === "discs";
  /** @type {(handle: (spot: Spot, event: any, element: HTMLElement) => void) => (event: Event) => void} */
  const onSpot = (handle) => (event) => {
    const element = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".spot"));
    const spot = frame.grid.spots.find((it) => it.cell === element?.dataset.cell);
    if (element && spot) handle(spot, event, element);
  };
  return {
    onpointerdown: (/** @type {PointerEvent} */ event) => void (isTouch = event.pointerType === "touch"),
    onclick: onSpot((spot, _, element) => choose(frame, spot, isTouch && element.offsetWidth < (hasGravity ? SURE_COLUMN : SURE_CELL))),
    onkeydown: onSpot((spot, event) => pressKey(frame, spot, event)),
    onpointerover: onSpot((spot, event) => point((event.pointerType !== "touch" && spot.action?.play) || "")),
    onpointerleave: () => point(""),
  };
}
