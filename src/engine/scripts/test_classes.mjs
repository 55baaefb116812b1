// The test classes of a program, as ABAP Unit finds them.

import { filesWithIncludes } from "./findings.mjs";

/** @import * as abaplint from "@abaplint/core" */
/** @import { Alert, TestClass } from "./messages.d.ts" */

/**
 * @param {abaplint.IRegistry} registry @param {abaplint.IObject} object
 * @returns {{ classes: TestClass[], gaps: Alert[] }} with the reasons why there may be further tests
 */
export function testClasses(registry, object) {
  const files = filesWithIncludes(registry, object);
  /** @type {Alert[]} */
  const gaps = [];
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
      const { methods, gap } = testMethods(registry, files, definition.name);
      if (gap) gaps.push({ cause: "cannotRun", title: gap, details: [], stack: [place] });
      return {
        name: definition.name.toUpperCase(),
        place,
        risk: (
          definition.riskLevel ??
          /#AU\s+Risk_Level\s+(harmless|dangerous)/i.exec(head)?.[1] ??
          "critical"
        ).toLowerCase(),
        duration: (definition.duration ?? /#AU\s+Duration\s+(medium|long)/i.exec(head)?.[1] ?? "short").toLowerCase(),
        methods: methods.sort(byName),
      };
    });
  });
  return { classes: classes.sort(byName), gaps };
}

/**
 * The test methods of a class, with those of its superclasses and interfaces.
 * @param {abaplint.IRegistry} registry @param {abaplint.ABAPFile[]} files of its program @param {string} className
 */
function testMethods(registry, files, className) {
  const [family, declared] = [new Map([[className.toUpperCase(), ""]]), new Set()];
  /** @type {TestClass["methods"]} */
  const methods = [];
  let gap;
  for (const [name, prefix] of family) {
    const globals = ["CLAS", "INTF"].flatMap((type) => registry.getObject(type, name) ?? []);
    const infos = [...files, ...globals.flatMap((one) => filesWithIncludes(registry, one))].map((file) =>
      file.getInfo(),
    );
    const [asClass] = infos.flatMap((info) => info.getClassDefinitionByName(name) ?? []);
    const definition = asClass ?? infos.flatMap((info) => info.getInterfaceDefinitionByName(name) ?? [])[0];
    if (!definition && prefix === "")
      gap = `The engine lacks ${name}, from which ${className.toUpperCase()} may inherit tests`;
    for (const method of definition?.methods.filter((one) => !one.isRedefinition) ?? []) {
      const full = prefix + method.name.toUpperCase();
      // The runner finds a method by its name, and would run the subclass's in its place.
      if (method.isForTesting && declared.has(full))
        gap = `The engine cannot tell ${name}'s test ${full} from its subclass's method`;
      else if (method.isForTesting) methods.push({ name: full, place: placeOf(method.identifier) });
      declared.add(full);
    }
    definition?.interfaces.forEach((used) => family.set(used.name.toUpperCase(), `${used.name.toUpperCase()}~`));
    if (asClass?.superClassName) family.set(asClass.superClassName.toUpperCase(), "");
  }
  return { methods, gap };
}

/** @param {abaplint.Identifier} identifier */
function placeOf(identifier) {
  return { file: identifier.getFilename(), line: identifier.getStart().getRow() };
}

/** @param {{ name: string }} a @param {{ name: string }} b */
function byName(a, b) {
  return a.name < b.name ? -1 : 1;
}
