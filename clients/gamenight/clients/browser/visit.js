/** Keeps this tab's session in step with its address and its saved seat. */

/** @import { Problem, Refusal, View } from "./types.js" */
/** @import { Seat } from "./net/seats.js" */
import { redraw } from "./lib/dom.js";
import { device } from "./lib/storage.js";
import { base } from "./net/http.js";
import { forgetSeat, roomOf, saveSeat, seatOfThisTab } from "./net/seats.js";
import { Session } from "./net/session.js";
import { route } from "./route.js";
import { closeDialogs, hasDialog } from "./ui/dialog.js";
import { clearProblem, clearWait, mention, report } from "./ui/problem.js";

const SEAT_IS_GONE = ["no-seat", "no-such-room"];

/** @type {Session | undefined} */
export let session;
/** Whether the seat is being given up on purpose, so that losing it is no surprise. */
let leaving = false;

/** @param {string} path a room's code, perhaps with a page, or "" for the first page */
export function go(path) {
  history.pushState(null, "", `${base}/${path}`);
  followAddress();
}

export function followAddress() {
  const { code, page } = route();
  const watching = session?.entrance.type === "watch";
  const wrongKind = page === (watching ? "table" : "watch");
  if (session && (roomOf(session.entrance) !== code || wrongKind)) hangUp();
  turnPage();
  if (session) return;
  const seat = seatOfThisTab(code);
  if (page === "watch") watch(code);
  else if (seat) sit(seat);
}

/** @param {Seat} seat @param {(session: Session) => void} [onArrival] */
export function sit(seat, onArrival) {
  hangUp();
  clearProblem();
  saveSeat(seat);
  if (seat.entrance.type !== "resume") device.set("name", seat.name);
  const stay = (session = new Session(seat.entrance, {
    welcomed(room) {
      clearWait();
      forgetSeat(seat);
      seat = { ...seat, entrance: { type: "resume", token: seat.entrance.token, room } };
      saveSeat(seat);
      if (route().code !== room) go(room);
    },
    changed(before) {
      if (!before && stay.view) onArrival?.(stay);
      followRound(before, stay.view);
    },
    warned: warn,
    obeyed: clearProblem,
    ended(problem) {
      if (seat.entrance.type !== "resume" || SEAT_IS_GONE.includes(problem.code)) forgetSeat(seat);
      end(problem);
    },
  }));
}

/** Gives up the seat for good. */
export async function leave() {
  leaving = true;
  const taken = await session?.act({ type: "leave" });
  leaving &&= Boolean(taken);
  return leaving;
}

/** @param {string} room */
function watch(room) {
  session = new Session(
    { type: "watch", room },
    { welcomed: clearProblem, changed: redraw, warned: report, ended: end },
  );
}

/** A refused move is soon old news, unlike a form to correct or a wait that goes on. @param {Refusal} refusal */
function warn(refusal) {
  (hasDialog() || refusal.retry_ms != null ? report : mention)(refusal);
}

/** The number of the round in play, or 0. @param {View} [view] */
const inPlay = (view) => (view?.round && !view.round.over ? view.round.number : 0);

/** A round that starts or ends takes over the screen. @param {View} [before] @param {View} [after] */
function followRound(before, after) {
  const atTable = route().page === "table";
  const changed = inPlay(before) !== inPlay(after) || Boolean(before) !== Boolean(after);
  if (changed && atTable) turnPage();
  else if (changed && before && inPlay(after)) go(route().code);
  redraw();
}

/** @param {Problem} problem */
function end(problem) {
  const onPurpose = leaving;
  hangUp();
  closeDialogs();
  if (onPurpose) go("");
  else report(problem);
}

function hangUp() {
  session?.close();
  session = undefined;
  leaving = false;
}

function turnPage() {
  closeDialogs();
  clearProblem();
  scrollTo(0, 0);
}
