// What ended a step, as ABAP Unit would report it.

/** @import { Alert, Cause, Frame, Unit } from "./messages.d.ts" */

/** The loaded objects by key, which is also their file name in a stack. @type {Map<string, Unit>} */
export const units = new Map();
const MAX_FRAMES = 12;
const MAX_TEXT = 2000;

/** Ends a step. ABAP's CATCH does not see it. */
export class Stop extends Error {
  /** @param {Cause} cause @param {string} title @param {string[]} details @param {Partial<Alert>} more */
  constructor(cause, title, details = [], more = {}) {
    super("stop");
    /** @type {Alert} */
    this.alert = { cause, title, details, ...more, stack: [...(more.stack ?? []), ...framesOf(this)] };
  }
}

/** @param {string} what */
export function lacks(what) {
  return new Stop("cannotRun", `The engine lacks ${what}`, ["A library, such as open-abap-core, may have it."]);
}

/**
 * A failure that may be the engine's, since it lacked something before.
 * @param {Alert} alert @param {string} missing @returns {Alert}
 */
export function inDoubt(alert, missing) {
  if (alert.cause !== "assertion" && alert.cause !== "exception") return alert;
  return {
    ...alert,
    cause: "cannotRun",
    title: `The engine lacks ${missing}`,
    details: [`Without it, the test failed: ${alert.title}`, ...alert.details],
  };
}

/** @param {any} error */
function places(error) {
  const stack = typeof error?.stack === "string" ? error.stack : "";
  // A JavaScript constructor stands for no ABAP statement.
  const found = stack.matchAll(/^\s+at (?!new ).*?abap:([A-Z]{4} [^:]+):(\d+):\d+\)?$/gm);
  return [...found].map(([, key, line]) => ({ unit: units.get(key), at: Number(line) - 1 }));
}

/** @param {unknown} error @returns {Frame[]} */
function framesOf(error) {
  const frames = places(error).flatMap(({ unit, at }) => unit?.frames[at] ?? []);
  const isRepeated = (/** @type {Frame} */ frame, /** @type {number} */ at) =>
    frames[at - 1]?.file === frame.file && frames[at - 1].line === frame.line;
  return frames.filter((frame, at) => !isRepeated(frame, at)).slice(0, MAX_FRAMES);
}

/**
 * JavaScript fails on `reference.get().member` where SAP raises CX_SY_REF_IS_INITIAL.
 * @param {unknown} error
 */
export function isInitialReference(error) {
  const member =
    error instanceof TypeError && /^Cannot read properties of undefined \(reading '(.*)'\)/.exec(error.message)?.[1];
  if (
    !member ||
    !String(/** @type {Error} */ (error).stack)
      .split("\n")[1]
      ?.includes("abap:")
  )
    return false;
  const [{ unit, at }] = places(error);
  return Boolean(unit?.code.split("\n")[at].includes(`.get().${member}`)) && !["get", "set"].includes(member);
}

/**
 * @param {any} error
 * @param {string | undefined} lastMissing the name that was last looked up in vain
 * @returns {Promise<Alert>}
 */
export async function alertOf(error, lastMissing) {
  if (error instanceof Stop) return error.alert;
  const stack = framesOf(error);
  const name = error?.constructor?.INTERNAL_NAME;
  if (typeof name === "string")
    return { cause: "exception", title: name.split("-").at(-1) ?? name, details: await textOf(error), stack };
  const message = shortened(String(error?.message ?? error));
  if (error instanceof RangeError && /call stack|string length|array length/.test(message)) {
    return {
      cause: "runtimeError",
      title: "SYSTEM_NO_ROLL",
      details: [`It went past a limit of the engine: ${message}.`],
      stack,
    };
  }
  const dump = dumpOf(error, message);
  if (dump) {
    const [innermost] = places(error);
    const isInLibrary = innermost !== undefined && !innermost.unit?.frames[innermost.at];
    // SAP's own class might have done what the library's copy could not.
    const title = isInLibrary ? `A library ended with ${dump.title}` : dump.title;
    return { cause: isInLibrary ? "cannotRun" : "runtimeError", title, details: dump.details, stack };
  }
  const isUndefined = error instanceof TypeError && /of undefined|is not a constructor/.test(message);
  const missing =
    /^(?:Void|Unknown) type: (.*)|(\w+) not found$/.exec(message)?.findLast(Boolean) ?? (isUndefined && lastMissing);
  if (missing) return { ...lacks(missing).alert, stack };
  return { cause: "cannotRun", title: "The engine cannot run this statement", details: [message], stack };
}

/**
 * The runtime names SAP's runtime errors, and has other words for what it cannot do.
 * @param {any} error @param {string} message
 */
function dumpOf(error, message) {
  if (typeof error?.classic === "string") {
    return { title: "RAISE_EXCEPTION", details: [`The exception ${error.classic.toUpperCase()} was not handled.`] };
  }
  if (message === "short dump") return { title: "RAISE_SHORTDUMP", details: [] };
  return /^[A-Z0-9]+(_[A-Z0-9]+)+$/.test(message) ? { title: message, details: [] } : undefined;
}

/** @param {any} exception @returns {Promise<string[]>} */
async function textOf(exception) {
  try {
    return [shortened((await exception.if_message$get_text()).get())].filter(Boolean);
  } catch {
    // The exception's class is the result, and its text only adds to it.
    return [];
  }
}

/** @param {string} text */
export function shortened(text) {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
}
