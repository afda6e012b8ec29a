// Games with a friend elsewhere: against a terminal, between two browsers, behind a proxy, and by correspondence.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { DESK, PHONE, openTab, startServer } from "./harness.js";
import { startProxy, startTerminal } from "./programs.js";
import { anotherBrowser, pageTest } from "./suite.js";

const MARKUP = "<img/src=x/onerror=alert(1)>";
const SERVER = { hosts: ["server"], screens: { desk: DESK } };

const linkToSend = (tab) => tab.page.getByLabel("Send your friend this link").inputValue();
const sends = (tab) => tab.page.locator(".invitation").waitFor().then(() => linkToSend(tab));
const kept = (tab) => tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".game.")).map((key) => JSON.parse(localStorage[key])));

test("a phone plays the terminal that has invited it, and both keep the game", async (t) => {
  const host = startTerminal(t, "host", "3,3,3", "--name", MARKUP, "--clock", "10m");
  const link = await host.says(/http\S+/);
  const tab = await anotherBrowser(t, PHONE, link);
  await tab.sees(MARKUP);
  await tab.sees("online");
  for (const tool of ["Hint", "Analyse"]) assert.equal(await tab.page.getByRole("button", { name: tool }).getAttribute("aria-disabled"), "true");
  await host.says(/Your friend is connected/);
  host.type("a1");
  await tab.status("Your move");
  await tab.play("b1");
  await host.says(/o plays b1/);

  await host.restart(() => tab.sees("Download the game"), "join");
  await host.says(/Your move/);
  host.type("a2");
  await tab.pieces(3);
  await tab.page.reload();
  await tab.status("Your move");
  await tab.play("b2");
  await host.says(/o plays b2/);
  host.type("a3");
  await tab.status(`${MARKUP} wins.`);
  await host.says(/You win!/);

  await tab.press("Review");
  await tab.page.locator(".summary").waitFor();
  const games = await kept(tab);
  assert.deepEqual(games.map((it) => it.is_finished), [true]);
  const folder = `${host.home}/data/mnk/finished`;
  const own = fs.readFileSync(`${folder}/${fs.readdirSync(folder).find((it) => it.endsWith(".sgf"))}`, "utf8");
  for (const sgf of [games[0].sgf, own]) {
    assert.deepEqual(sgf.match(/;[BW]\[..\]/g), [";B[ac]", ";W[bc]", ";B[ab]", ";W[bb]", ";B[aa]"]);
    assert.ok(!sgf.includes(link.split("-").at(-1)));
  }
});

