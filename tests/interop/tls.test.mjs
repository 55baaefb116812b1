// Trust and client certificates, against OpenSSL.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Desktop, GET } from "./desktop.mjs";
import { certificate, companyCertificate, dispatcher } from "./dispatcher.mjs";

const VERSIONS = ["TLSv1.2", "TLSv1.3"];
// Older tools, and OpenSSL without extensions, write certificates of X.509 version 1.
const KINDS = { "version 3": "keyUsage=digitalSignature", "version 1": undefined };
const pinOf = (desktop) => desktop.execute("openssl", ["x509", "-in", "sap.pem", "-noout", "-fingerprint", "-sha256"]);

for (const [kind, extensions] of Object.entries(KINDS)) {
  test(`a self-signed certificate of ${kind} is trusted by the fingerprint that OpenSSL prints`, async (t) => {
    const desktop = await Desktop.open(t);
    const [sandbox, identity] = [await desktop.sandbox(), certificate(desktop, "sap", { extensions })];
    const fingerprint = pinOf(desktop);
    for (const maxVersion of VERSIONS) {
      const url = await dispatcher(t, sandbox, { ...identity, maxVersion });
      const get = [...GET, "--url", url, "-u", sandbox.user, "-p", sandbox.password];
      await desktop.vsp(get).exits(4, /not trusted[^]*pin/);
      await desktop.vsp([...get, "--fingerprint", fingerprint]).exits(0, /REPORT/);
    }
  });
}

test("a client certificate logs on, and needs no keyring", async (t) => {
  const desktop = await Desktop.open(t);
  const [sandbox, identity] = [await desktop.sandbox(), companyCertificate(desktop)];
  certificate(desktop, "anna", { issuer: "company", extensions: KINDS["version 3"] });
  certificate(desktop, "bert", { issuer: "company", extensions: KINDS["version 3"] });
  certificate(desktop, "old", { issuer: "company" });
  certificate(desktop, "short", { issuer: "company", extensions: KINDS["version 3"], bits: 1024 });
  const isAnna = (request) => request.socket.getPeerCertificate().subject.CN === "anna";
  for (const maxVersion of VERSIONS) {
    const options = { ...identity, maxVersion, ca: desktop.read("company.pem"), requestCert: true };
    const url = await dispatcher(t, sandbox, options, isAnna);
    const login = (name) => {
      const files = ["--ca-file", "company.pem", "--client-cert", `${name}.pem`, "--client-key", `${name}.key`];
      return desktop.vsp(["login", maxVersion, "--url", url, ...files]);
    };
    await login("old").exits(2, /version 1/);
    await login("short").exits(2, /1024 bits/);
    await login("bert").exits(4, /CERTRULE/);
    await login("anna").exits(0, /Logged on/);
    await desktop.vsp([...GET, "-s", maxVersion]).exits(0, /REPORT/);
  }
  assert.deepEqual(desktop.secrets(), {});
});

test("a server with only old ciphers is named as such", async (t) => {
  const desktop = await Desktop.open(t);
  const options = { ...companyCertificate(desktop), maxVersion: "TLSv1.2", ciphers: "AES128-SHA" };
  const url = await dispatcher(t, await desktop.sandbox(), options);
  await desktop.vsp([...GET, "--url", url, "-u", "a", "-p", "p"]).exits(4, /ssl\/ciphersuites/);
});

// OpenSSL serves weak certificates only at this level.
const WEAK = { ciphers: "DEFAULT@SECLEVEL=0" };

test("a key of 1024 bits is named, and no pin is offered for it", async (t) => {
  const desktop = await Desktop.open(t);
  const [sandbox, identity] = [await desktop.sandbox(), companyCertificate(desktop, { bits: 1024 })];
  for (const maxVersion of VERSIONS) {
    const url = await dispatcher(t, sandbox, { ...identity, ...WEAK, maxVersion });
    const system = ["--url", url, "-u", sandbox.user, "-p", sandbox.password];
    for (const trust of [[], ["--ca-file", "company.pem"], ["--fingerprint", pinOf(desktop)]]) {
      for (const command of [GET, ["login", "dev"]]) {
        const vsp = desktop.vsp([...command, ...system, ...trust]);
        await vsp.exits(4, /RSA key of 1024 bits[^]*2048/);
        assert.doesNotMatch(vsp.output, /\bpin|fingerprint/);
      }
    }
    await desktop.vsp([...GET, ...system, "--insecure"]).exits(0, /REPORT/);
  }
});

test("a signature with SHA-1 is named, and a pin gets past it", async (t) => {
  const desktop = await Desktop.open(t);
  const [sandbox, identity] = [await desktop.sandbox(), companyCertificate(desktop, { digest: "sha1" })];
  const url = await dispatcher(t, sandbox, { ...identity, ...WEAK });
  const get = [...GET, "--url", url, "-u", sandbox.user, "-p", sandbox.password];
  const refused = desktop.vsp([...get, "--ca-file", "company.pem"]);
  await refused.exits(4, /signed with SHA-1[^]*pin/);
  assert.doesNotMatch(refused.output, /[{[]/);
  await desktop.vsp([...get, "--fingerprint", pinOf(desktop)]).exits(0, /REPORT/);
});

test("a server with only TLS 1.1 is named as such", async (t) => {
  const desktop = await Desktop.open(t);
  const options = { ...companyCertificate(desktop), ...WEAK, minVersion: "TLSv1", maxVersion: "TLSv1.1" };
  const url = await dispatcher(t, await desktop.sandbox(), options);
  await desktop.vsp([...GET, "--url", url, "-u", "a", "-p", "p"]).exits(4, /vsp needs TLS 1\.2/);
});
