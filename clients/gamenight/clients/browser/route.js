/** Where in the app the address points: `/`, `/CODE`, and `#watch`, `#rounds` or `#round-3` after it. */

/** The code in what someone typed or pasted: any case, stray spaces, or a whole link. @param {string} typed */
export function codeIn(typed) {
  const path = typed.trim().split(/[#?]/)[0].replace(/\/+$/, "");
  return path.replace(/^.*\/|\s|%20/g, "").toUpperCase();
}

export function route() {
  const code = location.pathname.endsWith("/") ? "" : codeIn(location.pathname);
  const [, page, number] = /^#(watch|rounds|round(?=-\d))-?(\d*)$/.exec(location.hash) ?? [];
  return { code, page: (code && page) || "table", number: Number(number) };
}
