/** The evening's last picture: the podium and the awards, with everyone else's place under them. */

/** @import { Room, Standing } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { podiums } from "../screens/tonight.js";
import { region, spare } from "./fit.js";
import { confetti } from "./parts.js";
import { placed } from "./tables.js";

/** @param {Room} room */
export function closing(room) {
  const { evening, seats } = room;
  const loaded = podiums();
  if (!evening || !loaded) return null;
  const others = evening.standings.filter((standing) => !loaded.isOnPodium(standing));
  const entry = (/** @type {Standing} */ standing, /** @type {number} */ row) => {
    const hasLeft = !seats.some(({ id }) => id === standing.id);
    return h("li", hasLeft ? spare(row) : {}, placed(standing));
  };
  return region(
    "div.finale.felt",
    { most: 2 },
    loaded.closingScreen(room, evening),
    others.length > 0 &&
      h("ol.runners-up", { "aria-label": t("television.others") }, others.map(entry)),
    evening.winners.length > 0 && confetti(),
  );
}
