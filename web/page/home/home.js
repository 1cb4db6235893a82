// The home page: new games, joining by code, and finished games.

/** @import { Failure, Frame, PasswordOffer, RoomInfo, RulesForm, WayIn } from "../channel.js" */
/** @import { SavedGame } from "../shell/storage.js" */
import { showAndAnnounce } from "../shell/announcer.js";
import { byId, closeDialogs, findAll, make, openDialog, phrase, showScreen, showText } from "../shell/dom.js";
import * as link from "../shell/link.js";
import { loadMenus } from "../shell/parts.js";
import { savedSeats } from "../shell/seats.js";
import { changeSettings, settings } from "../shell/settings.js";
import { go, language, newToken } from "../shell/site.js";
import { read, savedRecords } from "../shell/storage.js";
import { count, hasResults } from "../shell/tally.js";
import { captainsName, chosenLevel, historyOn, showCaptains } from "./captains.js";
import { describeGame, inquireAll, listRow, showGames, stopInquiring } from "./games.js";
import { askForPassword, savedPassword } from "./password.js";
import { checkRulesAgain, describeRules, settleRules, withRules } from "./rules.js";

/** @typedef {Pick<Extract<WayIn, {type: "create"}>, "computer" | "partner" | "tournament">} Opponent None, for a friend. */
/** @typedef {Opponent & {nick: string, rules: RulesForm}} NewGame */

const REFRESH_MS = 15_000;

/** What was typed in the code box, and the tag of its look, until that is answered. */
const typed = { text: "", tag: -1 };
let isListening = false;
/** The rules of a game against the chosen captain, if the player has come home only for that. @type {RulesForm | undefined} */
let challengeRules;

/**
 * @param {Failure} [failure]
 * @param {string} [cause] The id of what it is about. Its text goes after that.
 */
export function showHome(failure, cause = "home-top") {
  showScreen("home", () => byId("lobby-title"));
  document.title = phrase("title");
  typed.text = "";
  showBelongings();
  complain(failure?.text ?? "", cause);
  for (const button of findAll("#home button", HTMLButtonElement)) {
    button.disabled = false;
  }
  listen();
  if (challengeRules) {
    start({ nick: settings.nick, rules: challengeRules, computer: chosenLevel() }, savedPassword());
    challengeRules = undefined;
  }
}

/** Leaves the game in front for a new one against this level. @param {string} level @param {RulesForm} rules */
export function challenge(level, rules) {
  changeSettings({ level });
  challengeRules = rules;
  go("");
}

/** An installed app may share no storage with the browser that it came from. */
function showBelongings() {
  showGames();
  showCaptains();
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  byId("carry-offer").hidden = !isInstalled || savedSeats().length > 0 || hasResults();
}

/** @param {string} text @param {string} cause */
function complain(text, cause) {
  byId(cause).after(byId("home-error"));
  showAndAnnounce("home-error", text);
  byId("home-error").scrollIntoView({ block: "nearest" });
}

function listen() {
  isListening = true;
  link.listen({ opened: askAll, received });
}

function askAll() {
  lookAtTypedCode();
  checkRulesAgain();
  inquireAll();
}

function lookAtTypedCode() {
  if (typed.text) {
    typed.tag = link.look(typed.text);
  }
}

/** @param {Frame} frame */
function received({ found, row, rulesFault }) {
  if (row) {
    describeGame(row);
  } else if (rulesFault !== undefined) {
    settleRules(rulesFault);
  } else if (typed.text && found?.tag === typed.tag) {
    joinTyped(found);
  }
}

/** @param {RoomInfo} found */
function joinTyped({ room, code, token, state }) {
  typed.text = "";
  const onTurnedAway = (/** @type {Failure} */ failure) => showHome(failure, "code-form");
  if (!code) {
    complain(state, "code-form");
  } else if (token) {
    // It is a secret, and must not stay on show.
    byId("code", HTMLInputElement).value = "";
    enterRoom({ type: "join", nick: settings.nick, token, code }, onTurnedAway, "moving");
  } else if (room === "open" && !savedSeats().some((seat) => seat.code === code)) {
    enterRoom({ type: "join", nick: settings.nick, token: newToken(), code }, onTurnedAway);
  } else {
    go(code);
  }
}

