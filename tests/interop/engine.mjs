// Homes that have the engine. Each test file installs it once, through `vsp sandbox setup`.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { Home } from "./mcp-server.mjs";

/** For a setup: npm needs the user's own settings, cache and certificates. */
export function setupEnvironment(data) {
  const own = Object.entries(process.env).filter(([name]) => !/^(SAP_|VSP_|npm_config_(local_)?prefix)/.test(name));
  const node = process.env.NODE22 ?? process.execPath;
  return { ...Object.fromEntries(own), VSP_NODE: node, VSP_CONFIG_DIR: data, VSP_DATA_DIR: data };
}

let installed;

/** The engine's folder. It is removed when the test file ends. */
export function engineFolder() {
  if (!installed) {
    const data = mkdtempSync(join(tmpdir(), "vsp-engine-"));
    process.on("exit", () => rmSync(data, { recursive: true, force: true }));
    execFileSync(process.env.VSP_BIN, ["sandbox", "setup"], { env: setupEnvironment(data), cwd: data, stdio: "pipe" });
    installed = join(data, "engine");
  }
  return installed;
}

export class EngineHome extends Home {
  #sandboxes = [];

  constructor() {
    super();
    symlinkSync(engineFolder(), join(this.folder, "engine"));
  }

  /** Writes texts by their paths below the home. */
  write(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      writeFileSync(join(this.folder, path), text);
    }
  }

  /** Runs vsp with just these words, and gives `status`, `stdout` and `stderr`, whatever the status is. */
  vsp(words, { env = {}, cwd = ".", input } = {}) {
    const options = { env: { ...this.env, ...env }, cwd: join(this.folder, cwd), encoding: "utf8", input };
    return spawnSync(process.env.VSP_BIN, words, options);
  }

  /** Starts `vsp sandbox serve`, and gives its address, with `env` as the variables that lead vsp to it. */
  async sandbox(...options) {
    const stdio = ["ignore", "pipe", "ignore"];
    const server = spawn(process.env.VSP_BIN, ["sandbox", "serve", ...options], { env: this.env, cwd: this.folder, stdio });
    this.#sandboxes.push(server);
    for await (const line of createInterface({ input: server.stdout })) {
      const address = JSON.parse(line);
      const { url, user, password, client, rfc_port } = address;
      const env = { SAP_URL: url, SAP_USER: user, SAP_PASSWORD: password, SAP_CLIENT: client };
      return { ...address, env: rfc_port ? { ...env, SAP_RFC_PORT: String(rfc_port) } : env };
    }
    throw new Error("the sandbox did not start");
  }

  async remove() {
    for (const server of this.#sandboxes) if (server.kill()) await once(server, "exit");
    await super.remove();
  }
}

/** A home with these files, which is removed after the test. */
export function newHome(t, files = {}) {
  const home = new EngineHome();
  t.after(() => home.remove());
  home.write(files);
  return home;
}

export function exits(ran, status) {
  assert.equal(ran.status, status, ran.stdout + ran.stderr);
  return ran;
}
