/** Shut the Box on Colyseus. With `--patch-each-move`, no move waits for the patch timer. */

import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { FULL_BOX, PLAYERS, isStuck, mayClose, mayRoll, score, winners } from "./box.js";
import { host, options, port } from "./process.js";

const patchEachMove = options.includes("--patch-each-move");
// A patch rate of null would start a 60 Hz clock in every room, which costs more.
const HARDLY_EVER_MS = 3_600_000;

// The driver reads these numbers by their place: see harness/tables/colyseus.py.
const Box = schema({
  moves: { type: "uint32", default: 0 },
  playing: { type: "boolean", default: false },
  player: { type: "uint8", default: 0 },
  open: { type: "uint16", default: FULL_BOX },
  total: { type: "uint8", default: 0 },
  firstDie: { type: "uint8", default: 0 },
  secondDie: { type: "uint8", default: 0 },
  rounds: { type: "uint32", default: 0 },
  scores: ["uint8"],
  wins: ["uint32"],
});

const die = () => 1 + Math.floor(Math.random() * 6);

class BoxRoom extends Room {
  maxClients = PLAYERS;
  state = new Box();
  /** @type {string[]} */
  seats = [];

  onCreate() {
    if (patchEachMove) this.patchRate = HARDLY_EVER_MS;
    this.onMove("start", () => this.start());
    this.onMove("roll", (count) => this.roll(count));
    this.onMove("close", (levers) => this.close(levers));
  }

  /** @param {import("@colyseus/core").Client} client */
  onJoin(client) {
    this.seats.push(client.sessionId);
    this.state.wins.push(0);
  }

  /**
   * @param {string} type
   * @param {(argument: number) => boolean} play Makes the move, if it is legal.
   */
  onMove(type, play) {
    this.onMessage(type, (client, argument) => {
      if (client.sessionId !== this.seats[this.state.player] || !play(argument)) {
        client.error(400, `illegal ${type}`);
        return;
      }
      this.state.moves += 1;
      if (patchEachMove) this.broadcastPatch();
    });
  }

  start() {
    const box = this.state;
    if (box.playing) return false;
    box.playing = true;
    box.player = box.rounds % PLAYERS;
    box.open = FULL_BOX;
    box.scores.clear();
    return true;
  }

  /** @param {number} count */
  roll(count) {
    const box = this.state;
    if (!box.playing || box.total > 0 || !mayRoll(box.open, count)) return false;
    box.firstDie = die();
    box.secondDie = count === 2 ? die() : 0;
    const total = box.firstDie + box.secondDie;
    if (isStuck(box.open, total)) this.endTurn();
    else box.total = total;
    return true;
  }

  /** @param {number} levers */
  close(levers) {
    const box = this.state;
    if (!mayClose(box.open, box.total, levers)) return false;
    box.open ^= levers;
    box.total = 0;
    if (box.open === 0) this.endTurn();
    return true;
  }

  endTurn() {
    const box = this.state;
    box.scores.push(score(box.open));
    if (box.open > 0 && box.scores.length < PLAYERS) {
      box.open = FULL_BOX;
      box.player = (box.player + 1) % PLAYERS;
      return;
    }
    for (const seat of winners([...box.scores], box.rounds % PLAYERS)) box.wins[seat] += 1;
    box.rounds += 1;
    box.playing = false;
    box.player = 0;
  }
}

const server = new Server({
  transport: new WebSocketTransport(),
  greet: false,
  gracefullyShutdown: false,
});
server.define("box", BoxRoom);
await server.listen(port, host);
