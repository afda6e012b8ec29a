import assert from "node:assert/strict";
import fs from "node:fs";
import { DESK, PHONE } from "./harness.js";
import { pageTest } from "./suite.js";

const both = { screens: { DESK, PHONE } };
const desk = { screens: { DESK } };

async function downloaded(tab, act) {
  const [download] = await Promise.all([tab.page.waitForEvent("download"), act()]);
  return fs.readFileSync(await download.path(), "utf8");
}

pageTest("the rules of renju show each foul", both, async ({ open }) => {
  const tab = await open("renju");
  await tab.press("How to play");
  await tab.sees("Black moves first.");
  assert.equal(await tab.page.locator(".figures .foul").count(), 3);
  await tab.press("Close");
  await tab.status("Your move");
});

pageTest("a lesson answers a wrong move, and is remembered once it is done", both, async ({ open }) => {
  const tab = await open();
  await tab.press("Lessons");
  await tab.press(/^A block/);
  await tab.status("o to play and stop x");
  await tab.tap("a1");
  await tab.sees("a1 loses: x wins with b1.");
  await tab.pieces(5);
  await tab.press("Try again");
  for (const move of ["b1", "a2", "b3"]) {
    await tab.status("to play");
    await tab.play(move);
    await tab.press("Next");
  }
  await tab.sees("You solved 3 of its 3 tasks.");
  const later = await open();
  await later.press("Lessons");
  await later.sees("3 tasks; done");
});

pageTest("a puzzle's solution is shown as a line, and can be explored", desk, async ({ open }) => {
  const tab = await open("4,4,3");
  await tab.press("Puzzles");
  await tab.press(/^Forks/);
  await tab.status("to play and win in 2");
  await tab.press("Solution");
  await tab.page.locator(".board .number").nth(2).waitFor();
  await tab.more("Explore this position");
  await tab.page.locator(".moves button").nth(2).waitFor();
});

pageTest("a review says why a block was needed, and shows the line", desk, async ({ open }) => {
  const tab = await open("connect4_a1_d1_a2_d2_g1_d3_g2_d4");
  await tab.press("Review");
  await tab.sees("The game turned");
  await tab.press(/g2\?$/);
  await tab.sees("Better: d4 (blocks d4");
  await tab.press("The line");
  await tab.page.locator(".board .in-line").first().waitFor();
});

pageTest("a teacher downloads a sheet of puzzles and a blank tree", desk, async ({ open }) => {
  const tab = await open("3,3,3_b2_a1_c3_c1_b1_b3");
  await tab.more("Step through the search of this position");
  await tab.status("Step 1 of");
  assert.match(await downloaded(tab, () => tab.more("Save the tree, with its values blank")), /^<svg /);
  await tab.press("Close");
  await tab.more("Solve puzzles on this board");
  const sheet = await downloaded(tab, () => tab.press(/^A sheet to print/));
  assert.equal(sheet.split("<h1>Answers</h1>")[1].match(/<svg/g).length, 12);
});
