// The checks behind the base library's CL_ABAP_UNIT_ASSERT.

import { Stop, shortened } from "./alerts.mjs";
import { isTable, resolved, shown } from "./values.mjs";

/** @import { Alert } from "./messages.d.ts" */
/** What is wrong. @typedef {{ detail: string, expected?: string, actual?: string }} Complaint */

const [TOLERABLE, GO_ON] = [0, 0];

/** @param {any} abap @returns {Record<string, (given: any) => Complaint | false>} */
function checks(abap) {
  const { eq, cp, initial, ge, le } = abap.compare;
  /** @param {string} detail @param {any} exp @param {any} act */
  const differ = (detail, exp, act) => ({ detail, expected: shortened(shown(exp)), actual: shortened(shown(act)) });
  /** @param {string} detail @param {any} act */
  const about = (detail, act) => ({ detail: `${detail} [${shortened(shown(act))}]` });
  const has = (/** @type {any} */ table, /** @type {any} */ line) =>
    resolved(table)
      .array()
      .some((/** @type {any} */ row) => eq(row, line));
  const number = (/** @type {any} */ value) => new abap.types.Float().set(resolved(value)).getRaw();
  /** @param {any} act @param {any} exp @param {number} tolerance */
  const isNear = (act, exp, tolerance) => Math.abs(number(act) - number(exp)) <= tolerance;
  return {
    equals({ act, exp, tol }) {
      if (number(tol) !== 0) return !isNear(act, exp, number(tol)) && differ("Different values", exp, act);
      if (eq(act, exp)) return false;
      if (!isTable(resolved(act)) || !isTable(resolved(exp))) return differ("Different values", exp, act);
      const [actual, expected] = [resolved(act).array(), resolved(exp).array()];
      if (actual.length !== expected.length)
        return differ(`Different tables: ${expected.length} rows expected, ${actual.length} found`, exp, act);
      const at = actual.findIndex((/** @type {any} */ row, /** @type {number} */ at) => !eq(row, expected[at]));
      return differ(`Different tables, first in row ${at + 1}`, expected[at], actual[at]);
    },
    equalsFloat: ({ act, exp, rtol }) =>
      !isNear(act, exp, Math.abs(number(exp)) * number(rtol)) && differ("Different values", exp, act),
    differs: ({ act, exp }) => eq(act, exp) && about("The values are equal", act),
    true: ({ act }) => !eq(act, abap.builtin.abap_true) && differ("True expected", "X", act),
    false: ({ act }) => !eq(act, abap.builtin.abap_false) && differ("False expected", "", act),
    initial: ({ act }) => !initial(act) && about("The value is not initial", act),
    notInitial: ({ act }) => initial(act) && { detail: "The value is initial" },
    bound: ({ act }) => initial(act) && { detail: "The reference is not bound" },
    notBound: ({ act }) => !initial(act) && { detail: "The reference is bound" },
    code: ({ act, exp }) => !eq(act, exp) && differ("Different return codes", exp, act),
    pattern: ({ act, exp }) => !cp(act, exp) && differ("The text does not fit the pattern", exp, act),
    noPattern: ({ act, exp }) => cp(act, exp) && about(`The text fits the pattern ${shown(exp)}`, act),
    // A part of the text is enough, as abapGit's tests show.
    regex: ({ text, pattern }) =>
      !new RegExp(shown(pattern)).test(shown(text)) && differ("The text does not match", pattern, text),
    between: ({ lower, upper, number }) =>
      !(ge(number, lower) && le(number, upper)) &&
      differ("The number is out of range", `${shown(lower)} to ${shown(upper)}`, number),
    contains: ({ line, table }) => !has(table, line) && about("The table lacks the line", line),
    lacks: ({ line, table }) => has(table, line) && about("The table has the line", line),
    fail: ({ detail }) => ({ detail: shown(detail) }),
  };
}

/**
 * @param {any} abap @param {(alert: Alert) => void} note takes a failure after which the test goes on
 * @returns {(name: string, given: any, cause?: "skipped") => string} a function that gives `assertion_failed`
 */
export function asserter(abap, note) {
  const all = checks(abap);
  return (name, given, cause) => {
    const complaint = all[name](given);
    if (!complaint) return " ";
    const { detail, ...values } = complaint;
    const kind = cause ?? (given.level?.get() === TOLERABLE ? "tolerableAssertion" : "assertion");
    const stop = new Stop(kind, shortened(shown(given.msg) || detail), [detail].filter(Boolean), values);
    if (given.quit?.get() !== GO_ON) throw stop;
    note(stop.alert);
    return "X";
  };
}
