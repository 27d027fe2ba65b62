// Says so if one of the app's files cannot be downloaded. It is no module, so that it runs even then.
addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && document.documentElement.classList.add("failed"),
  true,
);
addEventListener("click", ({ target }) => target.id === "retry" && location.reload());
