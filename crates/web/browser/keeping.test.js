import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { DESK, MNK } from "./harness.js";
import { pageTest } from "./suite.js";

const desk = { screens: { DESK } };
const [server, site] = [{ ...desk, hosts: ["server"] }, { ...desk, hosts: ["site"] }];

async function withFriend(tab, moves) {
  await tab.choose("Opponent", "A friend");
  await tab.play(moves);
  await tab.address(new RegExp(`_${moves.replaceAll(" ", "_")}$`));
  return tab;
}

async function savedGames(tab) {
  await tab.press("Open");
  await tab.sees("Saved games");
  const games = await tab.page.locator(".entries small").allTextContents();
  await tab.page.keyboard.press("Escape");
  return games.map((it) => it.replace(/ · [\d-]+$/, "")).sort();
}

pageTest("Back leaves a study, then a game, and Forward returns", desk, async ({ open }) => {
  const tab = await withFriend(await open(), "b2 a1");
  await tab.start({ Game: "Four on 4x4" });
  await tab.play("c3");
  await tab.press("Review");
  await tab.status("Move 1 of 1");
  await tab.page.goBack();
  await tab.status("Player 2 to move");
  await tab.press("Review");
  await tab.press("Close");
  await tab.status("Player 2 to move");
  await tab.page.waitForFunction(() => history.state.study_count === 0);
  await tab.page.goBack();
  await tab.pieces(2);
  await tab.play("c1");
  await tab.address(/^#3,3,3_b2_a1_c1$/);
  await tab.page.goBack();
  await tab.sees("Continue your game");
  await tab.page.goForward();
  await tab.pieces(3);
  assert.deepEqual(await savedGames(tab), ["unfinished · Four on 4x4, 1 move", "unfinished · Tic-tac-toe, 3 moves"]);
});

pageTest("a reload, a closed tab and a second tab lose nothing", desk, async ({ open, context }) => {
  const first = await withFriend(await open(), "b2 a1");
  await first.page.reload();
  await first.play("c1");
  assert.deepEqual(await savedGames(first), ["unfinished · Tic-tac-toe, 3 moves"]);
  await first.page.close();

  const second = await open();
  await second.press(/^Continue your game/);
  await second.address(/_c1$/);
  // A duplicate of a tab has its history too.
  const state = await second.page.evaluate(() => history.state);
  await context.addInitScript((it) => history.replaceState(it, ""), state);
  const third = await open(state.address);
  await third.play("a3 a2");
  await second.play("b1");
  assert.deepEqual(await savedGames(second), ["unfinished · Tic-tac-toe, 4 moves", "unfinished · Tic-tac-toe, 5 moves"]);
});

pageTest("a game is saved by name, opened and deleted", desk, async ({ open }) => {
  const tab = await withFriend(await open(), "b2");
  await tab.more("Save by name");
  await tab.page.getByRole("textbox", { name: "Save by name" }).fill("friday");
  await tab.press("OK");
  await tab.sees(/^Saved as .*friday/);
  await tab.play("a1");
  await tab.press("Open");
  await tab.press(/^friday/);
  await tab.pieces(1);
  await tab.press("Open");
  await tab.page.locator(".entries li", { hasText: "friday" }).getByRole("button", { name: "Delete" }).click();
  await tab.press("Yes");
  await tab.sees("Saved games");
  await tab.settle();
  assert.deepEqual(await tab.page.locator(".entries b").allTextContents(), ["Player 1 - Player 2"]);
});

pageTest("the owner shares games with the terminal, and a visitor sees none of them", server, async ({ open, host }) => {
  execFileSync(MNK, ["play", "4,4,3", "--plain", "--side", "both"], { env: host.env, input: "b2\nsave secret\n" });
  const visitor = await withFriend(await open("", host.guestLink), "a1");
  assert.deepEqual(await savedGames(visitor), ["unfinished · Tic-tac-toe, 1 move"]);

  const owner = await open();
  assert.doesNotMatch(owner.page.url(), /key/);
  await owner.press("Open");
  await owner.press(/^secret/);
  await owner.play("c3");
  const listed = String(execFileSync(MNK, ["play", "--plain"], { env: host.env, input: "games\n" }));
  assert.match(listed, /4x4, 3 in a row, 2 moves/);
  assert.doesNotMatch(listed, /Tic-tac-toe, 1 move/);
});

pageTest("a lost connection is told, and the game goes on whole", server, async ({ open, host }) => {
  const tabs = [await withFriend(await open("", host.guestLink), "a1 c3 c1"), await withFriend(await open(), "b2 a1")];
  await host.restart(() => Promise.all(tabs.map((tab) => tab.sees("The connection to the server is lost."))));
  for (const tab of tabs) await tab.sees("The game goes on where it was.");
  await tabs[1].play("b1");
  assert.deepEqual(await savedGames(tabs[1]), ["unfinished · Tic-tac-toe, 3 moves"]);
  await tabs[0].play("b1");
  await tabs[0].address(/^#3,3,3_a1_c3_c1_b1$/);
});

pageTest("a store that cannot be written is told, and the game is saved once it can be", server, async ({ open, host }) => {
  fs.writeFileSync(`${host.home}/state/mnk/unfinished`, "");
  const tab = await withFriend(await open(), "b2 a1");
  await tab.sees("This game is not being saved");
  await host.restart(() => fs.rmSync(`${host.home}/state/mnk/unfinished`));
  await tab.sees("The game goes on where it was.");
  assert.deepEqual(await savedGames(tab), ["unfinished · Tic-tac-toe, 2 moves"]);
});

pageTest("a crashed worker is told, and the game goes on whole", site, async ({ open }) => {
  const tab = await open("3,3,3_b2_a1");
  for (const name of ["engine", "game"]) {
    for (const worker of tab.page.workers()) {
      await worker.evaluate((it) => self.name === it && setTimeout(() => { throw new Error("crash"); }), name).catch(() => {});
    }
    await tab.sees("The engine has crashed. The game goes on where it was.");
    const free = await tab.page.locator(".spot.free").first().getAttribute("data-cell");
    const pieces = await tab.page.locator(".board .piece:not(.ghost)").count();
    await tab.play(free);
    await tab.pieces(pieces + 2);
  }
  assert.deepEqual((await savedGames(tab)).map((it) => it.split(" · ")[1]), ["Tic-tac-toe, 6 moves"]);
  tab.errors.length = 0;
});

pageTest("a full store is told, and the game is saved once there is room", site, async ({ open }) => {
  const tab = await open();
  await tab.choose("Opponent", "A friend");
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, text = ""; size > 0; size >>= 1) {
      try {
        localStorage.ballast = text + "x".repeat(size);
        text = localStorage.ballast;
      } catch {
        // It is that full already.
      }
    }
  });
  await tab.play("b2 a1");
  await tab.sees("This game is not being saved: the browser's store is full.");
  await tab.address(/_a1$/);
  tab.page.on("dialog", (dialog) => dialog.accept());
  await tab.page.reload();
  await tab.sees("This game is not being saved");
  await tab.page.evaluate(() => localStorage.removeItem("ballast"));
  await tab.play("c1");
  assert.equal(await tab.page.locator("#problem").textContent(), "");
  assert.deepEqual(await savedGames(tab), ["unfinished · Tic-tac-toe, 3 moves"]);
});

