// A learner's JavaScript as text, for the harnesses in Node and in the browser.
"use strict";

const PARAMETERS = ["require", "module", "exports", "__filename", "__dirname", "$carom"];
const blank = (text) => text.replace(/[^\n]/g, "");

// A file may be written as a module. It is run as a script, on the same lines.
function asScript(text) {
  return text
    .replace(/^#!.*/, "")
    .replace(/^export\s*{[^}]*};?/gm, blank)
    .replace(/^export[ \t]+(default[ \t]+)?/gm, "")
    .replace(/^import[ \t]+(?:\* as )?(.+?)[ \t]+from[ \t]+(["'].+["'])/gm, (_, names, from) => {
      return `const ${names.replaceAll(" as ", ": ")} = require(${from})`;
    });
}

// The learner's innermost line, or 0, and the error.
function describeWith(inspect, error) {
  const line = String(error?.stack).match(/learner\.js:(\d+)/)?.[1] ?? 0;
  return `${line} ${error instanceof Error ? error : `thrown: ${inspect(error)}`}`;
}

module.exports = { PARAMETERS, asScript, blank, describeWith };
