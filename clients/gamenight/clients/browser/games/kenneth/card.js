/** A player's card. Face down, its secret is not on the page at all. */

/** @import { Card, KennethScene, Role } from "./types.js" */
import { h, redraw } from "../../lib/dom.js";
import { t, translate } from "../../lib/words.js";

const PEEK_MS = 6000;
const LONG_NAME = 28;

/** The round whose card is face up, if any. */
let peeking = "";
let timer = 0;

function hide() {
  clearTimeout(timer);
  peeking = "";
  redraw();
}

document.addEventListener("visibilitychange", hide);

/** @param {Role} role */
export const roleName = ({ name, number }) => [translate(name), number].filter(Boolean).join(" ");

/** Small type is for every card or none, or its size would tell. @param {KennethScene} scene */
export const isWordy = ({ setup }) => setup.locations.some(({ text }) => text.length > LONG_NAME);

/** @param {KennethScene} scene @param {Card} hand */
export function card({ id, live }, hand) {
  if (!live) return h("div.card.face-up", {}, face(hand));
  const faceUp = peeking === id;
  const peek = () => {
    peeking = id;
    timer = setTimeout(hide, PEEK_MS);
  };
  const back = h(
    "span.seal",
    {},
    h("strong", {}, t("kenneth.card")),
    " ",
    h("span", {}, t("browser.kenneth.peek")),
  );
  return h(
    "button.card",
    { class: faceUp && "face-up", "aria-live": "polite", onclick: faceUp ? hide : peek },
    faceUp ? face(hand) : back,
  );
}

/** Two lines in the same places, whoever holds it. @param {Card} hand */
function face({ location, role }) {
  const [first, second] = location
    ? [
        translate(location),
        role ? `${t("kenneth.role")}: ${roleName(role)}` : t("browser.kenneth.no-role"),
      ]
    : [t("kenneth.you-are-kenneth"), t("kenneth.find-the-location")];
  return [h("strong", { dir: "auto" }, first), " ", h("span", {}, second)];
}
