import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { DESK, PHONE } from "./harness.js";
import { pageTest } from "./suite.js";

const both = { screens: { DESK, PHONE } };
const desk = { screens: { DESK } };

pageTest("Soosyrv-8 has swaps, a number and offers, which outlive a reload", desk, async ({ open }) => {
  const tab = await open();
  await tab.start({ Game: "Renju", Opening: "Soosyrv", "You play": "both" });
  await tab.play("h8 h9 i9");
  await tab.sees("Opening: D4 Kagetsu");
  await tab.press("Play black");
  await tab.play("g7");
  await tab.press("2 offers");
  await tab.press("Play white");
  for (const offer of ["j10", "i7"]) {
    await tab.status("Offer a move");
    await tab.tap(offer);
    await tab.cell(offer).locator(".badge").waitFor();
  }
  await tab.pieces(4);
  await tab.page.reload();
  await tab.status("Keep an offer");
  await tab.tap("a1");
  await tab.sees("a1 is not among the offers");
  await tab.play("i7");
  assert.match(String(await tab.download("Download the game as SGF")), /opening-rule:soosyrv-8 x 2 o j10 i7/);
});

pageTest("a gzipped database is listed, filtered and explored", both, async ({ open }) => {
  const tab = await open();
  const game = (black, result, moves) => `<game rule="1" black="${black}" white="Bob" bresult="${result}"><move>${moves}</move></game>`;
  const games = game("Ann", 1, "h8 h9 i9 g7").repeat(11) + game("&lt;b&gt;Cy", 0.5, "h8 g8 h7 a1");
  await tab.upload("all.rif.gz", gzipSync(`<games>${games}</games>`));
  await tab.sees("12 games.");
  await tab.press("Next page");
  await tab.sees("<b>Cy - Bob");
  await tab.press("Filter");
  await tab.page.locator("dialog input").fill("opening:D4");
  await tab.press("OK");
  await tab.sees("11 of 12 games.");
  await tab.page.locator(".status").getByRole("button", { name: "Open" }).click();
  await tab.press("Back");
  await tab.sees("Played here in 11 games");
  assert.deepEqual(await tab.page.locator(".played tbody :is(th, td)").allTextContents(), ["g7", "11", "11", "0", "0"]);
});

pageTest("the explorer knows the player's own games", desk, async ({ open }) => {
  const tab = await open();
  for (const moves of ["b2 a1", "b2 c3"]) {
    await tab.start({ "You play": "both" });
    await tab.play(moves);
  }
  await tab.more("Show what other games played here");
  await tab.press("Back");
  await tab.sees("Played here in 2 games");
  await tab.more("Search your games");
  await tab.page.locator(".rows .entry").nth(1).click();
  await tab.page.locator(".rows li:nth-child(2) [aria-current]").click();
  await tab.address(/_b2_a1$/);
  await tab.play("c3");
  await tab.more("Search your games");
  await tab.sees(/^2 games\.$/);
});

pageTest("a library has its labels on the board, and they can be edited", desk, async ({ open }) => {
  const tab = await open();
  await tab.upload("club.lib", Buffer.from(`\xffRenLib\xff\x03\x04${"\xff".repeat(10)}\x78\0\x68\x41\0\x01A\0`, "latin1"));
  await tab.pieces(2);
  await tab.press("Back");
  await tab.cell("h9").locator(".markup[data-text=A]").waitFor();
  await tab.more("Label or mark a cell");
  await tab.page.locator("dialog input").fill("h9 triangle");
  await tab.press("OK");
  await tab.cell("h9").locator(".markup.triangle").waitFor();
  assert.match(String(await tab.download("Download the game as SGF")), /TR\[hg\]/);
});

pageTest("a win by fours is shown with the moves that stop it", desk, async ({ open }) => {
  const tab = await open("gomoku_g8_a1_h8_a3_i8");
  await tab.more("Look for wins by fours or threats");
  await tab.press(/^Black threatens to win by fours/);
  await tab.sees("It is stopped by f8 j8.");
  await tab.pieces(6);
});
