/** The pages that play finished rounds back: from a room, or from a file. Neither needs a seat. */

/** @import { Replay } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { base, roomPath } from "../net/http.js";
import { saveFile } from "../ui/download.js";
import { lazy, withChapter } from "../ui/lazy.js";
import { Remote } from "../ui/remote.js";
import { linkToCopy } from "../ui/share.js";
import { group } from "../visit.js";
import { heading, titleOf } from "./past.js";
import { replayTable } from "./replay-table.js";

/** @type {Remote<Replay>} */
const round = new Remote();
// A file's rounds are listed as a room's are, with the history's words and styles.
const files = lazy(() => withChapter(import("./file.js"), "history"));

export const fileScreen = () => files()?.fileScreen();

/** @param {string} code @param {number} number */
export function replayScreen(code, number) {
  const path = roomPath(code, `rounds/${number}`);
  const shown = round.asked.path === path ? round.answer.value : undefined;
  const draw = (/** @type {Replay} */ replay) => {
    const you = replay.players.find(({ id }) => id === group.view?.you);
    return replayTable(replay, links(replay), you?.name);
  };
  return h(
    "div.stack.replay",
    {},
    heading(shown ? titleOf(number, shown.game) : t("room.round", { number })),
    round.show(path, draw),
  );
}

/** @param {Replay} replay */
function links(replay) {
  const { room, number, evening } = replay;
  const link = `${group.lead?.inviteBase ?? base}/${room}#round-${number}`;
  return h(
    "div.panel",
    {},
    linkToCopy(link, t("browser.replay-link")),
    h("button", { onclick: () => download(replay) }, t("browser.download-round")),
    h(
      "div.buttons",
      {},
      evening &&
        h(
          "a.button",
          { href: `#evening-${evening}` },
          t("browser.to-evening", { number: evening }),
        ),
      h("a.button", { href: "#rounds" }, t("browser.all-rounds")),
    ),
  );
}

/** As an export of one line. With its line ending, it can be joined to others. @param {Replay} replay */
function download(replay) {
  const name = `gamenight-${replay.room}-${replay.number}.jsonl`;
  saveFile(name, "application/jsonl", `${JSON.stringify(replay)}\n`);
}
