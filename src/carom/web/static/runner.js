// The sandbox's worker. It posts each line of the harness as text, and then an object when it is done.
"use strict";
const post = postMessage.bind(self);
const evaluate = (text) => (0, eval)(text);

function inJavaScript(files) {
  let [output, log, serve] = ["", "", null];
  const host = {
    reply: post,
    print: (text) => void (output = (output + text).slice(-65536)),
    log: (text) => void (log += text),
  };
  const modules = { host: { exports: host } };
  function require(name) {
    if (!modules[name]) {
      const file = name === "./shared.cjs" ? null : files[name.replace("./", "")];
      if (!file) return require("./browser.cjs");
      modules[name] = { exports: {} };
      new Function("require", "module", file)(require, modules[name]);
    }
    return modules[name].exports;
  }
  return async ({ program, request, input }) => {
    [output, log, host.input] = ["", "", input ?? ""];
    if (program) {
      host.program = program;
      serve = require("./browser.cjs").start();
    } else await serve(request);
    return { output, log };
  };
}

async function inPython(files) {
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  self.importScripts = () => {};
  for (const name of ["pyodide.asm.js", "pyodide.js"]) evaluate(new TextDecoder().decode(files[name]));
  const stdout = (line) => line.startsWith("\x1ecarom ") && post(line.slice("\x1ecarom ".length));
  const pyodide = await self.loadPyodide({ indexURL: "https://pyodide.invalid/", stdout });
  const { FS } = pyodide;
  for (const name of Object.keys(files)) if (name.endsWith(".py")) FS.writeFile(name, files[name]);
  pyodide.runPython("import os, sys; sys.path[:1] = ['', os.getcwd()]");
  const harness = pyodide.pyimport("browser");
  const read = (name) => FS.readFile(name, { encoding: "utf8" });
  return ({ program, request, input }) => {
    const texts = { "carom.in": input ?? "", "carom.out": "", "carom.log": "" };
    for (const [name, text] of Object.entries(texts)) FS.writeFile(name, text);
    if (program) {
      FS.writeFile("learner.txt", program.text);
      harness.start(program.function ?? "", program.imports_library, pyodide.toPy(program.stuck));
    } else harness.serve(request);
    return { output: read("carom.out"), log: read("carom.log") };
  };
}

// Without the policy of sandbox.html, even this request would succeed.
const isCutOff = () => fetch("data:,").then(() => false, () => true);

let handle = null;
self.addEventListener("message", async ({ data }) => {
  try {
    if (handle) return post(await handle(data));
    if (self.origin === "null" && (await isCutOff())) {
      handle = await (data.language === "python" ? inPython : inJavaScript)(data.files);
      post("booted");
    }
  } catch (error) {
    post(`failed ${error}`);
  }
  post({});
});
