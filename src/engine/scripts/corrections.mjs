// Where abaplint's runtime would do something else than SAP, and say nothing.

import { Stop, lacks } from "./alerts.mjs";
import { unreadable } from "./loader.mjs";

/** @param {any} abap */
export function correct(abap) {
  const { loop } = abap.statements;
  abap.statements.loop = (/** @type {unknown} */ table, /** @type {any} */ options) => {
    const condition = options?.dynamicWhere?.condition;
    if (condition !== undefined && !isPlainCondition(condition)) {
      throw new Stop("cannotRun", "The engine cannot run this dynamic WHERE", [condition]);
    }
    return loop(table, options);
  };

  const { select } = abap.statements;
  abap.statements.select = async function (
    /** @type {any} */ target,
    /** @type {any} */ input,
    /** @type {unknown} */ options,
  ) {
    await select.call(this, target, input, options);
    const { subrc, dbcnt } = abap.builtin.sy.get();
    if (!/^SELECT count\(\s*\*\s*\)\s+from /i.test(input.select) || / GROUP BY /i.test(input.select)) return;
    if (target instanceof abap.types.Integer || target instanceof abap.types.Integer8) dbcnt.set(target);
    subrc.set(dbcnt.get() === 0 ? 4 : 0);
  };

  const { templateFormatting } = abap;
  abap.templateFormatting = (/** @type {unknown} */ value, /** @type {any} */ options) => {
    const text = templateFormatting(value, options);
    return options?.case === "upper" ? text.toUpperCase() : options?.case === "lower" ? text.toLowerCase() : text;
  };

  const { prototype } = abap.types.FieldSymbol;
  const { set } = prototype;
  prototype.set = function (/** @type {unknown} */ value) {
    if (this.getPointer() === undefined) throw new Error("GETWA_NOT_ASSIGNED");
    return set.call(this, value);
  };
}

/**
 * The runtime evaluates whatever it does not understand in a dynamic WHERE of LOOP as JavaScript.
 * @param {string} condition
 */
function isPlainCondition(condition) {
  const comparison = /[\w-]+\s+(?:NOT\s+IN|\w+|=|<>)\s+[<>\w-]+/gi;
  return /^(?:[\s()]|\bAND\b|\bOR\b)*$/i.test(condition.replace(comparison, " "));
}

/**
 * After a MESSAGE statement that is neither put into a variable nor raised.
 * @param {any} sy
 */
export function messageSent(sy) {
  const type = sy.msgty.get();
  if (type === "X") throw new Stop("runtimeError", "MESSAGE_TYPE_X");
  if (type === "A" || type === "E") throw new Stop("cannotRun", `The engine cannot send a message of type ${type}`);
}

/**
 * @param {Record<string, object>} input of a function module
 * @param {[string, string, boolean][]} declared how each parameter is passed, its name, and whether it may be left out
 */
export function checkParameters(input, declared) {
  for (const way of ["exporting", "changing", "tables"]) {
    const [passed, own] = [Object.keys(input[way] ?? {}), declared.filter(([passedAs]) => passedAs === way)];
    const unknown = passed.find((name) => !own.some(([, known]) => known === name));
    const missing = own.find(([, name, isOptional]) => !isOptional && !passed.includes(name))?.[1];
    if (unknown) throw new Stop("runtimeError", "CALL_FUNCTION_PARM_UNKNOWN", [unknown.toUpperCase()]);
    if (missing) throw new Stop("runtimeError", "CALL_FUNCTION_PARM_MISSING", [missing.toUpperCase()]);
  }
}

/**
 * A function module's parameter that the caller left out.
 * @param {any} abap @param {any} variable @param {string} text
 */
export function withDefault(abap, variable, text) {
  const [literal, name] = [/^'(.*)'$|^(-?\d+)$/.exec(text), text.toLowerCase()];
  const named = name.startsWith("sy-") ? abap.builtin.sy.get()[name.slice(3)] : abap.builtin[name];
  return text === ""
    ? variable
    : withValue(variable, literal ? (literal[1]?.replaceAll("''", "'") ?? literal[2]) : named, text);
}

/** @param {any} variable @param {unknown} value @param {string} name of the value */
export function withValue(variable, value, name) {
  if (value === undefined) return unreadable(() => lacks(`the value of ${name}`));
  variable.set(value);
  return variable;
}
