// Takes a player through every screen and dialog, for tests of how they all look.

import { begin, codeOf, hit, miss } from "./games.js";
import { cellSelector } from "./player.js";

/** Calls `inspect` with the name of each, while `ada` has it in front of her. */
export async function tour(stage, ada, { rules, opponent = "M".repeat(32) }, inspect) {
  const server = await stage.server();
  const bob = await stage.player(opponent);
  const dialog = async (name, open) => {
    await open();
    await ada.sees("dialog[open]");
    await inspect(name);
    await ada.keys("Escape");
  };
  await ada.open(`${server.url}K7MQ2X`);
  await ada.sees("#door-home.primary");
  await inspect("a wrong code");
  await ada.press("#door-home");
  await ada.sees("#play-friend:enabled");
  await inspect("home");
  await ada.press(".terminal summary");
  await inspect("home, with commands");
  await dialog("rules", () => ada.press("#open-rules"));
  await dialog("settings", () => ada.press("[data-opens=settings-dialog]"));
  await dialog("help", () => ada.press("[data-opens=help-dialog]").then(() => ada.press("#help-dialog summary")));
  await dialog("bringing games", () => ada.press("#open-carry"));
  await dialog("two players", () => ada.press("#play-together"));

  await ada.playTogether(server.url, bob.nick, rules);
  await inspect("the cover");
  await ada.press("#cover-dialog [data-leaves]");
  await ada.invite(server.url, rules);
  await inspect("placing alone");
  await dialog("invitation", () => ada.fromMenu("[data-opens=links-dialog]", "#open-invitation"));
  const link = await bob.invite(server.url, rules);
  await ada.open(link);
  await ada.sees("#door-rules");
  await inspect("an invitation's page");
  await ada.press("#join");
  await ada.sees("#ready");
  await inspect("placing");
  await ada.press("#near [data-look=ship]");
  await inspect("placing, with a ship chosen");
  await begin(ada, bob);
  await hit(ada, bob.fleet, bob.fleet.length - 1);
  await miss(ada, bob);
  await hit(bob, ada.fleet, 2);
  await inspect("their turn");
  await bob.press("#leave");
  await ada.sees("#remind");
  await inspect("their turn, and they are away");
  await dialog("a reminder", () => ada.press("#remind"));
  await dialog("carrying games", () =>
    ada.fromMenu("#menu-carry", "#carry-make button").then(() => ada.sees("#carry-made")),
  );
  await bob.open(link);
  await miss(bob, ada);
  await bob.press("#leave");
  await ada.sees("[data-state=away]");
  if (ada.hand === "touch") {
    await ada.press(cellSelector("far", (await ada.cells("far", "water"))[0]));
  }
  await inspect("my turn");
  await dialog("chat", async () => {
    await ada.press("#open-chat");
    await ada.type("#chat-text", "W".repeat(80));
    await ada.keys("Enter");
    await ada.sees(".bubble");
  });
  await dialog("menu", () => ada.press("#open-menu"));
  await dialog("reports", () => ada.fromMenu("[data-opens=reports-dialog]"));
  await dialog("history", () => ada.press("#open-history"));
  await dialog("links", () => ada.fromMenu("[data-opens=links-dialog]"));
  await dialog("transfer", () => ada.transfer());
  await dialog("question", () => ada.fromMenu("#resign"));
  await hit(ada, bob.fleet);
  await ada.sees("#rematch");
  await inspect("won");
  await dialog("result in emoji", () => ada.press("#share-result"));
  await ada.press("#open-review");
  await ada.sees("#key-shots button");
  await inspect("review's summary");
  await ada.press("[data-step=back]");
  await ada.sees("[data-heat]");
  await inspect("review");
  await ada.press("#leave");
  await ada.sees("#games-list .small:not(:empty)");
  await inspect("home with games");
  await dialog("finished games", () => ada.press("#open-records"));

  await ada.page.evaluate(() => localStorage.clear());
  await ada.page.goto(server.url);
  await ada.open(link);
  await ada.sees("#watch");
  await inspect("a full game");
  await ada.press("#watch");
  await ada.sees("#result");
  await inspect("watching");

  await ada.open(server.url);
  await dialog("a new tournament", () => ada.press("#open-tournament"));
  const tournament = await ada.organise(server.url, { format: "knockout" });
  await stage.bot(server, codeOf(tournament), opponent);
  await ada.sees("#standings li");
  await inspect("organising");
  await dialog("managing a player", () => ada.press("#standings button"));
  await ada.type("#own-name", ada.nick);
  await ada.press("#play-too button");
  await ada.sees("#standings .me");
  await ada.press("#start-tournament");
  await ada.sees("#ready");
  await ada.fromMenu("#resign", "#yes");
  await ada.sees("#onward");
  await inspect("a tournament's result");
  await ada.goToStandings();
  await ada.sees("#hall-podium");
  await inspect("the podium");
}
