import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { DESK, MNK } from "./harness.js";
import { pageTest } from "./suite.js";

const desk = { screens: { DESK } };

/** Sends the page the event of a drop or a paste, with a file or with text. */
function transfer({ page }, type, text, name) {
  return page.evaluate(([type, text, name]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([text], name));
    else data.setData("text/plain", text);
    const options = { bubbles: true, dataTransfer: data, clipboardData: data };
    document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
  }, [type, text, name]);
}

pageTest("games open by drop, picker and paste, in each format", desk, async ({ open }) => {
  const tab = await open();
  await transfer(tab, "drop", "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,0\r\n", "game.psq");
  await tab.address(/^#15,15,5_h8_i9$/);
  await tab.upload("windows.txt", Buffer.from("\ufeffconnect4 4453\r\n", "utf16le"));
  await tab.address(/^#7,6,4\+gravity_d1_d2_e1_c1$/);
  await transfer(tab, "paste", "x o .\n. x .\n. . o");
  await tab.address(/^#3,3,3_xo\.\/\.x\.\/\.\.o_x$/);
  await tab.upload("two.sgf", "(;GM[4]SZ[15]PB[Ann]PW[Bob];B[hh])(;GM[4]SZ[15]PB[Cleo]PW[Dan];B[aa];W[oo])");
  await tab.press(/^Cleo - Dan/);
  await tab.address(/o_x$/);
  await tab.press(/^Cleo - Dan/);
  await tab.address(/^#15,15,5_a15_o1$/);
  await tab.press("Open");
  await tab.page.getByLabel("A position or a game").fill("4,4,3 b2");
  await tab.press("Open it");
  await tab.address(/^#4,4,3_b2$/);
  await transfer(tab, "paste", tab.page.url().replace("b2", "c3"));
  await tab.address(/^#4,4,3_c3$/);
});

pageTest("a bad file or link names its fault and loses nothing, and an encoding can be named", desk, async ({ open }) => {
  const tab = await open("3,3,3_b2_a1");
  await tab.upload("bad.txt", "3,3,3 b2 b2");
  await tab.sees(/^bad.txt is not opened: .*b2/);
  await tab.page.keyboard.press("Escape");
  await tab.pieces(2);
  await tab.upload("old.sgf", Buffer.from("(;GM[4]SZ[15]PB[Jos\xe9];B[hh])", "latin1"));
  await tab.sees("name its encoding with the Encoding field");
  await tab.page.getByLabel("Encoding").selectOption("windows-1252");
  await tab.press("Read it again");
  await tab.sees("José");
  await (await open("3,3,3_z9")).sees(/^The link is not opened: .*z9/);
});

pageTest("the game is saved as SGF, and the board as a picture", desk, async ({ open }) => {
  const tab = await open("gomoku_h8_i9");
  const shown = execFileSync(MNK, ["show", "--json", "--file", "-"], { input: await tab.download("Download the game as SGF") });
  assert.equal(JSON.parse(shown).position, "15,15,5 h8 i9");
  assert.match(String(await tab.download("Download the board as SVG")), /^<svg .*<title>15,15,5 h8 i9</s);
  const png = await tab.download("Download the board as PNG");
  assert.deepEqual([String(png.subarray(1, 4)), png.readUInt32BE(16) > 1000], ["PNG", true]);
});

pageTest("a certificate is checked, and a false claim is refused", desk, async ({ open }) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mnk-proof-"));
  execFileSync(MNK, ["solve", "5,5,4", "--proof", `${folder}/it.proof`]);
  const proof = fs.readFileSync(`${folder}/it.proof`, "latin1");
  fs.rmSync(folder, { recursive: true });
  const tab = await open();
  await tab.upload("it.proof", Buffer.from(proof, "latin1"));
  await tab.sees("Checked: 5,5,4 is a draw for the side to move.");
  await tab.press("Show the position");
  await tab.address(/^#5,5,4$/);
  await tab.upload("false.proof", Buffer.from(proof.replace("draw", "win"), "latin1"));
  await tab.sees("Refused: the proof fails");
});

pageTest("a visitor's upload past the limit is refused at once", { ...desk, hosts: ["server"] }, async ({ open, host }) => {
  const tab = await open("3,3,3_b2_a1", host.guestLink);
  await tab.upload("large.sgf", Buffer.alloc(5 << 20));
  await tab.sees("large.sgf is larger than the limit of 4 MiB.");
  await tab.pieces(2);
});
