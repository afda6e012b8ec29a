// @ts-check
// Tries the module whose bindings are named on the command line.
const assert = require("node:assert");

/**
 * @typedef {object} Game
 * @property {(action: string) => void} act
 * @property {() => string} poll
 * @property {(task: string, moveMs: number, sliceMs: number) => void} start
 * @property {() => boolean} work
 * @typedef {{ board: { last_move: string }, scene: { game: { status: string } } }} View
 */

/** @type {{ Game: new () => Game, prove(game: string): string }} */
const mnk = require(process.argv[2]);

/**
 * Does the actions, and the searches after each, with 200 ms for a move in slices of 50.
 * @param {unknown[]} actions
 * @returns {{ view: View, slices: number[] }}
 */
function play(...actions) {
  const game = new mnk.Game();
  /** @type {number[]} */
  const slices = [];
  for (const action of actions) {
    game.act(JSON.stringify(action));
    for (;;) {
      for (const { search } of JSON.parse(game.poll())[1]) {
        if (search !== undefined) game.start(JSON.stringify(search), 200, 50);
      }
      const start = performance.now();
      if (!game.work()) break;
      slices.push(Math.round(performance.now() - start));
    }
  }
  return { view: JSON.parse(game.poll())[0], slices };
}

const shared = { start: { rules: "3,3,3", seating: { x: "here", o: "here" }, level: "max", clock: null, swap2: false } };

// No proof ends these searches, so only the clock can.
for (const position of ["gomoku h8", "renju h8 i9", "9,7,4+gravity", "9,9,5", "26,26,5+misere a1", "26,26,6+gravity", "10,8,4+gravity"]) {
  const { view, slices } = play(shared, { start_from: position }, "let_ai_move");
  console.log(`${position}: ${view.board.last_move} after slices of ${slices.join(", ")} ms`);
  assert.match(view.board.last_move, /^[a-z]\d+$/);
}
assert.equal(play(shared, { start_from: "connect4" }, "let_ai_move").view.board.last_move, "d1");
assert.equal(play({ play: "b2" }, "resign").view.scene.game.status, "The AI wins by resignation.");
assert.throws(() => play({ play: "b2" }, { play: "b2" }), /already taken/);

for (const claim of ["draw 7,7,5", "win 6,5,4", "draw 5,5,4+misere", "win 7,6,4+gravity", "win 15,15,5 h8 a1 h9 a3"]) {
  assert.equal(mnk.prove(claim.slice(claim.indexOf(" ") + 1)), claim);
  console.log(`checked: ${claim}`);
}
