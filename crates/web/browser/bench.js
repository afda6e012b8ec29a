// Measures the page against its targets. `cargo xtask page --bench` runs it, with the names of some parts or of none.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { DESK, launch, MNK, openTab, PHONE, startServer, startSite } from "./harness.js";

const browser = await launch();

const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1];
const spread = (numbers) =>
  `median ${quantile(numbers, 0.5).toFixed(0)} ms, 95th percentile ${quantile(numbers, 0.95).toFixed(0)} ms, slowest ${quantile(numbers, 1).toFixed(0)} ms`;
const mnk = (...words) => JSON.parse(execFileSync(MNK, [...words, "--json"]));

async function visit(host, screen, body) {
  const context = await browser.newContext({ ...screen, serviceWorkers: "block" });
  await body(context, host);
  await context.close();
  await host.stop();
}

/** All that is fetched until the AI has answered a first move. The service worker's own fetches come later. */
async function load() {
  for (const compresses of [true, false]) {
    await visit(await startSite({ compresses }), PHONE, async (context, host) => {
      const tab = await openTab(context, host.link);
      await tab.play("b2");
      await tab.pieces(2);
      const bytes = [...new Map(host.sent).values()].reduce((sum, it) => sum + it);
      console.log(`First load, from a host that ${compresses ? "compresses" : "does not compress"}: ${(bytes / 1e6).toFixed(2)} MB`);
    });
  }
}

/** From the finger's lifting to the end of the first paint that has the stone, with an analysis of gomoku under way. */
async function tap() {
  for (const start of [startSite, startServer]) {
    await visit(await start(), { ...PHONE, deviceScaleFactor: 1 }, async (context, host) => {
      const tab = await openTab(context, host.link);
      await tab.start({ Game: "Gomoku", "You play": "both" });
      await tab.press("Analyse");
      await tab.page.evaluate(() => addEventListener("pointerup", (event) => (window.lifted = event.timeStamp)));
      const times = [];
      // No line on these cells is longer than two, so the game stays open and the engine at work.
      const cells = [..."aceginko"].flatMap((file, index) => [1, 4, 7, 10, 13].map((rank) => `${file}${rank + (index % 3)}`));
      for (const cell of cells) {
        await tab.tap(cell);
        await tab.page.waitForTimeout(400);
        const watch = await tab.cell(cell).evaluateHandle((spot) => ({
          time: new Promise((done) => {
            new MutationObserver((_, observer) => {
              if (!spot.querySelector(".piece:not(.ghost)")) return;
              observer.disconnect();
              // The page draws just before a paint, so a message that is posted now comes after it.
              const { port1, port2 } = new MessageChannel();
              port1.onmessage = () => done(performance.now() - window.lifted);
              port2.postMessage(null);
            }).observe(spot, { childList: true });
          }),
        }));
        const isThinking = await tab.page.locator(".lines .busy").count();
        const box = await tab.cell(cell).boundingBox();
        await tab.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
        const time = await watch.evaluate((it) => it.time);
        if (isThinking) times.push(time);
      }
      console.log(`Tap to stone on the ${host.name}, ${times.length} taps: ${spread(times)}`);
    });
  }
}

/** The same searches on both sides, in turn. Each ratio is that of the best of three runs. */
async function speed() {
  const searches = [
    ["solve", "connect4", 3e6], ["solve", "7,7,4+gravity", 3e6], ["solve", "8,8,5", 5e5], ["solve", "9,4,4", 1e6],
    ["best", "gomoku h8 j9 g10 g7", 5e5], ["best", "renju h8 h9 j10 i9 g9", 5e5], ["best", "19,19,6 j10 k11", 5e5], ["best", "9,7,5+gravity d e", 2e6],
  ];
  await visit(await startSite(), DESK, async (context, host) => {
    const { page } = await openTab(context, host.link);
    await page.evaluate(async () => {
      const at = (name) => document.querySelector("script").src.replace("main.js", name);
      const unpack = async (name) => new Response((await fetch(at(`${name}.bin`))).body.pipeThrough(new DecompressionStream("gzip"))).bytes();
      window.module = await import(at("game.js"));
      await window.module.default({ module_or_path: await unpack("game.wasm") });
      for (const name of ["play.weights", "proofs.guide"]) window.module.load(name, await unpack(name));
    });
    for (const [command, position, nodes] of searches) {
      const rates = { native: 0, wasm: 0 };
      for (let run = 0; run < 3; run++) {
        const seed = command === "best" ? ["--seed", "1"] : [];
        const native = mnk(command, position, "--nodes", String(nodes), "--threads", "1", "--memory", "64MiB", ...seed);
        const [visited, seconds] = await page.evaluate((it) => [...window.module.measure(...it)], [position, command === "solve", nodes]);
        rates.native = Math.max(rates.native, native.nodes / native.seconds);
        rates.wasm = Math.max(rates.wasm, visited / seconds);
      }
      console.log(`${command} ${position}: ${Math.round(rates.wasm / 1000)}k nodes a second, ${(rates.wasm / rates.native).toFixed(2)} of native`);
    }
  });
}

