// Starts the page in both of its ways, on loopback, and drives Chromium on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const TARGET = process.env.CARGO_TARGET_DIR ?? path.join(ROOT, "target");
export const MNK = process.env.MNK ?? path.join(TARGET, "release/mnk");
export const SITE = process.env.MNK_SITE ?? path.join(TARGET, "site");

export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
export const DESK = { viewport: { width: 1280, height: 800 } };

export function launch() {
  const folders = process.env.PATH.split(path.delimiter);
  const onPath = folders.flatMap((it) => ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(it, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((it) => fs.existsSync(it));
  if (!executablePath) throw new Error("Install Chromium, or name it in the variable CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export function newHome() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "mnk-page-"));
  return { home, env: { ...process.env, XDG_DATA_HOME: `${home}/data`, XDG_STATE_HOME: `${home}/state`, XDG_CONFIG_HOME: `${home}/config` } };
}

export async function kill(child) {
  if (child.kill("SIGKILL")) await once(child, "exit");
}

/** `mnk serve`, with a home of its own. `restart` kills it, waits for `meanwhile`, and starts it on the same port. */
export async function startServer(...flags) {
  const { home, env } = newHome();
  const host = { name: "server", home, env };
  async function start(port) {
    host.process = spawn(MNK, ["serve", "--listen", `127.0.0.1:${port}`, ...flags], { env, stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface({ input: host.process.stdout }), "line");
    host.link = line.match(/http\S+/)[0];
    host.guestLink = host.link.split("?")[0];
  }
  host.restart = async (meanwhile) => {
    await kill(host.process);
    await meanwhile();
    await start(new URL(host.link).port);
  };
  host.stop = () => kill(host.process).then(() => fs.rmSync(home, { recursive: true }));
  await start(0);
  return host;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The static site under a deep path, from a plain file host. It notes each file that it sends, and its bytes. */
export async function startSite({ compresses = false } = {}) {
  const prefix = "/some/deep/path/";
  const host = { name: "site", sent: [], refuses: () => false };
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, host.link).pathname.slice(prefix.length) || "index.html";
    const [file, type] = [path.join(SITE, name), TYPES[path.extname(name)]];
    if (!request.url.startsWith(prefix) || !fs.existsSync(file) || host.refuses(name)) return response.writeHead(404).end();
    const isPacked = compresses && type;
    const body = isPacked ? gzipSync(fs.readFileSync(file)) : fs.readFileSync(file);
    host.sent.push([name, body.length]);
    response.writeHead(200, { "Content-Type": type ?? "application/octet-stream", ...(isPacked && { "Content-Encoding": "gzip", "Cache-Control": "max-age=600" }) }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.link = `http://127.0.0.1:${server.address().port}${prefix}`;
  host.stop = () => new Promise((done) => server.close(done).closeAllConnections());
  return host;
}

/** A tab, with the few things that tests do in it. `errors` gathers whatever the page should never do. */
export async function openTab(context, link) {
  const page = await context.newPage();
  page.setDefaultTimeout(20_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  page.on("request", (request) => /^(blob:)?https?:\/\/(127\.0\.0\.1|localhost):/.test(request.url()) || errors.push(`fetched ${request.url()}`));
  await page.goto(link);
  const isTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const hit = (locator) => (isTouch ? locator.tap() : locator.click());
  const tab = {
    page,
    errors,
    cell: (name) => page.locator(`[data-cell="${name}"]`),
    tap: (name) => hit(tab.cell(name)),
    press: (name) => hit(page.getByRole("button", { name, exact: typeof name === "string" }).last()),
    sees: (text) => page.locator("main, dialog[open], #toast, #problem").getByText(text).first().waitFor(),
    status: (text) => page.locator(".status h2").filter({ hasText: text }).waitFor(),
    address: (pattern) => page.waitForFunction((source) => new RegExp(source).test(location.hash), pattern.source),
    pieces: (count) => page.waitForFunction((it) => document.querySelectorAll(".board .piece:not(.ghost)").length === it, count),
    /** Plays moves as a person does: where a tap only aims, it taps again. */
    async play(moves) {
      for (const move of moves.split(" ")) {
        await page.locator(".board[data-mover]").waitFor();
        await tab.tap(move);
        await page.locator(`[data-cell="${move}"]:is(.aimed, :has(.piece:not(.ghost)))`).waitFor();
        if (await page.locator(".spot.aimed").count()) await tab.tap(move);
        await tab.cell(move).locator(".piece:not(.ghost)").waitFor();
        await tab.settle();
      }
    },
    async more(name) {
      await tab.press("More");
      await tab.press(name);
    },
    /** Starts a game from the set-up screen. Each choice is the label of a field and the start of an option. */
    async start(choices) {
      await tab.press("New");
      await tab.status("New game");
      for (const [label, text] of Object.entries(choices)) await tab.choose(label, text);
      await tab.press("Play");
      await page.locator(".players").waitFor();
    },
    async choose(label, text) {
      const select = page.getByLabel(label, { exact: true });
      await select.waitFor();
      const index = (await select.locator("option").allTextContents()).findIndex((it) => it.startsWith(text));
      await select.selectOption({ index });
      await tab.settle();
    },
    /** Waits until all that was sent has been answered and drawn. */
    async settle() {
      await page.evaluate(async () => {
        const { app, send } = await import(document.querySelector("script").src.replace("main.js", "app.js"));
        const next = () => new Promise(requestAnimationFrame);
        for (let round = 0; round < 2; round++) {
          const before = app.frameTime;
          send({ upload: {} });
          while (app.frameTime === before) await next();
        }
        await next();
      });
    },
    async upload(name, contents) {
      await tab.press("Open");
      await page.locator("input[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
    },
    async download(button) {
      await tab.press("Share");
      const [download] = await Promise.all([page.waitForEvent("download"), tab.press(button)]);
      return fs.readFileSync(await download.path());
    },
  };
  await page.locator(".board").waitFor();
  return tab;
}
