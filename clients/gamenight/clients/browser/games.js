/** Finds a game's view, and its style sheet, by the game's id. */

/** @import { GameView } from "./types.js" */
import { lazy, withSheet } from "./ui/lazy.js";

/** @type {Map<string, () => GameView | undefined>} */
const views = new Map();

/** @param {string} game @param {string} extension */
export const gameFile = (game, extension) =>
  new URL(`games/${game}.${extension}`, import.meta.url).href;

/** Undefined while it loads; a redraw follows. @param {string} game */
export function gameView(game) {
  const view = views.get(game) ?? lazy(() => loadGame(game));
  views.set(game, view);
  return view();
}

/** @param {string} game @returns {Promise<GameView>} */
export async function loadGame(game) {
  return (await withSheet(import(gameFile(game, "js")), gameFile(game, "css"))).view;
}
