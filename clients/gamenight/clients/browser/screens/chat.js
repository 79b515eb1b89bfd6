/** Chatting: the button in the header, the dialog with all the talk, and the field to type in. */

/** @import { Talk, TalkLine, View } from "../types.js" */
/** @import { Session } from "../net/session.js" */
import { h } from "../lib/dom.js";
import { nameOf, t } from "../lib/words.js";
import { commandButton, offered } from "../ui/commands.js";
import { hasDialog, openDialog } from "../ui/dialog.js";
import { withText } from "../ui/parts.js";
import { lineInWords, talkLog, talkPanel, talkSight } from "../ui/talk.js";
import { group } from "../visit.js";

const BUBBLE = "M4 4h16v12H11l-5 4v-4H4z";

/** `read` is the `seq` up to which the talk has been on screen. */
let chat = { room: "", draft: "", speaker: 0, read: 0 };
/** @type {Element | undefined} */
let dialogLog;

/** A draft stays in its room, and what was said before arriving is not unread. @param {View} view */
function chatOf({ room, seq }) {
  if (chat.room !== room.code) chat = { room: room.code, draft: "", speaker: 0, read: seq };
  return chat;
}

/** @param {TalkLine} line */
const isChat = ({ kind = "chat" }) => kind === "chat";

const canChat = () => offered(group.offers, "say").length > 0;

/** Nothing, until something has been said. @param {View} view */
export const chatPanel = (view) =>
  view.talk?.length ? talkPanel(view.talk, openChat, composer(view)) : null;

/** @param {View} view @returns {Talk} */
export const talkOf = (view) => ({
  lines: view.talk ?? [],
  canChat: canChat(),
  panel: view.you ? chatPanel(view) : null,
  open: openChat,
});

/** @param {View} view */
export function chatButton(view) {
  const { talk = [], seq } = view;
  const state = chatOf(view);
  if (!talk.length && !canChat()) return null;
  if (dialogLog?.isConnected || (talkSight.isInView && !hasDialog())) state.read = seq;
  const count = talk.filter((line) => isChat(line) && line.seq > state.read).length;
  const label = count ? t("browser.unread", { count }) : t("room.chat");
  return h(
    "button.bubble",
    { "aria-label": label, title: label, onclick: openChat },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: BUBBLE })),
    count > 0 && h("span.badge", {}, count),
  );
}

/** For screen readers. @param {View} view */
export function latestChat({ talk = [] }) {
  const line = talk.filter(isChat).at(-1);
  return h("p.unseen", { "aria-live": "polite" }, line && lineInWords(line));
}

function openChat() {
  const mount = (/** @type {Element} */ element) => (dialogLog = element);
  openDialog(
    () => t("room.chat"),
    () => {
      const { view } = group;
      if (!view) return null;
      return [
        talkLog(view.talk ?? [], { class: "whole", mount }),
        composer(view),
        view.room.chat_off && h("p.quiet", {}, t("error.chat-off")),
        hideGuests(view),
      ];
    },
  );
}

/** Someone who spoke and left has no seat to tap, so the host hides them from here. @param {View} view */
function hideGuests({ room, talk = [] }) {
  const hasSpoken = (/** @type {unknown} */ id) => talk.some(({ player }) => player === id);
  return offered(group.offers, "hide")
    .filter(({ player }) => hasSpoken(player) && !room.seats.some(({ id }) => id === player))
    .map((command) => commandButton(command, group.act, { class: "textual" }));
}

/** @param {View} view */
function composer(view) {
  const state = chatOf(view);
  const speaker = group.sessionOf(state.speaker) ?? group.seated.at(0);
  const isOff = Boolean(view.room.chat_off);
  if (!speaker || (isOff && !state.draft)) return null;
  const label = t("browser.message");
  return h(
    "form.inline.composer",
    { onsubmit: () => say(speaker, state) },
    h("input", {
      value: state.draft,
      oninput: withText((text) => (state.draft = text)),
      "aria-label": label,
      placeholder: label,
      autocomplete: "off",
      autofocus: hasDialog(),
      enterkeyhint: "send",
      dir: "auto",
    }),
    group.isShared &&
      h(
        "select",
        {
          value: String(speaker.player),
          onchange: withText((player) => (state.speaker = Number(player))),
          "aria-label": t("browser.speaker"),
        },
        group.players.map((player) => h("option", { value: String(player) }, nameOf(player))),
      ),
    h("button", { "aria-disabled": isOff }, t("browser.send")),
  );
}

/** The field is free for the next line at once, and a refused line comes back to it. @param {Session} speaker @param {typeof chat} state */
async function say(speaker, state) {
  const text = state.draft.trim();
  state.draft = "";
  if (text && !(await speaker.act({ type: "say", text })))
    state.draft = `${text} ${state.draft}`.trim();
}
