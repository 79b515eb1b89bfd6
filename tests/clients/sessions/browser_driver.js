/** Runs the cases on standard input against the browser's modules, and prints what happened. */

import { json } from "node:stream/consumers";
import { setImmediate as settle } from "node:timers/promises";
import * as words from "../../../clients/gamenight/clients/browser/lib/words.js";
import { Session } from "../../../clients/gamenight/clients/browser/net/session.js";

const { sessions, sentences, players, catalogue } = await json(process.stdin);

const timers = new Map();
let [now, timerCount] = [0, 0];
let socket, frames;

// Node has a `navigator` from version 21, and it cannot be assigned to.
Object.defineProperty(globalThis, "navigator", { value: { languages: [] } });
Object.assign(globalThis, {
  document: { documentElement: {} },
  location: { origin: "http://127.0.0.1" },
  addEventListener() {},
  removeEventListener() {},
  fetch: async (url) => ({ ok: true, json: () => (url.includes("/terms/") ? {} : catalogue) }),
  setInterval() {},
  clearTimeout: (timer) => timers.delete(timer),
  setTimeout(run, ms) {
    timers.set(++timerCount, { run, at: now + ms });
    return timerCount;
  },
  WebSocket: class {
    static OPEN = 1;
    constructor() {
      socket = this;
      setTimeout(() => {
        this.readyState = WebSocket.OPEN;
        this.onopen();
      }, 0);
    }
    send(frame) {
      frames.push(JSON.parse(frame));
    }
    close() {}
  },
});

async function wait(ms) {
  for (const end = now + ms; now <= end; now++) {
    for (const [timer, { run, at }] of timers) {
      if (at > now || !timers.delete(timer)) continue;
      run();
      await settle();
    }
  }
  now--;
}

async function play({ entrance, steps }) {
  const [observed, fates, commands] = [[], [], new Map()];
  let ended;
  frames = [];
  timers.clear();
  const listener = {
    welcomed() {},
    changed() {},
    warned() {},
    ended: ({ code }) => (ended = code),
  };
  const session = new Session(entrance, listener);
  const everSent = [];
  const idOf = (label) =>
    [...everSent, ...frames].find(({ command }) => command?.type === commands.get(label).type).id;
  for (const step of steps) {
    await wait(step.wait ?? 0);
    for (const [label, command] of Object.entries(step.act ?? {})) {
      commands.set(label, command);
      session.act(command).then((isStored) => fates.push([label, isStored]));
    }
    if (step.receive) {
      const withIds = (_, value) => (commands.has(value) ? idOf(value) : value);
      socket.onmessage?.({ data: JSON.stringify(step.receive, withIds) });
    }
    if (step.close) {
      socket.onclose?.({ code: step.close });
      await wait(1000);
    }
    await settle();
    if (step.expect) {
      everSent.push(...frames);
      observed.push({
        frames: frames.splice(0),
        fates: fates.splice(0),
        ended,
        view: session.view,
      });
    }
  }
  return observed;
}

const played = {};
for (const [name, each] of Object.entries(sessions)) played[name] = await play(each);

await words.loadLanguage("en");
words.speakOf(players, {});
const said = sentences.map((it) => (it.type === "error" ? words.explain(it) : words.tell([it])));

console.log(JSON.stringify({ played, said }));
