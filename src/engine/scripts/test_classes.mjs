// The test classes of a program, as ABAP Unit finds them.

import { filesWithIncludes } from "./findings.mjs";

/** @import * as abaplint from "@abaplint/core" */
/** @import { TestClass } from "./messages.d.ts" */

/** @param {abaplint.IRegistry} registry @param {abaplint.IObject} object @returns {TestClass[]} */
export function testClasses(registry, object) {
  const files = filesWithIncludes(registry, object);
  /**
   * The test methods of a class or interface, inherited ones too.
   * @param {string | undefined} name @param {Set<string>} seen @returns {TestClass["methods"]}
   */
  const methodsOf = (name, seen) => {
    if (name === undefined || seen.has(name.toUpperCase())) return [];
    seen.add(name.toUpperCase());
    const globals = ["CLAS", "INTF"].flatMap((type) => registry.getObject(type, name) ?? []);
    for (const file of [...files, ...globals.flatMap((global) => filesWithIncludes(registry, global))]) {
      const info = file.getInfo();
      const definition = info.getClassDefinitionByName(name) ?? info.getInterfaceDefinitionByName(name);
      if (!definition) continue;
      const own = definition.methods.filter((method) => method.isForTesting);
      const methods = own.map((method) => ({ name: method.name.toUpperCase(), place: placeOf(method.identifier) }));
      const implemented = definition.interfaces.flatMap((used) =>
        methodsOf(used.name, seen).map((method) => ({ ...method, name: `${used.name.toUpperCase()}~${method.name}` })),
      );
      return [...methods, ...implemented, ...methodsOf(info.getClassDefinitionByName(name)?.superClassName, seen)];
    }
    return [];
  };
  const classes = files.flatMap((file) => {
    const definitions = file
      .getInfo()
      .listClassDefinitions()
      .filter((one) => one.isForTesting && !one.isAbstract);
    return definitions.map((definition) => {
      const place = placeOf(definition.identifier);
      // Before 7.02 both were comments.
      const head = file
        .getRawRows()
        .slice(place.line - 1, place.line + 5)
        .join("\n");
      return {
        name: definition.name.toUpperCase(),
        place,
        risk: (
          definition.riskLevel ??
          /#AU\s+Risk_Level\s+(harmless|dangerous)/i.exec(head)?.[1] ??
          "critical"
        ).toLowerCase(),
        duration: (definition.duration ?? /#AU\s+Duration\s+(medium|long)/i.exec(head)?.[1] ?? "short").toLowerCase(),
        methods: methodsOf(definition.name, new Set()).sort(byName),
      };
    });
  });
  return classes.sort(byName);
}

/** @param {abaplint.Identifier} identifier */
function placeOf(identifier) {
  return { file: identifier.getFilename(), line: identifier.getStart().getRow() };
}

/** @param {{ name: string }} a @param {{ name: string }} b */
function byName(a, b) {
  return a.name < b.name ? -1 : 1;
}
