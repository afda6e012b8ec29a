import assert from "node:assert/strict";
import axe from "axe-core";
import { DESK, PHONE, SMALL_PHONE } from "./harness.js";
import { pageTest } from "./suite.js";

/** Visits every kind of screen, and calls `look` on each. */
async function tour(open, look) {
  let tab = await open();
  const at = async (name, text) => {
    await tab.sees(text);
    await look(tab.page, name);
  };
  await at("first screen", "Other games");
  await tab.start({ Game: "Connect Four", "You play": "both", Clock: "5m" });
  await tab.play("d1 d2");
  await tab.press("Analyse");
  await at("Connect Four", "Proved:");
  await tab.press("More");
  await at("more", "This page");
  await tab.press("Comment on this position");
  await at("a prompt", "Cancel");
  await tab.press("Cancel");
  await tab.press("Open");
  await at("open", "2 moves");
  await tab.page.keyboard.press("Escape");
  await tab.press("Share");
  await at("share", "A link to this position");
  await tab.page.keyboard.press("Escape");
  await tab.press("New");
  await tab.choose("Game", "Gomoku");
  await at("set-up", "Perfect play");

  tab = await open("3,3,3_b2_a2_a1_c3_c1_b1_a3");
  await at("a record", "x wins");
  await tab.press("Review");
  await at("review", "The game turned");
  await tab.more("Step through the search of this position");
  await at("search", "Step 1 of");

  tab = await open("26,26,5+renju_f8_a1_g8_a3_h9_a5_h10_a7");
  await tab.press("Hint");
  await at("the largest board", "Hint:");
  await tab.more("Set up a position");
  await at("editor", "Placing black");
  tab = await open("gomoku_h8_i9");
  await tab.more("Solve puzzles on this board");
  await at("themes", "A sheet to print");
  await tab.press(/^Mixed/);
  await at("puzzle", "to play and win");

  tab = await open("renju");
  await tab.press("How to play");
  await at("rules", "Foul: two fours");
  await tab.upload("two.sgf", "(;RU[renju]PB[Ann]PW[Bob];B[hh]LB[aa:A]TR[hh];W[hg])(;RU[renju];B[hh];W[ig])");
  await at("a collection", "2 games.");
  await tab.press(/^Ann - Bob/);
  await tab.press("Back");
  await at("explorer", "Played here in 2 games");
}

async function audit(page, name) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html} ${nodes[0].failureSummary}`), []);
  const widths = await page.evaluate(() => [document.documentElement.scrollWidth, document.querySelector(".board").getBoundingClientRect().right]);
  assert.ok(Math.max(...widths) <= page.viewportSize().width, `${name} is ${widths} wide`);
}

const dark = (screen) => ({ ...screen, colorScheme: "dark" });
const passes = ({ open }) => tour(open, audit);
pageTest("every screen passes the audit and fits", { hosts: ["server"], screens: { DESK, "dark PHONE": dark(PHONE) } }, passes);
pageTest("every screen passes the audit and fits", { hosts: ["site"], screens: { SMALL_PHONE, "dark DESK": dark(DESK) } }, passes);

pageTest("a disc falls only if motion is welcome", { hosts: ["server"], screens: { DESK } }, async ({ open }) => {
  const { page } = await open("connect4_d1_d2");
  const animation = () => page.locator(".piece.last").evaluate((it) => getComputedStyle(it).animationName);
  assert.equal(await animation(), "fall");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await animation(), "none");
});
