// Runs a file's tests against both ways of running the page.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launch, openTab, startServer, startSite } from "./harness.js";

export const HOSTS = { server: startServer, site: startSite };

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A tab in a profile of its own, which ends with the test `t`. */
export async function anotherBrowser(t, screen, link) {
  const context = await browser.newContext(screen);
  t.after(() => context.close());
  const tab = await openTab(context, link);
  t.after(() => assert.deepEqual(tab.errors, []));
  return tab;
}

/** Each test has a host and a browser profile of its own. It fails if a page throws, breaks its policy or calls another host. */
export function pageTest(title, { hosts = Object.keys(HOSTS), screens }, body) {
  for (const hostName of hosts) {
    for (const [screenName, screen] of Object.entries(screens)) {
      test(`${title} (${hostName}, ${screenName})`, { timeout: 240_000 }, async (t) => {
        const [host, context, tabs] = [await HOSTS[hostName](), await browser.newContext(screen), []];
        const open = async (address = "", link = host.link) => {
          tabs.push(await openTab(context, `${link}#${address}`));
          return tabs.at(-1);
        };
        try {
          await body({ open, host, context, t });
          assert.deepEqual(tabs.flatMap((tab) => tab.errors), []);
        } finally {
          await context.close();
          await host.stop();
        }
      });
    }
  }
}
