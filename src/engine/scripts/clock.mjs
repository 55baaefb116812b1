// The time limit of a step. ABAP's loops and calls check it, so the alert can name the line.

import { Stop } from "./alerts.mjs";

const CHECKS_PER_READING = 64;
let [limit, start, checks] = [0, 0, 0];

/** @param {number} seconds */
export function startStep(seconds) {
  [limit, start] = [seconds, performance.now()];
}

export function elapsedSeconds() {
  return (performance.now() - start) / 1000;
}

export function checkTime() {
  if (++checks % CHECKS_PER_READING === 0 && elapsedSeconds() > limit) {
    const text = `It ran longer than the engine's limit of ${limit} s. VSP_ENGINE_SECONDS sets the limit.`;
    throw new Stop("runtimeError", "TIME_OUT", [text]);
  }
}

/**
 * For the engine's own work, which is not the test's time.
 * @template T @param {() => T} work
 */
export function untimed(work) {
  const began = performance.now();
  try {
    return work();
  } finally {
    start += performance.now() - began;
  }
}
