// The board.

/** @import { Description } from "../dom.js" */
/** @import { Frame, Grid, Spot } from "../types.js" */
import { sideName } from "../app.js";
import { classes, h } from "../dom.js";
import { aimedSpot, handlers, pointer, withSentMove } from "./pointer.js";

/** @type {{ look: string, description: Description }[]} A move changes few cells, and only those are drawn again. */
const cells = [];

/**
 * @param {Spot} spot
 * @param {{ owner: string, fall: number, kinds: string, ghost: string | null, isFocused: boolean, isLast: boolean, isInLine: boolean }} state
 */
function drawCell({ cell, stone, number, label, markup }, { owner, fall, kinds, ghost, isFocused, isLast, isInLine }) {
  const words = [cell, owner, number && `move ${number}`, isLast && "last move", label?.words, markup?.words, isInLine && "in the line"];
  return h("div", { class: kinds, role: "gridcell", tabindex: isFocused ? 0 : -1, "data-cell": cell, "aria-label": words.filter(Boolean).join(", "), title: (markup ?? label)?.words },
    stone && h("span", { class: classes("piece", stone, isLast && "last", isInLine && "in-line"), key: stone, "--fall": fall },
      number !== undefined && h("span", { class: "number", "data-text": number })),
    ghost && h("span", { class: `piece ghost ${ghost}`, key: "ghost" }),
    markup && h("span", { class: classes("markup", markup.kind, stone && `on-${stone}`), key: "markup", "data-text": markup.text, "--letters": Math.max(2, markup.text.length) }),
    label && !markup && h("span", { class: classes("badge", label.kind, label.is_best && "best"), key: "badge", "data-text": label.text }));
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
  const grid = withSentMove(frame);
  const { width, spots } = grid;
  const [height, aimed] = [spots.length / width, aimedSpot(frame)];
  const middle = spots[Math.floor((height - 1) / 2) * width + Math.floor((width - 1) / 2)];
  const focused = spots.find((spot) => spot.cell === pointer.cursor) ?? middle;

  /**
   * @param {Spot} spot
   * @param {number} index
   */
  function cell(spot, index) {
    const [column, row] = [index % width, Math.floor(index / width)];
    const isFree = !spot.stone && spot.action?.play === spot.cell && spot.label?.kind !== "foul";
    const kinds = classes("spot", isStar(column, row, width, height) && "star", isFree && "free", spot === aimed && "aimed");
    const ghost = isFree && (spot === aimed || spot.cell === pointer.landing) ? grid.mover : null;
    const [isLast, isInLine] = [spot.cell === grid.last_move, grid.winning_line.includes(spot.cell)];
    const state = { owner: spot.stone ? sideName(grid, spot.stone) : "empty", fall: row + 1, kinds, ghost, isFocused: spot === focused, isLast, isInLine };
    const look = JSON.stringify([spot, state]);
    if (cells[index]?.look !== look) cells[index] = { look, description: drawCell(spot, state) };
    return cells[index].description;
  }

  const rows = Array.from({ length: height }, (_, row) => spots.slice(row * width, (row + 1) * width));
  const name = (/** @type {string} */ text, /** @type {boolean} */ isAimed) => h("span", { class: classes(isAimed && "aimed") }, text);
  return h("div", { class: classes("stage", width > 1.1 * height && "wide"), key: "stage", "--width": width, "--height": height },
    h("div", { class: classes("board", grid.pieces, grid.dismissal && "unplayed", spots.some((it) => it.number) && "numbered"), "data-mover": grid.mover, key: `${width} ${height} ${grid.pieces}` },
      h("div", { class: "ranks", "aria-hidden": "true" }, rows.map((row) => name(row[0].cell.slice(1), row.some((it) => it === aimed)))),
      h("div", { class: "field" },
        h("div", { role: "grid", "aria-label": `Board, ${frame.title}`, ...handlers(frame) },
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
  return ["x", "o"].map((player) => `${sideName(grid, player)}: ${cells(player).join(", ") || "none"}.`).join(" ");
}
