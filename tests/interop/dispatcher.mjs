// Certificates made by OpenSSL, and its TLS in front of the sandbox, as a web dispatcher stands before SAP.

import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";

/** Writes NAME.pem and NAME.key. Without an issuer it signs itself; without extensions it is of version 1. */
export function certificate(desktop, name, { issuer, extensions, bits = 2048, digest = "sha256" } = {}) {
  const openssl = (line) => desktop.execute("openssl", line.split(" "));
  openssl(`req -new -newkey rsa:${bits} -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.csr`);
  desktop.write(`${name}.ext`, extensions ?? "");
  const signer = issuer ? `-CA ${issuer}.pem -CAkey ${issuer}.key` : `-signkey ${name}.key`;
  const extra = extensions ? ` -extfile ${name}.ext` : "";
  openssl(`x509 -req -${digest} -in ${name}.csr ${signer} -out ${name}.pem${extra}`);
  return { cert: desktop.read(`${name}.pem`), key: desktop.read(`${name}.key`) };
}

/** Writes company.pem, and gives a certificate that it issued for the loopback address. */
export function companyCertificate(desktop, options) {
  certificate(desktop, "company", { extensions: "basicConstraints=CA:TRUE" });
  return certificate(desktop, "sap", { issuer: "company", extensions: "subjectAltName=IP:127.0.0.1", ...options });
}

export async function serveTls(test, options, answer) {
  const server = createServer(options, answer).listen(0, "127.0.0.1");
  test.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `https://127.0.0.1:${server.address().port}`;
}

/** With `admits`, a request that it accepts goes on as the sandbox's user, and any other gets 401. */
export function dispatcher(test, sandbox, options, admits) {
  const authorization = `Basic ${btoa(`${sandbox.user}:${sandbox.password}`)}`;
  return serveTls(test, options, async (incoming, outgoing) => {
    if (admits && !(await admits(incoming))) return outgoing.writeHead(401).end();
    const headers = admits ? { ...incoming.headers, authorization } : incoming.headers;
    const passed = request(sandbox.url + incoming.url, { method: incoming.method, headers }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(passed).on("error", () => outgoing.destroy());
  });
}
