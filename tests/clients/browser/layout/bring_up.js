/* global document, history, requestAnimationFrame, scrollTo */

/** Takes the page to one screen without loading it again, which would take much longer. */
async ({ address, code, seats, isSameStay, seq, steps, shows, scrollTarget }) => {
  const MOST_FRAMES = 1500;
  const { go, group } = await import("./static/visit.js");
  const { redraw } = await import("./static/lib/dom.js");
  const { t } = await import("./static/lib/words.js");
  const { closeDialogs } = await import("./static/ui/dialog.js");
  const frame = () => new Promise(requestAnimationFrame);

  const find = (target) =>
    target.startsWith("@")
      ? [...document.querySelectorAll("button")].findLast(
          (button) => button.textContent === t(target.slice(1)),
        )
      : document.querySelector(target);

  async function until(condition, what) {
    await null; // A redraw that is due comes first.
    for (let frames = 0; frames < MOST_FRAMES; frames++) {
      if (condition()) return condition();
      await frame();
    }
    throw new Error(`${what} never came`);
  }
  const awaited = (target) => until(() => find(target), target);

  document.dispatchEvent(new Event("visibilitychange")); // This turns a card face down.
  closeDialogs();
  await until(() => !history.state?.dialogs, "the end of the dialogs");
  if (!isSameStay) {
    go("");
    await awaited(".home");
    sessionStorage[`gamenight.seat.${code}`] = JSON.stringify(seats);
  }
  go(address);
  const hasViews = () => group.lead && group.sessions.every(({ view }) => view?.seq === seq);
  if (seq) await until(hasViews, "the view");
  // Nobody taps through a round of cards here, so the phone would still be waiting to be passed on.
  sessionStorage.removeItem("gamenight.passes");
  redraw();

  for (const step of steps) {
    const [target, text] = step.split(" = ");
    const control = await awaited(target);
    if (text) Object.assign(control, { value: text }).dispatchEvent(new Event("input"));
    else control.click();
  }
  await awaited(shows);
  scrollTo(0, 0);
  if (scrollTarget) find(scrollTarget).scrollIntoView({ block: "nearest" });
};
