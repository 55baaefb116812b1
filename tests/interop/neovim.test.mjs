// Neovim's own client works on a pulled folder through `vsp lsp`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Home } from "./mcp-server.mjs";

test("Neovim gets a diagnostic, jumps to a definition and lists references", (t) => {
  const home = new Home();
  t.after(() => home.remove());
  home.run("pull", "$ZDEMO", "my copy");
  const cwd = join(home.folder, "my copy");
  const { PATH, VSP_BIN } = process.env;
  const env = { ...home.env, PATH, VSP_BIN, LANG: "C.UTF-8", SCRIPT: fileURLToPath(new URL("neovim.lua", import.meta.url)) };
  const words = ["--headless", "--clean", "-n", "-c", "lua dofile(vim.env.SCRIPT)"];
  const seen = JSON.parse(execFileSync("nvim", words, { cwd, env, stdio: ["ignore", "pipe", "pipe"], timeout: 240_000 }));

  const lineOf = (file, text) => {
    const lines = readFileSync(join(cwd, "core", file), "utf8").split("\n");
    return lines.findIndex((line) => line.includes(text)) + 1;
  };
  const [tax, order] = ["#demo#cl_tax.clas.abap", "zcl_demo_order.clas.abap"];
  assert.deepEqual(seen.diagnostic, { severity: "ERROR", text: "SELEKT" });
  assert.deepEqual(seen.definition, { file: tax, line: "CLASS-METHODS vat", word: "vat" });
  assert.deepEqual(seen.references.at(0), { file: tax, line: lineOf(tax, "CLASS-METHODS vat"), text: "vat" });
  // The line that Neovim added is unknown to SAP.
  assert.deepEqual(seen.references.at(-1), { file: order, line: lineOf(order, "=>vat(") + 1, text: "vat" });
});
