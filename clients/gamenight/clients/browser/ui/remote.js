/** A part of the page that shows the answer to a request: while it waits, and if it fails too. */

/** @import { Child } from "../lib/dom.js" */
/** @import { Problem } from "../types.js" */
import { h, redraw } from "../lib/dom.js";
import { explain, t } from "../lib/words.js";
import { getJson, problemOf } from "../net/http.js";

/** @template T */
export class Remote {
  /** @type {{value?: T, problem?: Problem}} */
  answer = {};
  /** The latest request. An answer to any other has come too late. */
  asked = { route: "", path: "", version: "" };

  /**
   * It asks whenever it appears. A new query or `version` asks again, and the old answer stays
   * meanwhile, so that turning a page does not make the screen jump.
   * @param {string} path @param {(value: T) => Child} draw
   */
  show(path, draw, version = "") {
    const request = { route: path.split("?")[0], path, version };
    const { asked } = this;
    const isCurrent = asked.route === request.route;
    if (isCurrent && (asked.path !== path || asked.version !== version)) this.ask(request);
    const afresh = () => {
      this.answer = {};
      this.ask(request);
      redraw();
    };
    const { value, problem } = isCurrent ? this.answer : {};
    return h(
      "div.stack",
      { key: request.route, mount: afresh },
      problem
        ? h(
            "div.panel",
            { role: "alert" },
            h("p", {}, explain(problem)),
            h("button", { onclick: afresh }, t("browser.retry")),
          )
        : value
          ? draw(value)
          : h("p.waiting", { role: "status" }, t("browser.loading")),
    );
  }

  /** @param {Remote<T>["asked"]} request */
  async ask(request) {
    this.asked = request;
    const answer = await getJson(request.path).then(
      (value) => ({ value }),
      (error) => ({ problem: problemOf(error) }),
    );
    if (this.asked === request) this.answer = answer;
    redraw();
  }
}
