/**
 * Where in the app the address points: `/` or `/#file`, or `/CODE` and perhaps after it `#watch`,
 * `#history`, `#evening-2`, `#rounds` or `#round-3`.
 */

const PAGE = /^#(watch|history|rounds|(?:evening|round)(?=-\d))-?(\d*)$/;

/** The code in what someone typed or pasted: any case, stray spaces, or a whole link. @param {string} typed */
export function codeIn(typed) {
  const path = typed.trim().split(/[#?]/)[0].replace(/\/+$/, "");
  return path.replace(/^.*\/|\s|%20/g, "").toUpperCase();
}

export function route() {
  const code = location.pathname.endsWith("/") ? "" : codeIn(location.pathname);
  if (!code) return { code, page: location.hash === "#file" ? "file" : "table", number: 0 };
  const [, page = "table", number] = PAGE.exec(location.hash) ?? [];
  return { code, page, number: Number(number) };
}
