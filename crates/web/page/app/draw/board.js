// The board, and the taps and keys on it.

/** @import { Frame, Grid, Spot } from "../types.js" */
import { app, notify, send, speak } from "../app.js";
import { classes, h } from "../dom.js";

/** A finger covers more than one cell of this many pixels, so a tap there only aims. A column is easier to hit. */
const SURE_CELL = 40;
const SURE_COLUMN = 28;

/** The cell that has the focus when the board does. */
let cursor = "";
/** @type {{ cell: string, board: string } | null} What a second tap would play. */
let aim = null;
let isTouch = false;
/** What a click would do where the mouse is. Under gravity, the piece shows in another cell. */
let pointed = "";

/**
 * An aim lasts only as long as this stays the same.
 * @param {Frame} frame
 */
function boardOf({ game_id, study_count, address }) {
  return `${game_id} ${study_count} ${address}`;
}

/** @param {Frame} frame */
export function aimedSpot(frame) {
  if (aim?.board !== boardOf(frame)) return undefined;
  return frame.grid.spots.find((spot) => spot.cell === aim?.cell && spot.action && !spot.stone);
}

/** @param {Spot} spot */
export function play(spot) {
  aim = null;
  notify("");
  if (spot.action) send({ act: spot.action });
  app.redraw();
}

/** @param {string} action */
function point(action) {
  pointed = action;
  app.redraw();
}

export function focusBoard() {
  /** @type {HTMLElement | null} */ (document.querySelector(".spot[tabindex='0']"))?.focus({ preventScroll: true });
}

/**
 * @param {Frame} frame
 * @param {Spot} spot
 * @param {number} pixels The width of its cell.
 */
function tap(frame, spot, pixels) {
  cursor = spot.cell;
  if (frame.grid.dismissal) return send(frame.grid.dismissal);
  const isSmall = pixels < (frame.grid.pieces === "discs" ? SURE_COLUMN : SURE_CELL);
  const isRisky = isTouch && isSmall && frame.scene !== "editor" && spot.action && !spot.stone;
  if (!isRisky || aimedSpot(frame)?.cell === spot.cell) return play(spot);
  aim = { cell: spot.cell, board: boardOf(frame) };
  notify("");
  speak(`Tap again to play ${spot.cell}.`);
  app.redraw();
}

/**
 * @param {Frame} frame
 * @param {number} index Of the cell that has the focus.
 * @param {KeyboardEvent} event
 */
