// Where abaplint's runtime would let code do what SAP does not.

import { Stop } from "./alerts.mjs";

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
