import assert from "node:assert/strict";
import { DESK, PHONE } from "./harness.js";
import { pageTest } from "./suite.js";

const both = { screens: { DESK, PHONE } };
const desk = { screens: { DESK } };

pageTest("a newcomer plays a whole game from the first screen, and cannot beat the highest level", both, async ({ open }) => {
  const tab = await open();
  await tab.choose("Opponent", "AI, level 10");
  for (let pieces = 0; !(await tab.page.locator(".result").count()); pieces += 2) {
    const free = await tab.page.locator(".spot.free").first().getAttribute("data-cell");
    await tab.play(free);
    await tab.page.locator(pieces < 8 ? `.moves li:nth-child(${pieces + 2})` : ".result").waitFor();
  }
  assert.match(await tab.page.locator(".result").textContent(), /^(The AI wins|A draw)/);
  await tab.sees("At level 10: 0 won");
  await tab.press("Rematch");
  await tab.pieces(1);
  await tab.status("Your move");
});

pageTest("one tap starts each of four games", both, async ({ open }) => {
  const tab = await open();
  for (const [name, cells] of [["Connect Four", 42], ["Gomoku", 225], ["Tic-tac-toe", 9], ["Renju", 225]]) {
    await tab.press(name);
    await tab.page.locator(".tile[aria-current]", { hasText: name }).waitFor();
    assert.equal(await tab.page.getByRole("gridcell").count(), cells);
  }
  await tab.play("h8");
  await tab.pieces(2);
});

pageTest("a disc falls down its column, and four of them win", both, async ({ open }) => {
  const tab = await open();
  await tab.start({ Game: "Connect Four", "You play": "both" });
  for (const [index, top] of ["d6", "a6", "d5", "a1", "d6", "b3", "d1"].entries()) {
    await tab.tap(top);
    await tab.pieces(index + 1);
  }
  await tab.address(/^#7,6,4\+gravity_d1_a1_d2_a2_d3_b1_d4$/);
  await tab.status("Player 1 wins as red.");
  assert.equal(await tab.cell("d4").getAttribute("aria-label"), "d4, red, last move, in the line");
  assert.equal(await tab.page.locator(".piece.in-line").count(), 4);
  await tab.press("Undo");
  await tab.pieces(6);
});

pageTest("on a phone, a tap on 15x15 only aims", { screens: { PHONE } }, async ({ open }) => {
  const tab = await open("gomoku");
  await tab.tap("g8");
  await tab.sees("Play g8");
  await tab.tap("h8");
  await tab.sees("Play h8");
  await tab.settle();
  await tab.pieces(0);
  await tab.press("Play h8");
  await tab.address(/^#15,15,5_h8/);
});

pageTest("a foul is marked, and refused with its reason", desk, async ({ open }) => {
  const tab = await open("renju_f8_a1_g8_a3_h9_a5_h10_a7");
  await tab.cell("h8").locator(".foul").waitFor();
  await tab.tap("h8");
  await tab.sees("Black may not play h8: it makes a double three.");
  await tab.pieces(8);
});

pageTest("swap2 lets the second player take black", desk, async ({ open }) => {
  const tab = await open();
  await tab.start({ Game: "Gomoku", Opening: "Swap2", "You play": "the chooser" });
  await tab.status("Choose a side");
  await tab.pieces(3);
  await tab.press(/^Play black/);
  await tab.pieces(4);
  await tab.sees("Swap2: you play black.");
});

pageTest("two people have names, offer a draw, resign and keep a score", desk, async ({ open }) => {
  const tab = await open();
  await tab.start({ Width: "5", "In a row": "4", Rule: "misere", "You play": "both" });
  await tab.more("Name the player of x");
  await tab.page.getByRole("textbox", { name: "Name the player" }).fill("<img src=x onerror=alert(1)>");
  await tab.press("OK");
  await tab.play("b2");
  await tab.address(/^#5,3,4\+misere_b2$/);
  await tab.more("Offer a draw");
  await tab.sees("Player 2 offers a draw. <img src=x onerror=alert(1)>, do you accept?");
  await tab.press("Decline");
  await tab.more("Resign");
  await tab.press("Yes");
  await tab.status("<img src=x onerror=alert(1)> wins as x by resignation.");
  assert.equal(await tab.page.locator("img").count(), 0);
  await tab.press("Rematch");
  await tab.play("a1");
  await tab.address(/_a1$/);
  await tab.page.reload();
  await tab.sees("o · 1 won");
});

pageTest("a clock of any length runs out", desk, async ({ open }) => {
  const tab = await open();
  await tab.press("New");
  await tab.choose("You play", "both");
  await tab.choose("Clock", "Set the clocks");
  const box = tab.page.getByRole("textbox", { name: "Set the clocks" });
  await box.fill("soon");
  await tab.press("OK");
  await tab.sees("Not set: a clock is a time");
  assert.equal(await box.inputValue(), "soon");
  await box.fill("2s");
  await tab.press("OK");
  await tab.settle();
  await tab.press("Play");
  await tab.play("b2");
  await tab.status("Player 1 wins as x on time.");
});

pageTest("keys alone play a game, and a screen reader is told of each move", desk, async ({ open }) => {
  const { page, pieces, status, address } = await open("3,3,3_a1_a3_b1_c3");
  while (!(await page.evaluate(() => document.activeElement.role === "gridcell"))) await page.keyboard.press("Tab");
  await page.keyboard.press("t");
  await page.locator("#speech").getByText("Hint: c1").waitFor({ state: "attached" });
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await page.locator("#speech").getByText("x played c1. You win!").waitFor({ state: "attached" });
  await page.keyboard.press("u");
  await pieces(4);
  await page.keyboard.type(":C1\n");
  await status("You win!");
  await page.keyboard.press(",");
  await address(/_c3$/);
});