/** Whole games against the lower levels, which leave the book in many ways. Each of the AI's own reports is read. */
async function connect4() {
  await visit(await startSite(), DESK, async (context, host) => {
    await context.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      window.moves = [];
      Worker.prototype.postMessage = function (letter) {
        if (letter.kind === "task" && letter.text !== "null") window.asked = performance.now();
        const move = letter.kind === "report" && JSON.parse(letter.text).finding?.move;
        if (move) window.moves.push([move[1] !== null, performance.now() - window.asked]);
        post.call(this, letter);
      };
    });
    const [tab, games] = [await openTab(context, host.link), 24];
    for (let game = 0; game < games; game++) {
      await tab.start({ Game: "Connect Four", "You play": game % 2 ? "yellow" : "red", "AI level": "10" });
      for (let turn = 0; ; turn++) {
        await tab.page.locator(".result, .board[data-mover]").waitFor();
        if (await tab.page.locator(".result").count()) break;
        const played = (await tab.page.locator(".moves button").allTextContents()).map((it) => it.split(" ")[1]);
        const level = turn < 4 ? 3 : 4 + (game % 6);
        await tab.play(mnk("best", "connect4", ...played, "--level", String(level), "--seed", String(100 * game + turn)).best);
        await tab.settle();
      }
    }
    const moves = await tab.page.evaluate(() => window.moves);
    const proved = moves.filter(([isProved]) => isProved).length;
    console.log(`Connect Four at max, ${games} games: ${proved} of ${moves.length} moves proved; ${spread(moves.map((it) => it[1]))}`);
  });
}

/** Each visitor has a position of its own in one of a few games, and watches its analysis for a minute. */
async function visitors() {
  for (const [memory, kinds] of [["512MiB", 4], ["512MiB", 6], ["128MiB", 4]]) {
    await visit(await startServer("--memory", memory), DESK, async (context, host) => {
      const { page } = await openTab(context, host.guestLink);
      const heard = await page.evaluate(async (kinds) => {
        const games = ["gomoku_h8_a1", "renju_h8", "9,7,5+gravity_e1", "caro_h8", "9,9,5_e5", "19,19,6_j10"].slice(0, kinds);
        const visitors = Array.from({ length: 30 }, (_, index) => {
          const [socket, times] = [new WebSocket(`ws://${location.host}/socket`), []];
          const [game, file] = [games[index % games.length], "bcdfgahi"[Math.floor(index / games.length)]];
          socket.onopen = () => {
            socket.send(JSON.stringify({ arrive: { address: `${game}_${file}${game.includes("gravity") ? 1 : 6}` } }));
            socket.send(JSON.stringify({ act: { show_values: true } }));
            times.asked = performance.now();
          };
          socket.onmessage = ({ data }) => JSON.parse(data).frame?.scene.game.lines.length && times.push(performance.now() - times.asked);
          return times;
        });
        await new Promise((done) => setTimeout(done, 60_000));
        return visitors;
      }, kinds);
      const peak = fs.readFileSync(`/proc/${host.process.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
      const answered = heard.filter((times) => times.length > 0);
      console.log(`30 visitors in ${kinds} games with --memory ${memory}: ${answered.length} answered, the first time after ${spread(answered.map((it) => it[0]))}; ` +
        `each at least ${Math.min(...heard.map((it) => it.length))} times; the server's peak ${peak.toFixed(0)} MiB`);
    });
  }
}

const parts = { load, tap, speed, connect4, visitors };
const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : Object.keys(parts)) await parts[name]();
await browser.close();
