// The server strips the page's scripts and styles. That must not change what they mean.

import assert from "node:assert/strict";
import { parse } from "acorn";
import { sources } from "./support/floor.js";
import { scenario } from "./support/scenario.js";

function syntaxTree(script) {
  const withoutPlaces = (name, value) => (name === "start" || name === "end" ? undefined : value);
  return JSON.stringify(parse(script, { ecmaVersion: 2022, sourceType: "module" }), withoutPlaces);
}

scenario("a script as it is served has its source's syntax tree", async (stage) => {
  const base = `http://127.0.0.1:${(await stage.server()).port}`;
  const [, build] = /data-build="(\w+)"/.exec(await (await fetch(base)).text());
  const scripts = sources(".js").filter(([name]) => name !== "boot.js");
  assert.ok(scripts.length > 40);
  for (const [name, source] of scripts) {
    const served = await (await fetch(`${base}/static/${build}/${name}`)).text();
    assert.ok(syntaxTree(served) === syntaxTree(source), name);
  }
});

scenario("a style as it is served means what its source does", async (stage) => {
  const ada = await stage.player("Ada");
  await ada.open((await stage.server()).url);
  const styles = sources(".css");
  const { served, written } = await ada.page.evaluate(async (styles) => {
    const rulesOf = (text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      // A value with a variable in it is kept as it was written.
      return [...sheet.cssRules].map(({ cssText }) =>
        cssText.replace(/\s+/g, " ").replace(/(, |\( | \)|\b0\.)/g, (it) => it.replace(/[ 0]/, "")),
      );
    };
    const folders = new Set(styles.map(([name]) => name.split("/")[0].replace(/^style$/, ".")));
    const fetchStyle = async (folder) =>
      (await fetch(`static/${document.documentElement.dataset.build}/${folder}/style.css`)).text();
    const texts = await Promise.all([...folders].map(fetchStyle));
    return { served: texts.flatMap(rulesOf).sort(), written: styles.flatMap(([, text]) => rulesOf(text)).sort() };
  }, styles);
  assert.ok(served.length > 300);
  assert.deepEqual(served, written);
});
