/** One stay in one room: the latest view, the server's clock, and commands not yet settled. */

/** @import { Command, Entrance, Notice, Notices, Problem, Refusal, ServerMessage, Update, View, Welcome } from "../types.js" */
import { base } from "./http.js";
import { Link } from "./link.js";
import { randomToken } from "./seats.js";

const PROTOCOL = 1;
const CLOSED_AS_TOO_BIG = 1009;

/**
 * @typedef {object} Listener
 * @property {(room: string) => void} welcomed
 * @property {(before?: View) => void} changed
 * @property {(refusal: Refusal) => void} warned something was refused, and the stay goes on
 * @property {() => void} [obeyed] a command was taken
 * @property {(problem: Problem) => void} ended
 *
 * @typedef {object} Pending
 * @property {{type: "act", id: string, step: number, command: Command}} message
 * @property {(taken: boolean) => void} settle
 */

export class Session {
  /** @type {"connecting" | "online" | "reconnecting"} */
  status = "connecting";
  /** @type {View | undefined} */
  view;
  /** The latest news. @type {Notice[]} */
  notices = [];
  inviteBase = base;

  /** @type {Map<string, Pending>} */
  #pending = new Map();
  #clockOffset = 0;
  #welcomed = false;
  #retry = 0;
  #listener;
  #link;

  /** @param {Entrance} entrance @param {Listener} listener */
  constructor(entrance, listener) {
    /** @type {Entrance} */
    this.entrance = entrance;
    this.#listener = listener;
    this.#link = new Link({
      opened: () => this.#resend(),
      received: (message) => this.#receive(message),
      lost: (closeCode) => this.#lose(closeCode),
    });
  }

  /** The server's time. The device's own clock may be minutes out. */
  get now() {
    return performance.now() + this.#clockOffset;
  }

  get hasPending() {
    return this.#pending.size > 0;
  }

  /** Resolves once the server has taken or refused the command, however many reconnects that needs. @param {Command} command @returns {Promise<boolean>} */
  act = (command) =>
    new Promise((settle) => {
      const same = (/** @type {Pending} */ { message }) =>
        JSON.stringify(message.command) === JSON.stringify(command);
      if (!this.view || [...this.#pending.values()].some(same)) return settle(false);
      /** @type {Pending["message"]} */
      const message = { type: "act", id: randomToken(), step: this.view.seq, command };
      this.#pending.set(message.id, { message, settle });
      if (this.#welcomed) this.#link.send(message);
    });

  close() {
    clearTimeout(this.#retry);
    this.#link.close();
  }

  #resend() {
    clearTimeout(this.#retry);
    if (!this.#welcomed) this.#link.send({ ...this.entrance, protocol: PROTOCOL });
    else for (const { message } of this.#pending.values()) this.#link.send(message);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const before = this.view;
    if ("now" in message) this.#clockOffset = message.now - performance.now();
    if (message.type === "welcome") this.#enter(message);
    if (message.type === "view" || message.type === "update") this.#see(message);
    if (message.type === "notices") this.#hear(message);
    if (message.type === "ack") this.#settle(message.id, true);
    if (message.type === "error") this.#refuse(message);
    this.#listener.changed(before);
  }

  /** @param {Welcome} welcome */
  #enter({ room, public_url }) {
    this.#welcomed = true;
    this.notices = [];
    this.inviteBase = public_url?.replace(/\/$/, "") ?? base;
    if (this.entrance.type !== "watch") {
      this.entrance = { type: "resume", token: this.entrance.token, room };
    }
    this.#listener.welcomed(room);
    this.#resend();
  }

  /** @param {View | Update} message */
  #see(message) {
    if (message.type === "view") {
      this.view = message;
      this.status = "online";
    } else if (this.view?.round) {
      const { seq, table, hand, actions } = message;
      this.view = { ...this.view, seq, round: { ...this.view.round, table, hand, actions } };
    }
    this.notices = message.notices ?? this.notices;
    if (message.ack) this.#settle(message.ack, true);
  }

  /** @param {Notices} message */
  #hear({ seq, notices }) {
    if (this.view) this.view = { ...this.view, seq };
    this.notices = notices;
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    if (refusal.retry_ms != null) {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#resend(), refusal.retry_ms);
      if (refusal.code !== "too-fast") this.#listener.warned(refusal);
    } else if (!this.#welcomed || (refusal.code === "no-seat" && !refusal.id)) {
      this.close();
      this.#listener.ended(refusal);
    } else {
      // With no id, the server could not read the command, and would not on a second try.
      for (const id of refusal.id ? [refusal.id] : this.#pending.keys()) this.#settle(id, false);
      this.#listener.warned(refusal);
    }
  }

  /** @param {string} id @param {boolean} taken */
  #settle(id, taken) {
    this.#pending.get(id)?.settle(taken);
    if (this.#pending.delete(id) && taken) this.#listener.obeyed?.();
  }

  /** @param {number} [closeCode] */
  #lose(closeCode) {
    if (closeCode === CLOSED_AS_TOO_BIG) this.#refuse({ type: "error", code: "oversized" });
    clearTimeout(this.#retry);
    this.#welcomed = false;
    this.status = "reconnecting";
    this.#listener.changed(this.view);
  }
}
