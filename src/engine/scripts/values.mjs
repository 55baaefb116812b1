// ABAP values as text, for assertions and the console.

import runtime from "@abaplint/runtime";

const { types } = runtime;

/** @param {any} value @returns {any} */
export function resolved(value) {
  return value instanceof types.FieldSymbol ? resolved(value.getPointer()) : value;
}

/** @param {any} value */
export function isTable(value) {
  return value instanceof types.Table || value instanceof types.HashedTable;
}

/** @param {any} given @returns {string} */
export function shown(given) {
  const value = resolved(given);
  if (typeof value !== "object") return String(value ?? "");
  if (isTable(value)) return `[${value.array().map(shown).join(", ")}]`;
  if (value instanceof types.Structure) {
    return `( ${Object.entries(value.get())
      .map(([name, part]) => `${name} = ${shown(part)}`)
      .join(" ")} )`;
  }
  if (value instanceof types.ABAPObject)
    return value.get() ? `{O:${value.get().constructor.INTERNAL_NAME}}` : "{O:initial}";
  if (value instanceof types.DataReference) return value.getPointer() ? "{A:bound}" : "{A:initial}";
  if (value instanceof types.Packed) return /** @type {any} */ (globalThis).abap.templateFormatting(value);
  return value instanceof types.Character ? value.get().trimEnd() : String(value.get());
}

/**
 * What the console shows: a table has a line of names, and a line for each row.
 * @param {any} given
 */
export function consoleLines(given) {
  const value = resolved(given);
  const rows = isTable(value) ? value.array() : [value];
  const cells = (/** @type {any} */ row) =>
    (row instanceof types.Structure ? Object.values(row.get()) : [row]).map(shown);
  const names =
    rows[0] instanceof types.Structure ? [Object.keys(rows[0].get()).map((name) => name.toUpperCase())] : [];
  return [...names, ...rows.map(cells)].map((line) => line.join("  "));
}