/** Gives the module that takes over from the home page. */
function leaveHome() {
  showText("home-error", "");
  isListening = false;
  stopInquiring();
  return import("../game/game.js");
}

/**
 * @param {WayIn} way
 * @param {(failure: Failure) => void} onTurnedAway
 * @param {string} [state] As `enter` takes it.
 */
async function enterRoom(way, onTurnedAway, state) {
  (await leaveHome()).enter(way, onTurnedAway, true, state);
}

/** @param {Opponent} opponent @param {Partial<RulesForm>} [overruled] */
function create(opponent, overruled) {
  withRules((rules) => start({ nick: settings.nick, rules: { ...rules, ...overruled }, ...opponent }, savedPassword()));
}

/**
 * @param {NewGame} game
 * @param {PasswordOffer} password
 */
function start(game, password) {
  const history = game.computer === "admiral" ? historyOn(game.rules.size) : undefined;
  enterRoom({ type: "create", ...game, history, token: newToken(), device: newToken(), password }, (failure) => {
    if (failure.cause === "password") {
      listen();
      askForPassword(failure.text, (offer) => start(game, offer));
    } else {
      closeDialogs();
      showHome(failure, "new-game-buttons");
    }
  });
}

/** @param {SavedGame} saved */
function recordRow(saved) {
  const { players, seat, winner, finished_at } = saved.record;
  const opponent = players?.[1 - seat];
  const isUnnamed = phrase("usualNicks")
    .split("\n")
    .includes(opponent?.nick ?? "");
  const nick = isUnnamed ? phrase("usualNick") : String(opponent?.nick ?? "");
  const isolated = /\p{Script=Arabic}|\p{Script=Hebrew}/u.test(nick) ? `\u2068${nick}\u2069` : nick;
  const other = captainsName(opponent?.computer) ?? isolated;
  const title = phrase(winner === seat ? "recordWon" : "recordLost", { other });
  const when = new Date(finished_at ?? 0).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return listRow(title, when, async () => (await leaveHome()).replay(saved, showHome));
}

/** As it was last worded, which needs no server. */
function showTally() {
  const lines = [read("tally-lines")?.lines ?? []].flat();
  byId("tally").replaceChildren(...lines.map((line) => make("li", "", line)));
}

byId("play-friend").addEventListener("click", () => create({}));
byId("play-computer").addEventListener("click", () => create({ computer: chosenLevel() }));
byId("play-together").addEventListener("click", () => openDialog("together-dialog"));
byId("together-form").addEventListener("submit", (event) => {
  event.preventDefault();
  create({ partner: { nick: settings.partner, token: newToken() } });
});
const tournamentForm = byId("tournament-form", HTMLFormElement);
byId("tournament-dialog").addEventListener("opening", () => showText("tournament-rules", describeRules()));
tournamentForm.addEventListener("change", () => {
  byId("arena-length").hidden = new FormData(tournamentForm).get("format") !== "arena";
});
tournamentForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const { format, minutes, clock } = Object.fromEntries(new FormData(tournamentForm));
  create({ tournament: { format: String(format), minutes: Number(minutes) } }, { clockMs: Number(clock) });
});
addEventListener("recounted", showTally);
byId("code-form").addEventListener("submit", (event) => {
  event.preventDefault();
  showText("home-error", "");
  const box = byId("code", HTMLInputElement);
  const text = box.value;
  if (text.includes("#carry=")) {
    box.value = "";
    loadMenus().then(({ offerLink }) => offerLink(text));
  } else {
    typed.text = text;
    lookAtTypedCode();
  }
});
addEventListener("carried", () => {
  if (document.body.dataset.screen === "home") {
    showBelongings();
    inquireAll();
  }
});
byId("records-dialog").addEventListener("opening", () => {
  byId("records-list").replaceChildren(...savedRecords().map(recordRow));
  showTally();
  count();
});
setInterval(() => {
  if (isListening && !document.hidden && document.body.dataset.screen === "home") {
    inquireAll();
  }
}, REFRESH_MS);
// They stay open while a game is being entered, when the home page may already be hidden.
document.body.append(...findAll("#lobby dialog"));
