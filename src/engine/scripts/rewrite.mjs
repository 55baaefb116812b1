// Fits the transpiler's JavaScript to the runner, line by line, so that each line keeps its ABAP line.

/** @import { SourceObject } from "./repository.mjs" */

/** @type {[RegExp, string][]} */
const RULES = [
  // Objects are loaded and constructed when they are first used.
  [/^(const \{[^}]*\} = )?await import\("\.\/[^"]*"\);$/, ""],
  [/^export \{.*\};$/, ""],
  [/^await (abap\.Classes\['[^']+'\]|[\w$]+)\.class_constructor\(\);$/, ""],
  // A constant whose value the engine lacks must not keep its whole class from loading.
  [/^([\w$]+\.[\w$]+)(\..*)?\.set\(.*abap\.Classes\[.*\);$/, "try { $& } catch (error) { $1 = $vsp.unusable(error); }"],
  // In a parameter, NEW of a class that the engine lacks loses its outer parentheses.
  [/(?<!\()function\(\) \{ throw new Error\("Void type: [^"]*"\) \}\)\(/g, "($&)"],
  [/^\s*abap\.builtin\.sy\.get\(\)\.index\.set\(unique\d+(\+\+| \+ 1)\);$/, "$& $vsp.checkTime();"],
  [/^\s*for await \(.*\) \{$/, "$& $vsp.checkTime();"],
  [/^\s*\} catch \(e\) \{$/, "$& e = $vsp.asException(e);"],
];

/** Makes a variable of a type that the engine lacks. The transpiler does not escape the reason. */
const ABSENT_TYPE = /(\()?\(\) => \{ throw new Error\("(?:Void|Unknown) type: (.*?)"\) \}(\)\(\))?/g;

/**
 * Such a variable stops the test when it is read, and not where it is declared.
 * @param {string} line
 */
function withAbsentTypes(line) {
  return line.replace(
    ABSENT_TYPE,
    (_, open = "", type, call = "") => `${open}() => $vsp.absent(${JSON.stringify(type)})${call}`,
  );
}

/**
 * The runtime has no sy-repid.
 * @param {SourceObject} source
 */
function programName({ type, name }) {
  const names = /** @type {Record<string, string>} */ ({
    CLAS: `${name.padEnd(30, "=")}CP`,
    FUGR: name.replace(/[^/]+$/, "SAPL$&"),
  });
  return `new abap.types.Character(40).set(${JSON.stringify(names[type] ?? name)})`;
}

/** @param {string} line @param {SourceObject} source */
export function rewriteLine(line, source) {
  const rewritten = RULES.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    withAbsentTypes(line),
  );
  const named = rewritten.replaceAll("abap.builtin.sy.get().repid", () => `(${programName(source)})`);
  return source.isLibrary ? named.replace(/\bawait import\(/g, "await $vsp.import(") : named;
}
