// Tells which findings may come from what SAP declares and the engine does not know.

import abaplint from "@abaplint/core";

import { filesWithIncludes, holdsLine } from "./findings.mjs";

/** @import { Finding } from "./messages.d.ts" */

const { Expressions, Structures } = abaplint;
/** Nobody inherits a name like `lv_a`. */
const LOCAL_NAME = /^<?l[a-z]_/i;
/** A type group has up to five characters. Two are rather a prefix, as in `gv_a`. */
const TYPE_GROUP = /^[a-x][a-z0-9]{2,4}_/i;

/**
 * @param {abaplint.IRegistry} whole @param {abaplint.IRegistry} registry lacks all that is partly known
 * @param {abaplint.IObject} object @returns {(finding: Finding) => boolean}
 */
export function maySapExplain(whole, registry, object) {
  const files = filesWithIncludes(registry, object);
  const classes = new Map(
    files.flatMap((file) => file.getInfo().listClassDefinitions()).map((one) => [one.name.toUpperCase(), one]),
  );
  const interfaces = new Set(
    files.flatMap((file) => file.getInfo().listInterfaceDefinitions()).map((one) => one.name.toUpperCase()),
  );
  /** @param {abaplint.IRegistry} known @param {string} name */
  const lacks = (known, name) =>
    !classes.has(name) &&
    !interfaces.has(name) &&
    !known.getObject("CLAS", name) &&
    !known.getObject("INTF", name) &&
    !registry.inErrorNamespace(name);
  /** @param {abaplint.IRegistry} known @param {string} name */
  const lacksAncestor = (known, name) => {
    const family = new Set([name]);
    for (const member of family) {
      const global = known.getObject("CLAS", member);
      const definition =
        classes.get(member) ?? (global instanceof abaplint.Objects.Class ? global.getClassDefinition() : undefined);
      if (definition?.superClassName) family.add(definition.superClassName.toUpperCase());
    }
    return [...family].some((member) => lacks(known, member));
  };
  const hasUnknownAncestor = [...classes.keys()].some((name) => lacksAncestor(whole, name));
  const lacksInclude = files.some((file) =>
    file.getStatements().some((statement) => {
      const name =
        statement.get() instanceof abaplint.Statements.Include &&
        statement.findDirectExpression(Expressions.IncludeName)?.concatTokens();
      return name && !/^([YZ]|L[YZ])/i.test(name) && !registry.getObject("PROG", name);
    }),
  );

  return (finding) => {
    const file = files.find((one) => one.getFilename() === finding.file);
    if (finding.isUnparsed || finding.isRawJavaScript || !file) return finding.isUnparsed && lacksInclude;
    if (LOCAL_NAME.test(finding.unknownName ?? "")) return false;
    const holds = holdsLine(finding.line);
    const around = (/** @type {any} */ type) => file.getStructure()?.findAllStructures(type).find(holds);
    const head = (around(Structures.ClassImplementation) ?? around(Structures.ClassDefinition))?.findFirstExpression(
      Expressions.ClassName,
    );
    if (lacksInclude || (head && lacksAncestor(registry, head.concatTokens().toUpperCase()))) return true;
    // A method of such an interface has parameters that are not known, unless a stand-in has them.
    const method = around(Structures.Method)?.getFirstStatement()?.concatTokens() ?? "";
    const statement = file
      .getStatements()
      .filter(holds)
      .map((one) => one.concatTokens())
      .join(" ");
    const named = (/** @type {string} */ text) =>
      [...text.toUpperCase().matchAll(/([\w/]+)~|INTERFACE "([\w/]+)"/g)].map((found) => found[1] ?? found[2]);
    if (named(method).some((name) => lacks(whole, name))) return true;
    if (named(finding.unknownName ?? "").some((name) => lacks(whole, name))) return true;
    if (finding.unknownName) return mayBeInTypeGroup(registry, object, finding);
    return hasUnknownAncestor || named(`${statement} ${finding.text}`).some((name) => lacks(registry, name));
  };
}

/**
 * Not if the code declares a name with the same start, which makes it a typing error.
 * @param {abaplint.IRegistry} registry @param {abaplint.IObject} object @param {Finding} finding
 */
function mayBeInTypeGroup(registry, object, { unknownName, isChanged, file, line, column }) {
  const prefix = TYPE_GROUP.exec(unknownName ?? "")?.[0].toUpperCase();
  if (!prefix || isChanged || !(object instanceof abaplint.ABAPObject)) return false;
  let scope = new abaplint.SyntaxLogic(registry, object)
    .run()
    .spaghetti.lookupPosition(new abaplint.Position(line, column + 1), file);
  for (; scope?.getParent(); scope = scope.getParent()) {
    if (Object.keys(scope.getData().vars).some((name) => name.toUpperCase().startsWith(prefix))) return false;
  }
  return true;
}
