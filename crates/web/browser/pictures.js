// Draws the pictures of the page in `docs`. `cargo xtask page --pictures` runs it.

import { DESK, launch, openTab, PHONE, ROOT, startServer } from "./harness.js";

const [browser, host] = [await launch(), await startServer()];

async function draw(name, screen, address, prepare) {
  const context = await browser.newContext({ ...screen, reducedMotion: "reduce" });
  const tab = await openTab(context, `${host.guestLink}#${address}`);
  await prepare(tab);
  await tab.page.mouse.move(0, 0);
  await tab.page.screenshot({ path: `${ROOT}/docs/${name}.png`, scale: "css" });
  await context.close();
}

await draw("page-desk", DESK, "renju_h8_i9_j8_i8_i7_g9", async (tab) => {
  await tab.press("Analyse");
  await tab.page.waitForTimeout(3000);
});
await draw("page-phone", { ...PHONE, viewport: { width: 390, height: 800 }, colorScheme: "dark" }, "", async (tab) => {
  await tab.press("Connect Four");
  await tab.address(/gravity/);
});
await browser.close();
await host.stop();
