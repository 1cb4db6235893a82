// What the server sends to a push service, and what it makes of each answer. No browser takes part.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { Peer } from "./support/peer.js";
import { Mailbox, PushService, verified } from "./support/push-service.js";
import { Stage } from "./support/stage.js";

const withService = (name, script) =>
  test(name, () => new Stage().run(async (stage) => script(await PushService.start(stage), stage)));

const keyOf = async ({ port }) => (await fetch(`http://127.0.0.1:${port}/push-key`)).text();

/** A battle in which Bob has a mailbox, and is away. It is Ada's turn. */
async function slowGame(service, ...servers) {
  const [ada, bob] = await Peer.battle(...servers);
  const mailbox = service.mailbox();
  assert.equal(await bob.subscribe(mailbox.subscription), "pong");
  await bob.leave(ada);
  return { ada, bob, mailbox };
}

/** Bob comes back, misses, and leaves. */
async function visit(bob, ada, cell) {
  await bob.join();
  await bob.fire(cell);
  await bob.leave(ada);
}

test("the stand-in reads the examples of RFC 8291 and RFC 8292", () => {
  const bytes = (...lines) => Buffer.from(lines.join(""), "base64url");
  const mailbox = new Mailbox(
    "",
    bytes("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"),
    bytes("BTBZMqHH6r4Tts7J_aSIgg"),
  );
  const body = bytes(
    "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl",
    "7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN",
  );
  assert.equal(mailbox.decrypt(body), "When I grow up, I want to be a watermelon");
  const header = [
    "vapid t=eyJ0eXAiOiJKV1QiLCJhbGciOiJFUzI1NiJ9.eyJhdWQiOiJodHRwczovL3B1c2guZXhhbXBsZS5uZXQiLCJleHAiOjE0NTM1MjM3Njgs",
    "InN1YiI6Im1haWx0bzpwdXNoQGV4YW1wbGUuY29tIn0.i3CYb7t4xfxCDquptFOepC9GAu_HLGkMlMuCGSK2rpiUfnK9ojFwDXb1JrErtmysazNj",
    "jvW2L9OkSSHzvoD1oA, k=BA1Hxzyi1RUM1b5wjxsn7nGxAszw2u61m164i3MrAIxHF6YK5h4SDYic-dRuU_RCPCfA5aq9ojSwk5Y2EmClBPs",
  ].join("");
  assert.equal(verified(header).claims.aud, "https://push.example.net");
  assert.throws(() => verified(header.replace(".eyJhdWQi", ".eyJhdWRi")));
});

for (const store of ["SQLite", "two nodes"]) {
  withService(`on ${store}, a player who is away is told each thing once, and nothing else`, async (service, stage) => {
    const flags = store === "SQLite" ? [] : [`--database=${await stage.postgres()}`];
    const first = await service.server(flags);
    const second = store === "SQLite" ? first : await service.server(flags);
    const [key, sameKey] = await Promise.all([keyOf(first), keyOf(second)]);
    assert.equal(key, sameKey);
    const [ada, bob, cy] = [new Peer(first, "Ada"), new Peer(second, "Bob"), new Peer(first, "Cy")];
    await ada.create();
    const { code } = ada.view;
    // Her node keeps the room loaded, and so hears of each change too.
    await cy.do({ type: "watch", protocol: 1, code });
    const mailbox = service.mailbox();
    await ada.subscribe({ ...mailbox.subscription, site: "https://games.example.org/sea" });
    await ada.leave();

    await bob.join(code);
    const joined = await mailbox.next();
    const told = { code, title: "Against Bob", text: "Bob has joined. Place your fleet.", language: "en" };
    assert.deepEqual([joined.message, joined.publicKey, joined.claims.sub], [told, key, "https://games.example.org"]);
    assert.ok(!JSON.stringify(joined.headers).includes(code));

    await bob.place();
    await ada.join();
    await ada.place();
    if (ada.isDue()) {
      await ada.fire("H8");
    }
    await ada.leave(bob);
    await bob.do({ type: "chat", text: "Ahoy" });
    await bob.fire("A1", "B1", "H7");
    assert.equal(await mailbox.nextText(), "Your turn.");

    await ada.subscribe({ ...mailbox.subscription, language: "fr-CA" });
    await visit(ada, bob, "H6");
    await bob.fire("C1");
    assert.match(await mailbox.nextText(), /^Bob a gagné/);
    await bob.do({ type: "rematch" });
    assert.match(await mailbox.nextText(), /revanche/);

    await first.kill();
    await first.start();
    assert.equal(await keyOf(first), key);
    assert.equal(mailbox.received.length, 4);
  });
}

withService("a player who is connected is told only if their page does not show that they look", async (service) => {
  const [ada, bob] = await Peer.battle(await service.server(["--push-after=2s"]));
  const mailbox = service.mailbox();
  await bob.subscribe(mailbox.subscription);
  // Until he says what he sees, he counts as looking.
  await ada.fire("H1");
  await bob.fire("H1");
  await bob.do({ type: "seen" });
  await ada.fire("H2");
  await bob.do({ type: "seen" });
  await bob.fire("H2");
  await ada.fire("A1", "B1", "C1");
  assert.equal(await mailbox.nextText(), "Ada wins.");
});

