// A push service on loopback. It checks each request as RFC 8292 says, and decrypts it as RFC 8291 does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { until } from "./waiting.js";

const decoded = (text) => Buffer.from(text, "base64url");

/** Gives the header's claims and its public key, or throws. */
export function verified(authorization) {
  const [, header, claims, signature, publicKey] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization);
  const point = decoded(publicKey);
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const key = createPublicKey({ key: { kty: "EC", crv: "P-256", x, y }, format: "jwk" });
  assert.ok(
    verify("sha256", Buffer.from(`${header}.${claims}`), { key, dsaEncoding: "ieee-p1363" }, decoded(signature)),
  );
  assert.equal(JSON.parse(decoded(header)).alg, "ES256");
  return { claims: JSON.parse(decoded(claims)), publicKey };
}

/** One browser's subscription, and what has come for it. */
export class Mailbox {
  /** Every request, even one that was refused. */
  received = [];
  /** How the next requests are answered: a status and headers each, or a promise of those. Later ones get 201. */
  answers = [];
  #read = 0;

  constructor(endpoint, privateKey = randomBytes(32), secret = randomBytes(16)) {
    this.key = createECDH("prime256v1");
    this.key.setPrivateKey(privateKey);
    this.secret = secret;
    this.subscription = {
      endpoint,
      keys: { p256dh: this.key.getPublicKey("base64url"), auth: secret.toString("base64url") },
    };
  }

  decrypt(body) {
    const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    assert.ok(body[20] === 65 && record.length <= body.readUInt32BE(16) && body.length <= 4096);
    const derive = (input, salt, info, length) => Buffer.from(hkdfSync("sha256", input, salt, info, length));
    const info = Buffer.concat([Buffer.from("WebPush: info\0"), this.key.getPublicKey(), sender]);
    const material = derive(this.key.computeSecret(sender), this.secret, info, 32);
    const key = derive(material, salt, "Content-Encoding: aes128gcm\0", 16);
    const cipher = createDecipheriv("aes-128-gcm", key, derive(material, salt, "Content-Encoding: nonce\0", 12));
    cipher.setAuthTag(record.subarray(-16));
    const plain = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    assert.equal(plain.at(-1), 2);
    return plain.subarray(0, -1).toString();
  }

  /** The next request, after any that this has given. */
  async next() {
    const request = await until("a notification", () => this.received[this.#read]);
    this.#read++;
    return request;
  }

  async nextText() {
    return (await this.next()).message.text;
  }
}

export class PushService {
  #mailboxes = new Map();
  #faults = [];

  static async start(stage) {
    const folder = stage.folder();
    const make = (more) => {
      const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 ${more}`;
      execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe" });
    };
    make("-subj /CN=authority -keyout authority.key -out authority.pem");
    const leaf = "-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    make(`-subj /CN=push -CA authority.pem -CAkey authority.key ${leaf} -keyout key.pem -out cert.pem`);
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));

    const service = new PushService();
    const listener = createServer({ key, cert }, (request, response) => {
      service.#answer(request, response).catch((fault) => service.#faults.push(fault));
    });
    await once(listener.listen(0, "127.0.0.1"), "listening");
    stage.atEnd(() => {
      listener.close().closeAllConnections();
      assert.deepEqual(service.#faults, []);
    });
    const host = `127.0.0.1:${listener.address().port}`;
    return Object.assign(service, { stage, host, authority: join(folder, "authority.pem") });
  }

  /** A server that trusts this service, and sends to no other. */
  server(flags = []) {
    return this.stage.server([`--push-services=${this.host}`, ...flags], { env: { SSL_CERT_FILE: this.authority } });
  }

  mailbox() {
    const path = `/send/${this.#mailboxes.size}?secret=${randomBytes(8).toString("hex")}`;
    this.#mailboxes.set(path, new Mailbox(`https://${this.host}${path}`));
    return this.#mailboxes.get(path);
  }

  async #answer(request, response) {
    const { method, url, headers } = request;
    const mailbox = this.#mailboxes.get(url);
    assert.deepEqual([method, headers.host, headers["content-encoding"]], ["POST", this.host, "aes128gcm"]);
    assert.match(headers.ttl, /^\d+$/);
    assert.match(headers.topic, /^[\w-]{32}$/);
    const { claims, publicKey } = verified(headers.authorization);
    const secondsLeft = claims.exp - Date.now() / 1000;
    assert.ok(claims.aud === `https://${this.host}` && secondsLeft > 0 && secondsLeft <= 86_400);
    const data = mailbox.decrypt(await buffer(request));
    const answer = mailbox.answers.shift() ?? [201];
    mailbox.received.push({ data, message: JSON.parse(data), headers, claims, publicKey });
    response.writeHead(...(await answer)).end();
  }
}
