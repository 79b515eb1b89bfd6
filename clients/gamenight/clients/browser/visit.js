/** Keeps this tab's sessions in step with its address and its saved seats. */

/** @import { Problem, Refusal } from "./types.js" */
/** @import { Seat } from "./net/seats.js" */
import { redraw } from "./lib/dom.js";
import { device } from "./lib/storage.js";
import { disownFormerSeat, forgetFormerSeat, keepFormerSeat } from "./net/former-seats.js";
import { Group, roundInPlay } from "./net/group.js";
import { base } from "./net/http.js";
import { lookUp, noteMissing, noteRoom } from "./net/rooms.js";
import { forgetSeat, randomToken, roomOf, saveSeat, seatsOfThisTab } from "./net/seats.js";
import { Session } from "./net/session.js";
import { route } from "./route.js";
import { closeDialogs, hasDialog, leaveDialogs } from "./ui/dialog.js";
import { clearProblem, clearWait, mention, report } from "./ui/problem.js";

const SEAT_IS_GONE = ["no-seat", "no-such-room"];

export const group = new Group();
/** The latest refusal that a claim could get past. @type {Problem | undefined} */
export let claimable;

/** @type {WeakMap<Session, Seat>} */
const seats = new WeakMap();
/** Those who give up their seat on purpose, so that losing it is no surprise. @type {WeakSet<Session>} */
const leaving = new WeakSet();
/** The number of the round in play, 0 between rounds, and undefined outside a room. @type {number | undefined} */
let roundShown;

// Asked now, the answer comes while the page is still fetching its words.
checkRoom();

/** @param {string} path a room's code, perhaps with a page, or "" for the first page */
export function go(path) {
  leaveDialogs(() => {
    history.pushState(null, "", `${base}/${path}`);
    followAddress();
  });
}

export function followAddress() {
  const { code, page } = route();
  const wrongKind = page === (group.isWatching ? "table" : "watch");
  if (group.lead && (roomOf(group.lead.entrance) !== code || wrongKind)) hangUp();
  turnPage();
  if (group.lead) return;
  checkRoom();
  if (page === "watch") watch(code);
  else returnTo(seatsOfThisTab(code));
}

/** Where a socket is opened at once, it finds out by itself whether the room is there. */
function checkRoom() {
  const { code, page } = route();
  if (code && page !== "watch" && !seatsOfThisTab(code).length) lookUp(code);
}

/** Takes up seats that were saved together. @param {Seat[]} saved */
export function returnTo(saved) {
  for (const seat of saved) sit(seat);
}

/** Takes a seat, beside any that this tab has. @param {Seat} seat @param {(session: Session) => void} [onArrival] */
export function sit(seat, onArrival) {
  forgetRefusals();
  if (!group.lead && seat.entrance.type !== "resume") device.set("name", seat.name);
  const neighbour = group.lead && seats.get(group.lead);
  const keep = (/** @type {Partial<Seat>} */ changes) => {
    seat = { ...seat, ...changes };
    seats.set(session, seat);
    saveSeat(seat);
  };
  const session = new Session(seat.entrance, {
    welcomed(room) {
      const { token } = seat.entrance;
      clearWait();
      forgetSeat(seat);
      forgetFormerSeat({ room, name: seat.name, token });
      disownFormerSeat(room);
      keep({ entrance: { type: "resume", token, room } });
      if (route().code !== room) go(room);
    },
    changed(before) {
      const name = session.seat?.name;
      if (name && name !== seat.name) keep({ name });
      if (session.view && session.view.room !== before?.room) noteRoom(session.view);
      if (!before && session.view) onArrival?.(session);
      followRoom();
    },
    warned: warn,
    obeyed: clearProblem,
    ended: (problem) => unseat(session, seat, problem),
  });
  keep({ group: neighbour?.group ?? seat.group ?? randomToken() });
  group.sessions.push(session);
}

/** Gives up a seat. @param {Session} session */
export async function leave(session) {
  leaving.add(session);
  if (!(await session.act({ type: "leave" }))) leaving.delete(session);
}

/** Closing a claimant's socket withdraws the claim. @param {Session} session */
export function withdraw(session) {
  const seat = seats.get(session);
  if (seat) forgetSeat(seat);
  group.drop(session);
}

export function forgetRefusals() {
  claimable = undefined;
  clearProblem();
}

/** @param {string} room */
function watch(room) {
  const ended = (/** @type {Problem} */ problem) => {
    hangUp();
    closeDialogs();
    if (problem.code === "no-such-room") noteMissing(room);
    else report(problem);
    redraw();
  };
  const listener = { welcomed: clearProblem, changed: followRoom, warned: report, ended };
  group.sessions.push(new Session({ type: "watch", room }, listener));
}

/** A refused move is soon old news, unlike a form to correct or a wait that goes on. @param {Refusal} refusal */
function warn(refusal) {
  (hasDialog() || refusal.retry_ms != null ? report : mention)(refusal);
}

/** A round that starts or ends takes over the screen. */
function followRoom() {
  const before = roundShown;
  roundShown = group.view && (roundInPlay(group.view)?.number ?? 0);
  if (roundShown !== before) {
    const { code, page } = route();
    if (page === "table" || page === "watch") turnPage();
    else if (roundShown && before != null) go(group.isWatching ? `${code}#watch` : code);
  }
  group.declareSharing();
  redraw();
}

/** A seat was refused or lost. @param {Session} session @param {Seat} seat @param {Problem} problem */
function unseat(session, seat, problem) {
  const wasSeated = seat.entrance.type === "resume";
  group.drop(session);
  const wasAlone = !group.lead;
  if (!wasSeated || SEAT_IS_GONE.includes(problem.code)) forgetSeat(seat);
  if (problem.code === "no-such-room") noteMissing(roomOf(seat.entrance));
  if (problem.code === "no-seat") noteWhyGone(seat, problem, wasAlone);
  if (wasAlone) closeDialogs();
  followRoom();

  const { code, page } = route();
  const isAskedForName = wasAlone ? code && page === "table" : hasDialog();
  if (leaving.has(session)) {
    if (wasAlone) go("");
  } else if (page === "missing") clearProblem();
  else if (wasSeated && !wasAlone) report({ ...problem, about: seat.name });
  else if (problem.details?.claim && isAskedForName) claimable = problem;
  else report(problem);
}

/** @param {Seat} seat @param {Problem} problem @param {boolean} wasAlone */
function noteWhyGone({ name, entrance }, { details = {} }, wasAlone) {
  const { why, claim = name } = details;
  const player = { room: roomOf(entrance), name: String(claim), token: entrance.token };
  if (why !== "left" && why !== "removed") forgetFormerSeat(player);
  else keepFormerSeat({ ...player, removed: why === "removed" }, wasAlone);
}

function hangUp() {
  for (const session of group.sessions) group.drop(session);
  roundShown = undefined;
}

function turnPage() {
  closeDialogs();
  forgetRefusals();
  scrollTo(0, 0);
}
