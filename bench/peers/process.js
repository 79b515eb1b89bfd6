/** What the harness asks of a peer's process. */

import process from "node:process";

export const host = "127.0.0.1";
export const port = Number(process.argv[2]);
export const options = process.argv.slice(3);

// Sent before memory is read, so that garbage does not count against the peer.
process.on("SIGUSR2", () => globalThis.gc?.());
