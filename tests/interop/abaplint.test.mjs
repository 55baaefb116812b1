// abaplint reads a pulled folder as it reads any abapGit repository.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import abaplint from "@abaplint/core";

import { Home } from "./mcp-server.mjs";

const CONFIG = {
  global: { files: "/**/*.*" },
  // A missing type in this namespace is an error. Any other is taken to be SAP's.
  syntax: { version: "v758", errorNamespace: "^(Z|/DEMO/)" },
  rules: { unknown_types: true, check_ddic: true, check_text_elements: true, message_exists: true, xml_consistency: true },
};

// abaplint takes no exception class without the class above it.
const SAP_EXCEPTION = `CLASS cx_static_check DEFINITION PUBLIC ABSTRACT. ENDCLASS.
CLASS cx_static_check IMPLEMENTATION. ENDCLASS.`;

function pulled(t, name) {
  const home = new Home();
  t.after(() => home.remove());
  home.run("pull", name, "pulled");
  return join(home.folder, "pulled");
}

function lint(folder) {
  const registry = new abaplint.Registry(new abaplint.Config(JSON.stringify(CONFIG)));
  for (const file of readdirSync(folder, { recursive: true }).filter((file) => /\.\w{4}\.\w/.test(file))) {
    registry.addFile(new abaplint.MemoryFile(`/src/${file}`, readFileSync(join(folder, file), "utf8")));
  }
  registry.addDependency(new abaplint.MemoryFile("cx_static_check.clas.abap", SAP_EXCEPTION));
  registry.parse();
  return {
    issues: registry.findIssues().map((issue) => `${issue.getFilename()}: ${issue.getMessage()}`),
    type: (kind, name) => registry.getObject(kind, name).parseType(registry),
  };
}

test("every type, message and text of the pulled demo is resolved", (t) => {
  const folder = pulled(t, "$ZDEMO");
  const { issues, type } = lint(folder);
  assert.deepEqual(issues, []);
  assert.equal(type("TABL", "ZDEMO_ORDER").getComponentByName("STATUS").getLength(), 1);
  assert.equal(type("TTYP", "ZDEMO_ORDER_TOTALS").getRowType().getComponentByName("GROSS").getDecimals(), 2);

  rmSync(join(folder, "data", "zdemo_status.doma.xml"));
  assert.match(lint(folder).issues.join("\n"), /ZDEMO_STATUS/i);
});

test("a pulled table has the fields of its append", (t) => {
  const { issues, type } = lint(pulled(t, "$ZMORE"));
  assert.equal(type("TABL", "ZMORE_STOCK").getComponentByName("ZZBIN").getLength(), 10);
  assert.deepEqual(issues.filter((issue) => issue.includes(".tabl.") || issue.includes(".enqu.")), []);
});
