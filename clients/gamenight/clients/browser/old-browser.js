/**
 * Sends a browser that cannot run the client to a page that says so. It is a plain script in ES5,
 * since it has to run where nothing else does.
 */
(function () {
  function giveUp() {
    location.replace("static/old-browser.html");
  }

  /** Syntax that is too new shows as an error before the client starts. @param {ErrorEvent} event */
  function onError(event) {
    if (event.error instanceof SyntaxError && event.filename.indexOf("/static/") > 0) giveUp();
  }

  var isAble =
    "noModule" in document.createElement("script") &&
    "HTMLDialogElement" in window &&
    "hasOwn" in Object &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("container-type", "size");
  if (!isAble) return giveUp();

  addEventListener("error", onError);
  addEventListener("DOMContentLoaded", function () {
    removeEventListener("error", onError);
  });
})();
