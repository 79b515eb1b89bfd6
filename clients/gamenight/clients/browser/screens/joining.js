/** Asking for a seat by name, and saying "that is me" when the name is a player's already. */

/** @import { Session } from "../net/session.js" */
import { h } from "../lib/dom.js";
import { explain, t } from "../lib/words.js";
import { formerSeatFor } from "../net/former-seats.js";
import { randomToken } from "../net/seats.js";
import { openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/parts.js";
import { claimable, forgetRefusals, group, sit } from "../visit.js";

/** @typedef {(session: Session) => void} OnArrival */

/** @param {string} room @param {string} name @param {OnArrival} [onArrival] */
export function join(room, name, onArrival) {
  if (group.sessions.some(({ entrance }) => entrance.type === "join")) return;
  const token = formerSeatFor(room, name.trim())?.token ?? randomToken();
  sit({ name, entrance: { type: "join", token, name, room, ask_first: true } }, onArrival);
}

/** The ways past the latest refusal, if it has any. @param {string} room @param {() => void} [onChoice] */
export function claimOffer(room, onChoice) {
  if (!claimable) return null;
  const name = String(claimable.details?.claim);
  const asThem = entering("claim", room, name, onChoice);
  const asTyped = entering("join", room, String(claimable.details?.name), onChoice);
  const mount = (/** @type {Element} */ offer) => offer.scrollIntoView({ block: "nearest" });
  return h(
    "div.banner.stack.offer",
    { mount },
    h("p", { role: "alert" }, explain(claimable)),
    h("button.primary.settling", { onclick: asThem }, t("claim.that-is-me", { name })),
    claimable.code === "name-was-here" &&
      h("button.settling", { onclick: asTyped }, t("claim.someone-else")),
    claimable.code === "name-taken" && h("p.quiet", {}, t("browser.other-name")),
  );
}

/** Those whose device is gone can move to this one with a tap. @param {string} room @param {() => void} onChoice */
function awayPlayers(room, onChoice) {
  const away = group.view?.room.seats.filter((seat) => seat.away && !group.sessionOf(seat.id));
  return away?.map(({ name }) => {
    const onclick = entering("claim", room, name, onChoice);
    return h("button", { key: name, onclick }, t("browser.move-here", { name }));
  });
}

/** A click handler that asks for a seat with a new token. @param {"claim" | "join"} type @param {string} room @param {string} name @param {() => void} [onChoice] */
const entering = (type, room, name, onChoice) => () => {
  onChoice?.();
  sit({ name, entrance: { type, token: randomToken(), name, room } });
};

/** Seats one more player on this device. @param {string} room */
export function openAddPlayer(room) {
  let name = "";
  forgetRefusals();
  openDialog(
    () => t("browser.add-player"),
    (close) => [
      h("p.quiet", {}, t("browser.sharing")),
      h(
        "form.stack",
        { onsubmit: () => join(room, name, close) },
        nameField(t("browser.their-name"), name, (text) => (name = text), { autofocus: true }),
        h("button", { class: !claimable && "primary" }, t("browser.add")),
      ),
      claimOffer(room, close) ?? awayPlayers(room, close),
    ],
  );
}
