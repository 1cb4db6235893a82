// The page needs nothing that its oldest browsers lack, and an older one is told so.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse as parseScript } from "acorn";
import { full as walkScript } from "acorn-walk";
import * as css from "css-tree";
import { compat, isLacking, members, PAGE, sources } from "./support/floor.js";
import { begin, hit, SHORT } from "./support/games.js";
import { scenario } from "./support/scenario.js";

/** Nothing is lost where these are missing, or a prefixed twin stands beside them. */
const HARMLESS_STYLES = ["-webkit-tap-highlight-color", "cursor", "overscroll-behavior", "resize", "user-select"];

/** The page looks before it uses these. The `type` is an audio session's. */
const GUARDED_MEMBERS = ["createPolicy", "hasBeenActive", "share", "type", "userActivation", "wakeLock"];

/** These are reached only where `pushManager` is. The `close` is a notification's. */
const PUSH_MEMBERS =
  "Notification close getNotifications getSubscription permission pushManager requestPermission subscribe";

/** The features of the data that a node of a style sheet may stand for, by name. */
function styleFeatures(node, declaration) {
  const { properties, selectors, types } = compat.css;
  switch (node.type) {
    case "Declaration":
      return { [node.property]: properties[node.property] };
    case "Identifier":
      return { [`${declaration?.property}: ${node.name}`]: properties[declaration?.property]?.[node.name] };
    case "Dimension":
      return {
        [node.unit]: node.unit.startsWith("cq") ? types.length.container_query_length_units : types.length[node.unit],
      };
    case "Function":
      return { [`${node.name}()`]: types[node.name] ?? types.color[node.name] };
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return { [`:${node.name}`]: selectors[node.name] };
    case "NestingSelector":
      return { nesting: selectors.nesting };
    case "FeatureRange":
      return { "a range in a media query": compat.css["at-rules"].media.range_syntax };
    case "Atrule":
      return { [`@${node.name}`]: compat.css["at-rules"][node.name] };
    default:
      return {};
  }
}

function lackingStyles(text) {
  const lacking = [];
  css.walk(css.parse(text, { parseCustomProperty: true }), function (node) {
    const features = Object.entries(styleFeatures(node, this.declaration));
    lacking.push(...features.filter(([, feature]) => isLacking(feature)).map(([name]) => name));
  });
  return lacking;
}

/** Without types, a member counts as lacking if its object is named and lacks it, or if every one of that name is. */
function lackingMembers(text) {
  const lacking = [];
  walkScript(parseScript(text, { ecmaVersion: 2022, sourceType: "module" }), (node) => {
    if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) {
      lacking.push("a look behind");
    }
    if (node.type === "StaticBlock") {
      lacking.push("a static block");
    }
    const namesakes = node.type === "MemberExpression" && !node.computed ? (BY_NAME.get(node.property.name) ?? []) : [];
    const named = namesakes.filter(({ owner }) => owner.toLowerCase() === node.object.name?.toLowerCase());
    const meant = named.length > 0 || OWN_NAMES.has(node.property?.name) ? named : namesakes;
    if (meant.length > 0 && meant.every(({ isNew }) => isNew)) {
      lacking.push(node.property.name);
    }
  });
  return lacking;
}

/** The page's own fields and functions, some of which have a namesake in a browser. */
const OWN_NAMES = new Set(
  [...sources(".js"), ...sources(".ts")].flatMap(([, text]) =>
    text.match(/\w+(?=\??: )|(?<=function |const |\} \[?)\w+/g),
  ),
);

const BY_NAME = new Map();
for (const [owner, name, feature] of members()) {
  BY_NAME.set(name, [...(BY_NAME.get(name) ?? []), { owner, isNew: isLacking(feature) }]);
}

test("the check notices what iOS 15 lacks", () => {
  assert.deepEqual(lackingStyles("a { container-type: size; width: 1cqmin }").slice(-1), ["cqmin"]);
  assert.deepEqual(lackingMembers("AbortSignal.timeout(1); list.toSorted(); list.at(-1)"), ["timeout", "toSorted"]);
});

test("no style and no script uses what the oldest browsers lack", () => {
  const unique = (names) => [...new Set(names)].sort();
  const styles = sources(".css").flatMap(([, text]) => lackingStyles(text));
  assert.deepEqual(unique(styles.map((name) => name.split(": ")[0])), unique(HARMLESS_STYLES));
  assert.deepEqual(
    unique(sources(".js").flatMap(([, text]) => lackingMembers(text))),
    unique([...GUARDED_MEMBERS, ...PUSH_MEMBERS.split(" ")]),
  );
  parseScript(readFileSync(join(PAGE, "boot.js"), "utf8"), { ecmaVersion: 2015 });
});

/** Runs in the page. */
function remove(lacking) {
  for (const [owner, name] of lacking) {
    for (const holder of [window[owner], window[owner]?.prototype, owner === "Window" && window].filter(Boolean)) {
      Reflect.deleteProperty(holder, name);
    }
  }
}

scenario("with all that iOS 15.4 lacks taken away, a game is played from its link to its review", async (stage) => {
  const lacking = [...members()].filter(([, , feature]) => isLacking(feature, ["safari_ios"]));
  const ada = await stage.player("Ada");
  const bob = await stage.player("Bob");
  await ada.page.addInitScript(
    remove,
    lacking.map(([owner, name]) => [owner, name]),
  );
  const link = await bob.invite((await stage.server()).url, SHORT);
  await ada.join(link);
  assert.equal(await ada.page.evaluate(() => AbortSignal.timeout), undefined);
  await begin(ada, bob);
  await ada.page.goto("about:blank");
  await ada.open(link);
  await hit(ada, bob.fleet);
  await ada.press("#open-review");
  await ada.sees("#key-shots button");
});

scenario("an older browser gets a sentence, and no button", async (stage) => {
  const ada = await stage.player("Ada");
  await ada.page.addInitScript(() => delete window.HTMLDialogElement);
  await ada.page.goto((await stage.server()).url);
  await ada.reads("body", /^This browser is too old for the game\. .*iOS 15\.4 or later\.$/);
});
