// What a guest's phone must fetch, from the link to their first shot.

import { begin, miss } from "./games.js";

export const MOST_BYTES = 60_000;

/** With the usual rules and an empty cache. Headers and WebSocket frames count, and sounds do not. */
export async function bytesToFirstShot(stage, server, locale) {
  const relay = await stage.relay(server);
  const host = await stage.player("Ada");
  const guest = await stage.player("Bob", { locale, hasTouch: true, viewport: host.page.viewportSize() });
  const link = await host.invite(server.url);
  await guest.join(link.replace(server.url, relay.url));
  await begin(guest, host);
  await miss(guest, host);
  return relay.bytesToFirstShot;
}
