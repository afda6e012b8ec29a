// Starts the page: finds what runs the game, and hands each of its replies to the part that it is for.

/** @import { Frame, Reply, Welcome } from "./types.js" */
import { app, notify, sceneOf, send, sideName, speak } from "./app.js";
import { ask, closeDialog, openDialog } from "./dialog.js";
import { withdrawMove } from "./draw/pointer.js";
import { draw } from "./draw/page.js";
import { receiveFile, showCheck, showRead, watchForFiles } from "./files.js";
import { openGame, sendGames, showList } from "./games.js";
import * as history from "./history.js";
import { pressKey } from "./keys.js";
import * as server from "./link/server.js";
import * as workers from "./link/workers.js";
import { applyTheme } from "./menus.js";
import * as seats from "./seats.js";
import * as shelf from "./shelf.js";

/** A page that waits for a friend has nothing else to say, and would not notice that its server is gone. Any page may be open for days. */
const HEARTBEAT_MILLISECONDS = 10_000;

let version = "";
/** Frames that were under way when the page went to another entry of its history are not about that entry. */
let awaitedArrivals = 0;
let hasArrived = false;
let isDrawDue = false;
let lastSpoken = "";
/** The day that the game has been told. */
let today = "";

app.redraw = () => {
  if (isDrawDue) return;
  isDrawDue = true;
  requestAnimationFrame(() => {
    isDrawDue = false;
    draw();
  });
};

function localDay() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** Asks for what the address and the history say. */
function arrive() {
  const { address, mark, stored: last, is_unsaved } = history.current();
  const seat = seats.seatAt(address);
  const stored = { place: seat?.place ?? last?.place ?? null, sgf: last?.sgf ?? null };
  const friends = { site: location.origin + location.pathname, secret: seats.secret, letter: seat?.address };
  const kept = app.hasLibrary || is_unsaved ? stored : (shelf.stored(stored.place) ?? { ...stored, place: null });
  today = localDay();
  const own = app.hasLibrary ? {} : { choices: shelf.choices(), results: shelf.results() };
  awaitedArrivals += 1;
  send({ arrive: { address, mark, stored: kept, is_unsaved, today, ...own, ...friends } });
  if (openDialog()) send({ act: { hold: true } });
}

/**
 * Tells a screen reader what has changed. An analysis changes all the time, so it is there to be read, and not told.
 * @param {Frame} frame
 */
function announce(frame) {
  const { spots, last_move } = frame.grid;
  const stone = spots.find((spot) => spot.cell === last_move)?.stone;
  const { game, review } = sceneOf(frame);
  const move = stone && `${sideName(frame.grid, stone)} played ${last_move}.`;
  const status = frame.status.replace(/(?<![.!])$/, ".");
  const sentences = [move, status, ...frame.notes, game?.comment, review?.summary].filter(Boolean).join(" ");
  if (sentences !== lastSpoken) speak((lastSpoken = sentences));
}

/** @param {Frame} frame */
function show(frame) {
  if (awaitedArrivals > 0) return;
  const { address, game_id, study_count, mark } = frame;
  const [place, failure] = app.hasLibrary ? [frame.place, frame.failure] : [shelf.place(), shelf.failure()];
  const is_unsaved = Boolean(failure?.startsWith("This game"));
  history.record({ address, game_id, study_count, mark, stored: { place, sgf: app.sgf }, is_unsaved, secret: seats.secret }, hasArrived);
  if (frame.friend) seats.note(frame.friend, place);
  if (app.loss && app.frame) notify(`${app.loss.split(". ")[0]}. The game goes on where it was.`);
  [app.frame, app.frameTime, app.loss, hasArrived] = [frame, performance.now(), "", false];
  announce(frame);
  app.redraw();
}

/** @param {Welcome} welcome */
function greet(welcome) {
  // The server has been upgraded, and has the page that suits it.
  if ((version ||= welcome.version) !== welcome.version) return location.reload();
  [app.hasLibrary, app.maxUpload, awaitedArrivals] = [welcome.has_library, welcome.max_upload, 0];
  arrive();
}

/** Another tab may have gone on with the match by correspondence that this one shows. */
function catchUp() {
  const address = app.frame?.friend?.address ?? "";
  const latest = seats.seatAt(address)?.address ?? address;
  if (address.startsWith("mail-") && latest !== address && awaitedArrivals === 0) location.replace(`#${latest}`);
}

/** @param {Reply} reply */
function hear(reply) {
  if (reply === "arrived") {
    [awaitedArrivals, hasArrived] = [awaitedArrivals - 1, true];
  } else if (reply === "checking") {
    showCheck(null);
  } else if (reply === "wants_games") {
    sendGames();
  } else if ("welcome" in reply) greet(reply.welcome);
  else if ("frame" in reply) show(reply.frame);
  else if ("game" in reply) app.sgf = reply.game;
  else if ("keep" in reply) shelf.keep(reply.keep);
  else if ("notice" in reply) hearNotice(reply.notice);
  else if ("ask" in reply) ask(reply.ask);
  else if ("list" in reply) showList(reply.list);
  else if ("open" in reply) openGame(reply.open);
  else if ("read" in reply) showRead(reply.read);
  else if ("checked" in reply) showCheck(reply.checked);
  else receiveFile(reply.file);
}

/**
 * It may be the refusal of a move.
 * @param {string} sentence
 */
function hearNotice(sentence) {
  withdrawMove();
  notify(sentence);
}

/** @param {string} sentence */
function lose(sentence) {
  withdrawMove();
  app.loss = sentence;
}

applyTheme();
watchForFiles();
addEventListener("keydown", pressKey);
addEventListener("beforeunload", (event) => (app.frame?.failure || shelf.failure()) && event.preventDefault());
addEventListener("storage", catchUp);
setInterval(() => (app.frame?.friend || today !== localDay()) && send({ today: (today = localDay()) }), HEARTBEAT_MILLISECONDS);
history.watch(() => {
  closeDialog();
  arrive();
});
const hasServer = document.querySelector("meta[name=engine][content=server]");
app.link = (hasServer ? server : workers).connect({ hear, lose });
