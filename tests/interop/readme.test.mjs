// The README's loop, which `cargo test` cannot run since it needs the engine.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";

import { newHome } from "./engine.mjs";

test("an edit makes a test fail as the README says, and the fix makes it pass", (context) => {
  const home = newHome(context);
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const lines = /^vsp sandbox setup\n[^`]*/m.exec(readme)[0].trim().split("\n");
  const env = { ...home.env, PATH: dirname(process.env.VSP_BIN) };
  const results = lines.map((line) => spawnSync("/bin/sh", ["-c", line], { env, cwd: home.folder, encoding: "utf8" }));
  assert.deepEqual(
    results.map(({ status }) => status),
    [0, 0, 1, 0, 0],
  );
  const [, , failing, , passing] = results;
  assert.ok(failing.stdout.includes(/Expected .*\]/.exec(lines[2])[0]), failing.stdout);
  assert.match(failing.stdout, /zcl_demo_pricing\.clas\.testclasses\.abap:18/);
  assert.ok(passing.stdout.includes(lines[4].split("# ")[1]), passing.stdout);
});
