// The transpiler leaves an attribute initial if its VALUE is a structure, or a constant that abaplint has no text for.

import abaplint from "@abaplint/core";
import { Traversal } from "@abaplint/transpiler/build/src/traversal.js";

const { Expressions } = abaplint;

export function addStartValues() {
  const { setValues } = Traversal.prototype;
  /** @param {abaplint.TypedIdentifier} identifier @param {string} name */
  Traversal.prototype.setValues = function (identifier, name) {
    const missing = namedValues(this, identifier).map(({ path, constant }) => {
      const known = path.reduce((value, part) => /** @type {any} */ (value)?.[part], identifier.getValue());
      // No literal can hold a control character, so that class sets its constants by code.
      if (typeof known === "string" && !constant.startsWith("CL_ABAP_CHAR_UTILITIES")) return "";
      const target = Traversal.prefixVariable(name) + path.map((part) => `.get()[${JSON.stringify(part)}]`).join("");
      const program = `${this.getCurrentObject().getType()}-${this.getCurrentObject().getName()}`;
      const own = name.includes(".") ? name.split(".")[0].replace(/^this$/, "this.constructor") : "undefined";
      const value = `$vsp.constant(${JSON.stringify(constant)}, ${JSON.stringify(program)}, ${own})`;
      return `${target} = $vsp.withValue(${target}, ${value}, ${JSON.stringify(constant)});\n`;
    });
    return setValues.call(this, identifier, name) + missing.join("");
  };
}

/**
 * Each VALUE in a declaration that names a constant, with the components that lead to it.
 * @param {Traversal} traversal @param {abaplint.TypedIdentifier} identifier
 */
function namedValues({ reg }, identifier) {
  const file = reg.getFileByName(identifier.getFilename());
  const owner = file && reg.findObjectForFile(file);
  const parsed = owner instanceof abaplint.ABAPObject ? owner.getABAPFileByName(identifier.getFilename()) : undefined;
  const statements = parsed?.getStatements() ?? [];
  const first = statements.findIndex((one) =>
    one.getTokens().some((token) => token.getStart().equals(identifier.getStart())),
  );
  /** @type {{ path: string[], constant: string }[]} */
  const values = [];
  /** @type {string[]} */
  const open = [];
  for (const statement of first < 0 ? [] : statements.slice(first)) {
    const text = statement.concatTokens().toLowerCase();
    const [, bound, name] = /^[\w-]+ (?:(begin|end) of )?!?([\w/]+)/.exec(text) ?? [];
    const constant = statement
      .findFirstExpression(Expressions.Value)
      ?.findDirectExpression(Expressions.SimpleFieldChain);
    if (constant) values.push({ path: [...open, name].slice(1), constant: constant.concatTokens().toUpperCase() });
    if (bound === "begin") open.push(name);
    if (bound === "end") open.pop();
    if (open.length === 0) break;
  }
  return values;
}