pageTest("two browsers play with offers, a spectator and a restart", SERVER, async ({ open, host, t }) => {
  const ann = await open();
  await ann.press(/Connect Four/);
  await ann.press("Play a friend");
  const link = await sends(ann);
  await ann.sees("--listen 0.0.0.0");
  assert.ok(!link.includes(new URL(host.link).searchParams.get("key")));
  const bob = await anotherBrowser(t, DESK, link);
  await ann.sees("online");
  const late = await anotherBrowser(t, DESK, link);
  await late.sees("watching");
  await late.tap("a1");
  await late.sees("You are only watching");
  await ann.press("Share");
  assert.match(await ann.page.getByLabel("A link for spectators").inputValue(), /#watch-[a-z0-9]{12}$/);
  await ann.press("Close");

  const twin = await openTab(bob.page.context(), link);
  await ann.play("d1");
  await bob.play("d2");
  await host.restart(() => bob.sees("The connection to the server is lost"));
  await Promise.all([ann, bob].map((tab) => tab.sees("online")));
  await bob.press("Undo");
  await bob.press("Yes");
  await ann.sees("asks to take a move back");
  await ann.press("Accept");
  await late.pieces(1);

  await Promise.all([bob, twin].map((tab) => tab.page.goto(host.guestLink)));
  await ann.sees("Your friend is not connected.");
  for (const tab of [twin, bob]) await tab.press(/Continue your game/);
  await bob.play("c1");
  await ann.more("Offer a draw");
  await bob.press("Accept");
  await Promise.all([ann, bob, late].map((tab) => tab.status("A draw")));
  await bob.press("Rematch");
  await ann.press("Accept");
  await bob.status("Your move");
  await bob.play("g1");
  await Promise.all([ann, twin].map((tab) => tab.pieces(1)));
  assert.deepEqual((await kept(bob)).map((it) => it.is_finished).sort(), [false, true]);
  assert.deepEqual(await kept(late), []);
  assert.equal(fs.readdirSync(`${host.home}/data/mnk/finished`).filter((it) => it.endsWith(".sgf")).length, 1);
});

pageTest("a second tab of a match writes over no variation of the first", SERVER, async ({ open, host, t }) => {
  const ann = await open("", host.guestLink);
  await ann.press("Play a friend");
  const link = await sends(ann);
  const [bob, twin] = [await anotherBrowser(t, DESK, link), await open(link.split("#")[1], host.guestLink)];
  await ann.play("a1");
  await twin.pieces(1);
  await twin.more("Try moves for both sides");
  await twin.play("c3");
  await twin.page.close();
  await bob.play("b2");
  await ann.pieces(2);
  assert.ok((await kept(ann)).some((it) => it.sgf.includes(";W[ca]")));
});

pageTest("the owner's terminal goes on with the match of their page, and the page leaves a terminal's alone", SERVER, async ({ open, host, t }) => {
  const tab = await open();
  await tab.press("Play a friend");
  const friend = startTerminal(t, "join", await sends(tab));
  await tab.play("a1");
  await friend.says(/Your move/);
  friend.type("b1");
  await tab.pieces(2);
  await tab.page.close();
  await friend.says(/not connected/);

  const home = Object.fromEntries(Object.entries(host.env).filter(([name]) => name.startsWith("XDG_")));
  const terminal = startTerminal(t, home, "play");
  for (const line of ["continue", "hint", "a2", "quit"]) terminal.type(line);
  await terminal.says(/The AI helps nobody/);
  await friend.says(/x plays a2/);

  await startTerminal(t, home, "host", "connect4").says(/Your move/);
  const later = await open();
  await later.press("Open");
  await later.page.locator("dialog .entry").first().click();
  await later.sees("still going on");
});

pageTest("a link to a game that is gone says so, and the page works", SERVER, async ({ open }) => {
  const tab = await open("join-abcdefghijkm-abcdefghijkm");
  await tab.sees("The server has no such game");
  await tab.play("b2");
});

test("the manual's proxy carries a browser and a terminal by https under a path", async (t) => {
  const proxy = await startProxy(t, (url) => startServer("--url", url));
  const host = startTerminal(t, { SSL_CERT_FILE: proxy.certificate }, "host", "gomoku", "--via", proxy.url);
  const link = await host.says(/http\S+/);
  assert.match(link, /^https:\/\/localhost:\d+\/mnk\/#join-/);
  const tab = await anotherBrowser(t, { ...DESK, ignoreHTTPSErrors: true }, link.replace("/#", "#"));
  host.type("h8");
  await tab.status("Your move");
  await tab.play("h9");
  await host.says(/White plays h9/);
  await startTerminal(t, { SSL_CERT_FILE: proxy.certificate }, "join", link).says(/You are watching/);
  await startTerminal(t, "join", link).says(/invalid peer certificate/);
});

pageTest("a game goes back and forth in links", { hosts: ["site"], screens: { phone: PHONE } }, async ({ open, context, t }) => {
  const ann = await open();
  await ann.press("Play a friend");
  await ann.status("Your move");
  await ann.play("a1");
  const first = await sends(ann);
  const bob = await anotherBrowser(t, DESK, first);
  await bob.play("b1");
  const reply = await sends(bob);

  // A link opens a new tab, and the old one keeps up.
  const again = await open(reply.split("#")[1]);
  await ann.pieces(2);
  await again.play("a2");
  await ann.pieces(3);
  await bob.page.goto(await sends(again));
  await bob.status("Your move");
  await bob.page.goto(first);
  await bob.settle();
  await bob.pieces(3);
  await bob.play("b2");
  const honest = await sends(bob);
  await ann.page.goto(honest.replace("2b1", "2c1"));
  await ann.sees("it disagrees with the moves");
  await again.page.close();
  await context.setOffline(true);
  await ann.page.goto(honest);
  await ann.play("a3");
  await ann.status("You win!");
  await bob.page.goto(await sends(ann));
  await bob.status("Your friend wins.");
  for (const tab of [ann, bob]) assert.deepEqual((await kept(tab)).map((it) => it.is_finished), [true]);
});
