// After a rename, abaplint finds nothing that it did not find before, and undo restores every byte.
// VSP_CHECKOUT names an abapGit checkout to use in place of the demo, VSP_LIBRARY a folder with the SAP objects that it
// uses, and VSP_RENAMES the number of renames.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import abaplint from "@abaplint/core";

import { Home } from "./mcp-server.mjs";

const { VSP_BIN, VSP_CHECKOUT, VSP_LIBRARY, VSP_RENAMES = "8", VSP_SEED = "1" } = process.env;
const RULES = ["check_syntax", "unknown_types", "implement_methods", "parser_error"];
const CONFIG = {
  global: { files: "/**/*.*" },
  // A missing type in this namespace is an error. Any other is taken to be SAP's.
  syntax: { version: "v758", errorNamespace: "^(Z|/DEMO/)" },
  rules: Object.fromEntries(RULES.map((rule) => [rule, true])),
};

// abaplint takes no exception class without the class above it.
const SAP_EXCEPTION = `CLASS cx_static_check DEFINITION PUBLIC ABSTRACT. ENDCLASS.
CLASS cx_static_check IMPLEMENTATION. ENDCLASS.`;

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /^[^.].*\.\w{4}\.\w/.test(path));
  return new Map(paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

async function served(t) {
  const [home, folder] = [new Home(), VSP_CHECKOUT ? ["--dir", VSP_CHECKOUT] : []];
  const server = spawn(VSP_BIN, ["sandbox", "serve", ...folder], { env: home.env, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill() && home.remove());
  const { url, user, password, rfc_port } = JSON.parse((await once(createInterface({ input: server.stdout }), "line"))[0]);
  const env = { ...home.env, SAP_URL: url, SAP_USER: user, SAP_PASSWORD: password };
  const options = { env, cwd: home.folder, encoding: "utf8", maxBuffer: 1 << 28 };
  const vsp = (...words) => spawnSync(VSP_BIN, ["--rfc-port", `${rfc_port}`, ...words], options);
  const pull = () => {
    const pulled = join(home.folder, "pulled");
    rmSync(pulled, { recursive: true, force: true });
    assert.equal(vsp("pull", "$ZDEMO", "pulled").status, 0);
    return filesIn(pulled);
  };
  return { vsp, pull };
}

/** One registry for all states of the project, since parsing a large one takes long. */
class Linter {
  registry = new abaplint.Registry(new abaplint.Config(JSON.stringify(CONFIG)));
  #files = new Map();

  constructor() {
    const library = VSP_LIBRARY ? filesIn(VSP_LIBRARY) : [["cx_static_check.clas.abap", SAP_EXCEPTION]];
    for (const [path, text] of library) this.registry.addDependency(new abaplint.MemoryFile(path, text));
  }

  load(files) {
    const file = (path, text) => new abaplint.MemoryFile(`/src/${path}`, text);
    for (const [path, text] of this.#files) if (!files.has(path)) this.registry.removeFile(file(path, text));
    for (const [path, text] of files) {
      if (!this.#files.has(path)) this.registry.addFile(file(path, text));
      else if (this.#files.get(path) !== text) this.registry.updateFile(file(path, text));
    }
    this.#files = files;
    return this.registry.parse();
  }

  /** The findings of every object that holds one of the two names, with the new name put back to the old. */
  findings(files, old, fresh) {
    const names = new RegExp(`${old}|${fresh}`, "i");
    const holdsName = (object) => object.getFiles().some((file) => names.test(file.getRaw()));
    const objects = [...this.load(files).getObjects()].filter((it) => holdsName(it) && !this.registry.isDependency(it));
    for (const object of objects) object.setDirty();
    this.registry.parse();
    const rules = abaplint.ArtifactsRules.getRules().filter((rule) => RULES.includes(rule.getMetadata().key));
    const issues = rules.flatMap((rule) => objects.flatMap((object) => rule.initialize(this.registry).run(object)));
    const text = (issue) => `${basename(issue.getFilename()).replaceAll("#", "/")}: ${issue.getMessage()}`.toLowerCase();
    return issues.map((issue) => text(issue).replaceAll(fresh, old));
  }
}

/** Every third is a class, and the others are methods of classes and interfaces, in an order that the seed fixes. */
function chosen(registry) {
  const types = [...registry.getObjects()].filter((it) => ["CLAS", "INTF"].includes(it.getType()) && !registry.isDependency(it));
  const declared = (type) => {
    const [info, name] = [type.getMainABAPFile()?.getInfo(), type.getName()];
    return (info?.getClassDefinitionByName(name) ?? info?.getInterfaceDefinitionByName(name))?.methods ?? [];
  };
  const methods = types.flatMap((type) => declared(type).map(({ name }) => `${type.getName()}=>${name.toUpperCase()}`));
  const rank = (name) => createHash("sha256").update(`${VSP_SEED} ${name}`).digest("hex");
  const shuffled = (names) => names.sort((a, b) => rank(a).localeCompare(rank(b)));
  const classes = types.filter((type) => type.getType() === "CLAS").map((type) => type.getName());
  const number = Math.round(VSP_RENAMES / 3);
  return [...shuffled(classes).slice(0, number), ...shuffled(methods).slice(0, VSP_RENAMES - number)];
}

function without(findings, known) {
  const rest = [...known];
  return findings.filter((finding) => !rest.includes(finding) || !rest.splice(rest.indexOf(finding), 1));
}

test("seeded renames leave no new finding or are refused, and undo restores every byte", async (t) => {
  const { vsp, pull } = await served(t);
  const [before, linter] = [pull(), new Linter()];
  const counts = { renamed: 0, refused: 0, places: 0, halvesFound: 0, halves: 0 };
  for (const [at, subject] of chosen(linter.load(before)).entries()) {
    const [old, fresh] = [subject.split(/=>|~/).at(-1).toLowerCase(), `zz_renamed_${at}_x`];
    const { status, stdout, stderr } = vsp("rename", subject, fresh, "--write", "--json");
    const after = pull();
    if (status !== 0) {
      assert.ok([2, 3, 5, 6].includes(status), `${subject}: ${stdout}${stderr}`);
      assert.deepEqual(after, before);
      t.diagnostic(`${subject} is refused: ${JSON.parse(stdout).message}`);
      counts.refused++;
      continue;
    }
    const known = linter.findings(before, old, fresh);
    assert.deepEqual(without(linter.findings(after, old, fresh), known), [], subject);

    // The check must be able to fail: put back the first line with the new name outside the declaration.
    const home = subject.split("=>")[0].toLowerCase().replaceAll("/", "#");
    const user = [...after].find(([path, text]) => before.has(path) && !path.includes(`${home}.`) && text.includes(fresh));
    if (user) {
      const half = new Map(after).set(user[0], user[1].replace(fresh, old));
      counts.halves++;
      counts.halvesFound += Math.min(1, without(linter.findings(half, old, fresh), known).length);
    }
    assert.equal(vsp("undo").status, 0, subject);
    assert.deepEqual(pull(), before, subject);
    counts.renamed++;
    counts.places += JSON.parse(stdout).placeCount;
  }
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.renamed > counts.refused && counts.halvesFound > counts.halves / 2, JSON.stringify(counts));
});
