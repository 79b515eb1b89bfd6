// Three players finish a round of Shut the Box and then one of Kenneth, as docs/protocol.md describes.
//
//   node examples/client.mjs SERVER_URL
//
// It needs Node 22, or Node 20.10 with --experimental-websocket.

import { randomBytes, randomUUID } from "node:crypto";

/** @typedef {{type: string, [field: string]: any}} Tagged A message or command, as in the schema. */

const GAMES = ["shut-the-box", "kenneth"];
const NAMES = ["Ada", "Ben", "Cleo"];

/**
 * Holds one seat, across lost connections, until every game has been played.
 * @param {URL} url The server's websocket.
 * @param {Tagged} entry A `create` or a `join`.
 * @param {(message: Tagged) => void} [listen] Hears every message.
 */
function play(url, entry, listen) {
  const token = randomBytes(16).toString("hex"); // A client that outlives its process saves this first.
  let hello = /** @type {Tagged} */ ({ ...entry, protocol: 1, token });
  /** @type {Tagged | undefined} The one command that is neither stored nor refused yet. */
  let pending;
  /** @type {Tagged} */
  let view;
  let failures = 0;

  function connect() {
    const socket = new WebSocket(url);
    const life = new AbortController(); // Removes this socket's listeners.
    const { signal } = life;
    const ping = setInterval(() => send({ type: "ping" }), 10_000);
    const silence = setTimeout(reconnect, 25_000);
    let entered = false;

    /** @param {Tagged} message */
    function send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    }

    function hangUp() {
      life.abort();
      clearInterval(ping);
      clearTimeout(silence);
      socket.close();
    }

    function reconnect() {
      hangUp();
      if (++failures > 20) throw new Error(`Cannot reach ${url}`);
      if (failures === 1) console.error(`${entry.name} is reconnecting.`);
      setTimeout(connect, Math.min(100 * 2 ** failures, 5000) * (0.5 + Math.random() / 2));
    }

    /** @param {Tagged} message */
    function receive(message) {
      silence.refresh();
      listen?.(message);
      switch (message.type) {
        case "welcome":
          entered = true;
          failures = 0;
          hello = { type: "resume", protocol: 1, token, room: message.room };
          if (pending) send(pending); // Unchanged, so it takes effect at most once.
          return;
        case "view":
          view = message;
          break;
        case "update": {
          const { seq, table, hand, actions } = message;
          view = { ...view, seq, round: { ...view.round, table, hand, actions } };
          break;
        }
        case "ack":
          break;
        case "error":
          if (typeof message.retry_ms === "number") {
            const refused = entered ? pending : hello;
            if (refused) setTimeout(send, message.retry_ms, refused).unref();
            return;
          }
          // After `stale`, choose again from the newer view. Nothing else is expected here.
          if (message.code !== "stale") throw new Error(`Refused: ${JSON.stringify(message)}`);
          break;
        default:
          return; // A pong, or a message from a later release.
      }
      if ((message.ack ?? message.id) === pending?.id) pending = undefined;
      if (view.room.finished_rounds >= GAMES.length) return hangUp();
      const command = pending ? undefined : choose(view);
      if (command) send((pending = { type: "act", id: randomUUID(), step: view.seq, command }));
    }

    socket.addEventListener("open", () => send(hello), { signal });
    socket.addEventListener("message", ({ data }) => receive(JSON.parse(data)), { signal });
    socket.addEventListener("error", reconnect, { signal });
    socket.addEventListener("close", reconnect, { signal });
  }

  connect();
}

/**
 * Picks one of the commands on offer, or nothing to wait.
 * @param {Tagged} view
 * @returns {Tagged | undefined}
 */
function choose({ room, round, controls = [] }) {
  /** @type {Tagged[]} */
  const open = [...controls, ...(round?.actions ?? [])];
  /** @param {string} type */
  const offers = (type) => open.filter((command) => command.type === type);

  if (!round || round.over) {
    const game = GAMES[room.finished_rounds];
    if (room.game !== game) return offers("choose-game").find((offer) => offer.game === game);
    return room.seats.length === NAMES.length ? offers("start")[0] : undefined;
  }
  if (room.game === "shut-the-box") return offers("box.close")[0] ?? offers("box.roll")[0];

  // Whoever has the turn accuses, the vote fails, and Kenneth tries a guess.
  const { table, setup } = round;
  if (table.ballot) return offers("kenneth.vote").find((offer) => !offer.agree);
  if (!table.have_accused?.length) return offers("kenneth.ask")[0] && offers("kenneth.accuse")[0];
  const [guess] = offers("kenneth.guess"); // Only Kenneth has it.
  const location = Math.floor(Math.random() * setup.locations.length);
  return guess && { ...guess, location };
}

if (!process.argv[2]) throw new Error("Usage: node client.mjs SERVER_URL");
const server = process.argv[2].replace(/\/$/, "");
const url = new URL(`${server.replace(/^http/, "ws")}/ws`);
const [host, ...guests] = NAMES;

play(url, { type: "create", name: host, game: GAMES[0] }, (message) => {
  if (message.type === "welcome" && guests.length) {
    console.log(`Room ${message.room}: ${message.public_url ?? server}/${message.room}`);
    for (const name of guests.splice(0)) play(url, { type: "join", name, room: message.room });
  }
  for (const { type, ...fields } of message.notices ?? []) console.log(type, JSON.stringify(fields));
});
