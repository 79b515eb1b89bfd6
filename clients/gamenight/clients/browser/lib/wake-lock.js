/** Keeps the screen on, in browsers that can. Over plain http, none can. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  lock = undefined;
  // A refusal, as on a low battery, only means that the screen sleeps as usual.
  if (wanted && !document.hidden)
    lock = navigator.wakeLock?.request("screen").catch(() => undefined);
}

// The browser takes the lock away whenever the tab is hidden.
document.addEventListener("visibilitychange", renew);
