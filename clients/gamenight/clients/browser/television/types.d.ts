/** What a game must provide to be shown on a television. */

import type { Child } from "../lib/dom.js";
import type { Scene } from "../types.js";

/** What `games/<id>/television.js` exports. The scene is a spectator's, so it has no hand. */
export interface Broadcast {
  /** A round in play, as regions that fill the stage. */
  round(scene: Scene): Child;
  /** A finished round: a region for what happened, and one for how each player did. */
  result(scene: Scene): [Child, Child];
  /** Whether the stage shows the talk just now, so that the foot need not. */
  drawsTalk?(scene: Scene): boolean;
  /** The types of the notices whose news the stage already tells. */
  tells: string[];
}