withService(
  "404 and 410 end a subscription, 413 and a redirect lose one message, and 429 delays it",
  async (service) => {
    const server = await service.server();
    const elsewhere = service.mailbox();
    const outcomes = [
      [[404], 1],
      [[410], 1],
      [[413], 2],
      [[307, { location: elsewhere.subscription.endpoint }], 2],
      [[429, { "retry-after": "1" }], 3],
    ];
    const games = [];
    for (const [answer, requests] of outcomes) {
      const game = await slowGame(service, server);
      game.mailbox.answers.push(answer);
      await game.ada.fire("H1");
      assert.equal(await game.mailbox.nextText(), "Your turn.");
      games.push({ ...game, requests });
    }
    // By its second try, every earlier answer has been taken in.
    assert.equal(await games.at(-1).mailbox.nextText(), "Your turn.");
    for (const { ada } of games) {
      await ada.do({ type: "resign" });
    }
    for (const { mailbox } of games.slice(2)) {
      assert.equal(await mailbox.nextText(), "You win!");
    }
    assert.deepEqual(
      games.map(({ mailbox }) => mailbox.received.length),
      games.map(({ requests }) => requests),
    );
    assert.deepEqual(elsewhere.received, []);
    await server.program.says(/could not send a notification.*413/);
    assert.doesNotMatch(server.program.output, /secret=/);
  },
);

withService("a message that waits for another try is dropped if its player comes back", async (service) => {
  const server = await service.server();
  const [back, witness] = [await slowGame(service, server), await slowGame(service, server)];
  back.mailbox.answers.push([429, { "retry-after": "4" }]);
  witness.mailbox.answers.push([429, { "retry-after": "1" }], [503, { "retry-after": "4" }]);
  for (const { ada, mailbox } of [back, witness]) {
    await ada.fire("H1");
    await mailbox.next();
  }
  await witness.mailbox.next();
  await back.bob.subscribe(back.mailbox.subscription);
  await witness.mailbox.next();
  assert.equal(back.mailbox.received.length, 1);
});

withService("a service that never answers delays no move", async (service) => {
  const { ada, bob, mailbox } = await slowGame(service, await service.server());
  mailbox.answers.push(new Promise(() => {}));
  await ada.fire("H1");
  await mailbox.next();
  await visit(bob, ada, "H1");
  await ada.fire("H2");
  assert.equal(await mailbox.nextText(), "Your turn.");
  // All that happened before the server gave up on the first.
  assert.doesNotMatch(ada.server.program.output, /not answering/);
});

withService(
  "nothing goes to a device that has lost the seat, or turned them off, or for the computer",
  async (service) => {
    const server = await service.server(["--push-after=200ms"]);
    const moved = await slowGame(service, server);
    const oldDevice = moved.bob.device;
    moved.bob.device = randomUUID();
    await moved.bob.join();
    await moved.bob.leave(moved.ada);
    moved.bob.device = oldDevice;
    assert.equal(await moved.bob.subscribe(moved.mailbox.subscription), "pong");
    await moved.ada.fire("H1");

    const off = await slowGame(service, server);
    assert.equal(await off.bob.subscribe(undefined), "pong");
    await off.ada.fire("H1");

    const solo = new Peer(server, "Cy");
    const mailbox = service.mailbox();
    await solo.create({ computer: "easy" });
    await solo.subscribe(mailbox.subscription);
    await solo.do({ type: "seen" });
    await solo.do({ type: "resign" });

    const witness = await slowGame(service, server);
    // Another browser's wish to stop is not this one's.
    await witness.bob.subscribe(undefined, mailbox.subscription.endpoint);
    await witness.bob.join();
    await witness.bob.do({ type: "seen" });
    await witness.ada.fire("H1");
    await witness.mailbox.next();
    assert.deepEqual([moved.mailbox.received, off.mailbox.received, mailbox.received], [[], [], []]);
  },
);

withService(
  "a subscription is refused for any other place, a stranger, bad keys, or with --no-push",
  async (service) => {
    const { subscription } = service.mailbox();
    const other = await PushService.start(service.stage);
    const [ada] = await Peer.battle(await service.server());
    for (const bad of [
      other.mailbox().subscription,
      { ...subscription, endpoint: subscription.endpoint.replace("https", "http") },
      { ...subscription, endpoint: `https://${service.host}@${other.host}/` },
      { ...subscription, keys: { ...subscription.keys, auth: "" } },
      { ...subscription, site: "x".repeat(301) },
    ]) {
      assert.equal(await ada.subscribe(bad), "bad_subscription");
    }
    assert.equal(await ada.subscribe({ endpoint: 7 }), "bad_message");
    ada.token = randomUUID();
    assert.equal(await ada.subscribe(subscription), "unknown_code");
    await ada.fire("H1");

    for (const server of [await service.stage.server(), await service.server(["--no-push"])]) {
      const [bob] = await Peer.battle(server);
      assert.equal(await bob.subscribe(subscription), "bad_subscription");
      assert.equal((await keyOf(server)) === "", server.flags.includes("--no-push"));
    }
  },
);
