// The programs that stand beside the page in a game with a friend. Each ends with its test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { MNK, ROOT, kill, newHome } from "./harness.js";

async function until(find, describe) {
  for (let tries = 0; tries < 1000; tries++) {
    const found = find();
    if (found) return found;
    await sleep(20);
  }
  assert.fail(describe());
}

function run(t, program, words, variables = {}) {
  const { home, env } = newHome();
  const it = { home, unread: "" };
  const start = (words) => {
    it.process = spawn(program, words, { env: { ...env, ...variables } });
    for (const output of [it.process.stdout, it.process.stderr]) output.on("data", (text) => (it.unread += text));
  };
  t.after(() => kill(it.process).then(() => fs.rmSync(home, { recursive: true })));
  start(words);
  return Object.assign(it, {
    type: (line) => it.process.stdin.write(`${line}\n`),
    /** The next text that matches, in a line that has ended. */
    async says(pattern) {
      const match = await until(() => pattern.exec(it.unread.replace(/.*$/, "")), () => `no ${pattern} in\n${it.unread}`);
      it.unread = it.unread.slice(match.index + match[0].length);
      return match[0];
    },
    async restart(meanwhile, ...words) {
      await kill(it.process);
      await meanwhile();
      start(words);
    },
  });
}

/** `mnk` in plain mode, with a home of its own. An object before the words holds variables for it. */
export function startTerminal(t, ...words) {
  return typeof words[0] === "string" ? run(t, MNK, words) : run(t, MNK, words.slice(1), words[0]);
}

/** Caddy with the recipe in the manual, on loopback and with a certificate of its own, before the server that `serve` starts. */
export async function startProxy(t, serve) {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const url = `https://localhost:${port}/mnk/`;
  const server = await serve(url);
  t.after(server.stop);

  const recipe = /```caddy\n(.*?)```/s.exec(fs.readFileSync(`${ROOT}/docs/friends.md`, "utf8"))[1];
  const options = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n";
  const file = `${server.home}/Caddyfile`;
  fs.writeFileSync(file, options + recipe.replace("club.example", `localhost:${port}`).replace("7604", new URL(server.link).port));
  const caddy = run(t, "caddy", ["run", "--config", file]);
  await caddy.says(/certificate obtained successfully/);
  return { url, certificate: `${caddy.home}/data/caddy/pki/authorities/local/root.crt` };
}
