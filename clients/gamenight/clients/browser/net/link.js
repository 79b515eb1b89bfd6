/** A websocket that notices silence and dials again until it is closed. */

/** @import { Problem, ServerMessage } from "../types.js" */
import { backOff, base, knock } from "./http.js";

const PING_EVERY_MS = 10_000;
// Counted from a ping, not from the last message, since a hidden tab's timers run late.
const PATIENCE_MS = 15_000;
const PATIENCE_ON_WAKING_MS = 4_000;
const WAKE_EVENTS = ["online", "pageshow", "visibilitychange"];
const NO_WEBSOCKET = { code: "no-websocket" };
const HOST_REWRITTEN = { code: "host-rewritten" };

/** Once any socket has opened, no proxy is in the way. */
let hasOpened = false;

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: ServerMessage) => void} received
 * @property {(closeCode?: number) => void} lost
 * @property {(problem: Problem) => void} blocked
 */

export class Link {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #pings;
  #deadline = 0;
  #nextKnock = 0;
  #failures = 0;
  #didAnswerLastKnock = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#pings = setInterval(() => this.#probe(PATIENCE_MS), PING_EVERY_MS);
    for (const event of WAKE_EVENTS) addEventListener(event, this.#wake);
    this.#dial();
  }

  /** A message sent while the socket is down is dropped. @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearInterval(this.#pings);
    for (const event of WAKE_EVENTS) removeEventListener(event, this.#wake);
    this.#hangUp();
  }

  #dial() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(`${base.replace(/^http/, "ws")}/ws`));
    this.#deadline = setTimeout(() => this.#lose(), PATIENCE_MS);
    socket.onopen = () => {
      hasOpened = true;
      this.#listener.opened();
    };
    socket.onclose = ({ code }) => this.#lose(code);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#stopWaiting();
      if (message.type === "view" || message.type === "claiming") this.#failures = 0;
      this.#listener.received(message);
    };
  }

  /**
   * Firefox holds back each websocket that follows a failed one, for up to a minute, so none is
   * dialled until the server answers over HTTP.
   */
  async #dialIfAnswered() {
    // A knock into a dead network hangs, so the next one does not wait for it.
    this.#knockLater();
    const answer = await knock();
    if (!this.#nextKnock) return;
    // A browser does not say why a socket failed. A restart fails it too, so a proxy gets the
    // blame only for a failure with an answer on both sides of it.
    if (answer && this.#didAnswerLastKnock && !hasOpened) {
      this.#listener.blocked(answer.origin_allowed ? NO_WEBSOCKET : HOST_REWRITTEN);
    }
    this.#didAnswerLastKnock = Boolean(answer);
    if (answer) this.#dial();
  }

  #knockLater() {
    clearTimeout(this.#nextKnock);
    const wait = backOff(this.#failures++);
    // Jitter keeps a whole party from dialling a restarted server in the same instant.
    this.#nextKnock = setTimeout(() => this.#dialIfAnswered(), wait * (0.5 + Math.random() / 2));
  }

  /** @param {number} patience */
  #probe(patience) {
    if (!this.#socket) return;
    this.send({ type: "ping" });
    this.#deadline ||= setTimeout(() => this.#lose(), patience);
  }

  #wake = () => {
    if (document.hidden) return;
    if (!this.#socket) this.#dialIfAnswered();
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#stopWaiting();
    this.#probe(PATIENCE_ON_WAKING_MS);
  };

  /** @param {number} [closeCode] */
  #lose(closeCode) {
    this.#hangUp();
    this.#knockLater();
    this.#listener.lost(closeCode);
  }

  #stopWaiting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  #hangUp() {
    this.#stopWaiting();
    clearTimeout(this.#nextKnock);
    this.#nextKnock = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}
