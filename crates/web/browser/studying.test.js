import assert from "node:assert/strict";
import { DESK, PHONE } from "./harness.js";
import { pageTest } from "./suite.js";

const both = { screens: { DESK, PHONE } };
const desk = { screens: { DESK } };

const labels = (tab, kind) => tab.page.locator(`.board .spot:has(.badge.${kind})`).evaluateAll((all) => all.map((it) => it.dataset.cell));

pageTest("values are on the board, and a line can be previewed", both, async ({ open }) => {
  const tab = await open("3,3,3_b2");
  await tab.press("Analyse");
  await tab.sees("Proved: a draw");
  await tab.page.locator(".lines h2:not(.busy)").waitFor();
  assert.deepEqual(await labels(tab, "draw"), ["a3", "c3", "a1", "c1"]);
  assert.deepEqual(await labels(tab, "loss"), ["b3", "a2", "c2", "b1"]);
  await tab.page.locator(".best-line").last().click();
  await tab.pieces(7);
  await tab.press("Show one move less");
  await tab.pieces(6);
  await tab.tap("b2");
  await tab.pieces(1);
});

pageTest("an estimate is not called proved, and Connect Four has its book", desk, async ({ open }) => {
  const tab = await open("19,19,6_j10_k11");
  await tab.press("Analyse");
  assert.match(await tab.page.locator(".spot:has(.estimate)").first().getAttribute("aria-label"), /, estimated \d+%$/);
  await tab.sees("Nothing is proved yet");
  const other = await open("connect4");
  await other.press("Analyse");
  await other.sees("Proved: red wins in 21 (book).");
  assert.deepEqual([await labels(other, "win"), await labels(other, "draw")], [["d1"], ["c1", "e1"]]);
});

pageTest("a variation and a comment stay text, and outlive a reload", both, async ({ open }) => {
  const tab = await open("3,3,3_a1_b1_a2_b2_a3");
  await tab.press("Back");
  await tab.press("Back");
  await tab.pieces(3);
  await tab.play("a3");
  await tab.more("Comment on this position");
  await tab.page.locator("dialog textarea").fill("<b>Block</b> ]\\ it\n五目");
  await tab.press("OK");
  await tab.sees("Variations at move 4");
  await tab.page.locator("blockquote").waitFor();
  await tab.page.reload();
  assert.equal(await tab.page.locator("blockquote").textContent(), "<b>Block</b> ]\\ it\n五目");
  await tab.press("b2");
  await tab.address(/_a2_b2$/);
  const sgf = String(await tab.download("Download the game as SGF"));
  assert.match(sgf, /W\[aa\]C\[<b>Block<\/b> \\\]\\\\ it\n五目\]/);
});

pageTest("a review finds the mistake, which can be practised", both, async ({ open }) => {
  const tab = await open("3,3,3_b2_a2_a1_c3_c1_b1_a3");
  await tab.press("Review");
  await tab.sees("The game turned on move 2");
  assert.equal(await tab.page.locator(".plot .ahead").count(), 7);
  await tab.page.getByRole("slider").fill("5");
  await tab.pieces(5);
  await tab.press("Practise");
  await tab.status("o to play: do better than a2");
  await tab.tap("b1");
  await tab.sees("b1 is a mistake");
  await tab.press("Try again");
  await tab.play("a1");
  await tab.status("Solved!");
});

pageTest("a puzzle is the same after a reload, and can be solved", both, async ({ open }) => {
  const tab = await open("connect4");
  await tab.press("Puzzles");
  await tab.press(/^Stacked threats/);
  await tab.status("to play and win");
  await tab.address(/\/.*[xo].*\//);
  const [address, seed] = [tab.page.url(), await tab.page.getByText(/, seed/).textContent()];
  await tab.page.reload();
  await tab.sees(seed);
  await tab.page.waitForURL(address);
  while (!(await tab.page.getByText("Solved!", { exact: true }).count())) {
    await tab.press("Hint");
    await tab.sees("Look for a move that");
    await tab.press("Hint");
    await tab.page.locator(".spot:has(.advice)").click();
    await tab.settle();
  }
});

pageTest("a position is set up, and minimax is stepped through", both, async ({ open }) => {
  const tab = await open("3,3,3");
  await tab.more("Set up a position");
  await tab.status("Placing x");
  await tab.play("a1 b1");
  await tab.press("Place o");
  await tab.play("b2");
  await tab.address(/^#3,3,3_\.\.\.\/\.o\.\/xx\._o$/);
  await tab.page.reload();
  await tab.status("Placing o");
  await tab.press("Play from here");
  await tab.status("Your move");
  await tab.more("Step through the search of this position");
  await tab.status("Step 1 of");
  await tab.more("Go to the next cut-off");
  await tab.page.locator(".badge.pruned").first().waitFor();
  await tab.press("Close");
  await tab.status("Your move");
});
