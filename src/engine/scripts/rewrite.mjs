// Fits the transpiler's JavaScript to the runner, line by line, so that each line keeps its ABAP line.

/** @type {[RegExp, string][]} */
const RULES = [
  // Objects are loaded and constructed when they are first used.
  [/^(const \{[^}]*\} = )?await import\("\.\/[^"]*"\);$/, ""],
  [/^export \{.*\};$/, ""],
  [/^await (abap\.Classes\['[^']+'\]|[\w$]+)\.class_constructor\(\);$/, ""],
  // A variable of a type that the engine lacks stops the test when it is read, and not where it is declared.
  [/\(\(\) => \{ throw new Error\("(?:Void|Unknown) type: ((?:[^"\\]|\\.)*)"\) \}\)\(\)/g, '$vsp.absent("$1")'],
  // The same for a constant whose value it lacks, which would keep its whole class from loading.
  [/^([\w$]+\.[\w$]+)(\..*)?\.set\(.*abap\.Classes\[.*\);$/, "try { $& } catch (error) { $1 = $vsp.unusable(error); }"],
  [/^\s*abap\.builtin\.sy\.get\(\)\.index\.set\(unique\d+(\+\+| \+ 1)\);$/, "$& $vsp.checkTime();"],
  [/^\s*for await \(.*\) \{$/, "$& $vsp.checkTime();"],
  [/^\s*\} catch \(e\) \{$/, "$& e = $vsp.asException(e);"],
];

/** @param {string} line @param {boolean} isLibrary */
export function rewriteLine(line, isLibrary) {
  const rewritten = RULES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), line);
  return isLibrary ? rewritten.replace(/\bawait import\(/g, "await $vsp.import(") : rewritten;
}
