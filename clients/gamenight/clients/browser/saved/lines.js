/** The lines of a file of JSON, however it was saved. */

/** JSON forbids this character, so a line with bytes that make no sense fails to parse. */
const UNDECODABLE = "\0";

/**
 * Trimmed, and without blank ones at the end. Files joined end to end may each bring a byte order
 * mark, which trimming removes too.
 * @param {Uint8Array} bytes
 */
export const linesOf = (bytes) =>
  decode(bytes)
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line) => line.trim());

/** @param {Uint8Array} bytes */
function decode(bytes) {
  const encoding = encodingOf(bytes);
  // Streaming holds back half a character, so that a file cut inside one is reported as cut.
  const read = (/** @type {boolean} */ fatal) =>
    new TextDecoder(encoding, { fatal }).decode(bytes, { stream: true });
  try {
    return read(true);
  } catch {
    return read(false).replaceAll("\ufffd", UNDECODABLE);
  }
}

/** JSON opens with ASCII, so UTF-16 shows itself even with no byte order mark. @param {Uint8Array} bytes */
function encodingOf([first, second]) {
  if (first === 0 || (first === 0xfe && second === 0xff)) return "utf-16be";
  if (second === 0 || (first === 0xff && second === 0xfe)) return "utf-16le";
  return "utf-8";
}
