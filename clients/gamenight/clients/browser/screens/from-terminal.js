/** The part of the invitation that is for a friend at a terminal. */

/** @import { ServerInfo } from "../types.js" */
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { linkToCopy } from "../ui/share.js";
import { group } from "../visit.js";

/** @param {ServerInfo} info */
export function fromTerminal({ ssh_command, install_from }) {
  const { lead, view } = group;
  if (!lead || !view) return null;
  const { code } = view.room;
  const play = `gamenight play ${lead.inviteBase}/${code}`;
  return [
    ssh_command &&
      h(
        "div.commands",
        {},
        h("p", {}, h("strong", {}, t("ssh.terminal"))),
        linkToCopy(`${ssh_command} ${code}`, t("ssh.terminal")),
      ),
    h(
      "details.commands",
      {},
      h("summary", {}, t("ssh.how-to-install")),
      linkToCopy(`pipx install ${install_from ?? "SOURCE"}`, t("ssh.how-to-install")),
      linkToCopy(play, t("ssh.install")),
      !install_from && h("p.quiet", {}, t("ssh.source")),
    ),
  ];
}
