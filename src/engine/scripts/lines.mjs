// Lines of JSON on standard input and output. Both block, since ABAP can name an object where nothing can be awaited.

import { readSync, writeSync } from "node:fs";

const LINE_FEED = 10;
let rest = Buffer.alloc(0);

/**
 * The next message. Without one vsp has ended, and so does this process.
 * @returns {any}
 */
export function receive() {
  const parts = [];
  while (!rest.includes(LINE_FEED)) {
    parts.push(rest);
    const chunk = Buffer.allocUnsafe(1 << 16);
    rest = chunk.subarray(0, readSync(0, chunk));
    if (rest.length === 0) process.exit(0);
  }
  const end = rest.indexOf(LINE_FEED);
  parts.push(rest.subarray(0, end));
  rest = rest.subarray(end + 1);
  return JSON.parse(Buffer.concat(parts).toString());
}

/** @param {unknown} message */
export function send(message) {
  // vsp's JSON reader refuses half a surrogate pair, which ABAP can cut from a text.
  const whole = JSON.stringify(message, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  const bytes = Buffer.from(`${whole}\n`);
  for (let done = 0; done < bytes.length;) done += writeSync(1, bytes, done);
}
