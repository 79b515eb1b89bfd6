/** The written conversation: chat, and a game's typed questions and answers. */

/** @import { TalkLine } from "../types.js" */
/** @import { Child, Props } from "../lib/dom.js" */
import { h } from "../lib/dom.js";
import { Sight } from "../lib/sight.js";
import { t } from "../lib/words.js";

/** The conversation on the page. Lines that arrive while it is out of view are unread. */
export const talkSight = new Sight(false);

/** @param {TalkLine} line */
export const lineInWords = (line) => t("talk.line", { kind: "chat", ...line });

/** It stays scrolled to its newest line, unless the reader has scrolled back. @param {TalkLine[]} lines @param {Props} [props] */
export function talkLog(lines, props) {
  const draw = (/** @type {TalkLine} */ line) =>
    h("p", { key: line.seq, class: line.kind }, lineInWords(line));
  return h(
    "div.talk",
    { tabindex: 0, role: "group", "aria-label": t("browser.talk"), ...props },
    h("div", {}, lines.length ? lines.map(draw) : h("p.quiet", {}, t("browser.no-talk"))),
  );
}

/** @param {TalkLine[]} lines @param {() => void} open @param {Child} [composer] */
export function talkPanel(lines, open, composer) {
  return h(
    "section.panel.chat",
    {},
    h(
      "div.heading",
      {},
      h("h2", {}, t("room.chat")),
      h("button.textual", { onclick: open }, t("browser.read-all")),
    ),
    talkLog(lines, { mount: talkSight.watch }),
    composer,
  );
}