function pressKey(frame, index, event) {
  const { width, spots } = frame.grid;
  const column = index % width;
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -width, ArrowDown: width, ArrowLeft: column ? -1 : 0, ArrowRight: column + 1 < width ? 1 : 0 };
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in steps) {
    cursor = (spots[index + steps[event.key]] ?? spots[index]).cell;
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-cell="${cursor}"]`))?.focus();
    app.redraw();
  } else if (event.key === "Enter" || event.key === " ") {
    isTouch = false;
    tap(frame, spots[index], Infinity);
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * @param {Grid} grid
 * @param {Spot} spot
 */
function describe(grid, { cell, stone, number, label }) {
  const isLast = cell === grid.last_move;
  const parts = [cell, stone ?? "empty", number && `move ${number}`, isLast && "last move", label?.words];
  return [...parts, grid.winning_line.includes(cell) && "in the line"].filter(Boolean).join(", ");
}

/**
 * Where a cell is, in cells from the top left corner.
 * @param {Grid} grid
 * @param {string} cell
 */
function centre(grid, cell) {
  const index = grid.spots.findIndex((spot) => spot.cell === cell);
  return [(index % grid.width) + 0.5, Math.floor(index / grid.width) + 0.5];
}

/**
 * Whether a crossing has one of the dots by which the eye finds its way on a large board.
 * @param {number} column
 * @param {number} row
 * @param {number} width
 * @param {number} height
 */
function isStar(column, row, width, height) {
  const isCorner = [3, width - 4].includes(column) && [3, height - 4].includes(row) && Math.min(width, height) > 10;
  return isCorner || (2 * column + 1 === width && 2 * row + 1 === height);
}

/**
 * What lies over the cells: the line that ended the game, and the cross-hairs of an aim.
 * @param {Grid} grid
 * @param {Spot | undefined} aimed
 */
function overlay(grid, aimed) {
  const [width, height, line] = [grid.width, grid.spots.length / grid.width, grid.winning_line];
  const ends = line.length > 0 && `M${centre(grid, line[0])}L${centre(grid, line[line.length - 1])}`;
  const [x, y] = aimed ? centre(grid, aimed.cell) : [];
  return h("svg", { class: "overlay", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    ends && ["edge", "core"].map((part) => h("path", { class: `line ${part}`, d: ends, pathLength: 1, key: part })),
    aimed && h("path", { class: "sight", d: `M0 ${y}H${x - 0.6}m1.2 0H${width}M${x} 0V${y - 0.6}m0 1.2V${height}`, key: "sight" }),
  );
}

/** @param {Frame} frame */
export function board(frame) {
  const { grid } = frame;
  const { width, spots } = grid;
  const [height, aimed] = [spots.length / width, aimedSpot(frame)];
  const middle = spots[Math.floor((height - 1) / 2) * width + Math.floor((width - 1) / 2)];
  const focused = spots.find((spot) => spot.cell === cursor) ?? middle;

  /**
   * @param {Spot} spot
   * @param {number} index
   */
  function cell(spot, index) {
    const { stone, label, number } = spot;
    const isLast = spot.cell === grid.last_move;
    const action = JSON.stringify(spot.action);
    const isFree = !stone && action === JSON.stringify({ play: spot.cell }) && label?.kind !== "foul";
    return h("div", {
      class: classes("spot", isStar(index % width, Math.floor(index / width), width, height) && "star", spot === aimed && "aimed", isFree && "free", isFree && action === pointed && "pointed"),
      role: "gridcell",
      tabindex: spot === focused ? 0 : -1,
      "data-cell": spot.cell,
      "aria-label": describe(grid, spot),
      title: label?.words,
      onclick: (event) => tap(frame, spot, event.currentTarget.offsetWidth),
      onmouseenter: grid.pieces === "discs" ? () => point(JSON.stringify(spot.action)) : null,
      onkeydown: (event) => pressKey(frame, index, event),
    },
    stone && h("span", { class: classes("piece", stone, isLast && "last", grid.winning_line.includes(spot.cell) && "in-line"), key: stone, "--fall": Math.floor(index / width) + 1 },
      number !== undefined && h("span", { class: "number" }, String(number))),
    label && h("span", { class: classes("badge", label.kind, label.is_best && "best"), key: "badge" }, label.text),
    );
  }

  const rows = Array.from({ length: height }, (_, row) => spots.slice(row * width, (row + 1) * width));
  const name = (/** @type {string} */ text, /** @type {boolean} */ isAimed) => h("span", { class: classes(isAimed && "aimed") }, text);
  return h("div", { class: classes("stage", width > 1.1 * height && "wide"), key: "stage", "--width": width, "--height": height },
    h("div", { class: classes("board", grid.pieces, grid.dismissal && "unplayed"), "data-mover": grid.mover, key: `${width} ${height} ${grid.pieces}` },
      h("div", { class: "ranks", "aria-hidden": "true" }, rows.map((row) => name(row[0].cell.slice(1), row.some((it) => it === aimed)))),
      h("div", { class: "field", onmouseleave: () => point("") },
        h("div", { role: "grid", "aria-label": `Board, ${frame.title}`, onpointerdown: (event) => (isTouch = event.pointerType === "touch") },
          rows.map((row, number) => h("div", { role: "row" }, row.map((spot, column) => cell(spot, number * width + column))))),
        overlay(grid, aimed)),
      h("div", { class: "files", "aria-hidden": "true" }, rows[0].map((spot) => name(spot.cell[0], spot.cell[0] === aimed?.cell[0])))));
}

/**
 * Every stone, for a screen reader.
 * @param {Grid} grid
 */
export function stonesInWords(grid) {
  const cells = (/** @type {string} */ player) => grid.spots.filter((it) => it.stone === player).map((it) => it.cell);
  return ["x", "o"].map((player) => `${player}: ${cells(player).join(", ") || "none"}.`).join(" ");
}