pageTest("the browser is asked to keep its store once that holds a game", desk, async ({ open, host, context }) => {
  await context.addInitScript(() => (navigator.storage.persist = async () => (self.asked = (self.asked ?? 0) + 1)));
  const tab = await open("", host.guestLink);
  assert.equal(await tab.page.evaluate(() => self.asked), undefined);
  await withFriend(tab, "b2 a1");
  assert.equal(await tab.page.evaluate(() => self.asked), 1);
});

pageTest("version 1 of the browser's store opens", desk, async ({ open, host, context }) => {
  const stored = JSON.parse(fs.readFileSync(new URL("store-1.json", import.meta.url)));
  const texts = Object.entries(stored).map(([key, it]) => [key, typeof it === "string" ? it : JSON.stringify(it)]);
  await context.addInitScript((all) => all.forEach(([key, text]) => localStorage.setItem(key, text)), texts);
  const tab = await open("", host.guestLink);
  assert.deepEqual(await tab.page.evaluate(() => [document.documentElement.dataset.theme, localStorage["mnk.1.secret"]]), ["dark", stored["mnk.1.secret"]]);
  await tab.sees("AI (level 3)");
  await tab.press(/^Continue your game/);
  await tab.address(/^#4,4,3_b2_c3$/);
  await tab.sees("Ann");
  await tab.more("Take a lesson");
  await tab.sees("3 tasks; done");
  await tab.press("Open");
  await tab.press(/^friday/);
  await tab.address(/^#15,15,5_h8$/);
  await tab.press("Open");
  await tab.press(/^Eve/);
  await tab.status("Your move");
  await tab.address(/^#mail-gamegamegame-/);
  await tab.press("New");
  await tab.press("Puzzles");
  await tab.sees("Solved unaided: 0 of 1; 1 to come back.");
});

pageTest("the site fetches a book only for its game, can be installed, and works offline", site, async ({ open, host, context }) => {
  const tab = await open();
  await tab.play("b2");
  await tab.pieces(2);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
  const books = () => [...new Set(host.sent.flatMap(([name]) => name.match(/\w+\.book/) ?? []))];
  assert.deepEqual(books(), []);
  const manifest = await (await context.newCDPSession(tab.page)).send("Page.getAppManifest");
  assert.deepEqual([manifest.errors, JSON.parse(manifest.data).display], [[], "standalone"]);
  await tab.start({ Game: "Connect Four" });
  await tab.press("Hint");
  await tab.sees("Hint: d1");
  assert.deepEqual(books(), ["connect4.book"]);

  host.refuses = () => true;
  const offline = await open("connect4");
  await offline.press("Analyse");
  await offline.sees("(book)");
  const gomoku = await open("gomoku");
  await gomoku.sees("The opening book could not be fetched");
  await gomoku.play("h8");
  await gomoku.pieces(2);
});
