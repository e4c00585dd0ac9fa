// Opens search with "/", and loads it when the reader first turns to it.
(() => {
  const input = document.querySelector("form.search input");
  if (!input) return;
  const parts = ["text", "index", "rank", "ui"].map((part) => `_assets/search-${part}.js`);
  let started;
  const load = () => Promise.all(parts.map((url) => dd.load(url)));
  const start = () => (started ??= dd.keepTrying("search", load).then(() => dd.startSearch(input)));

  input.addEventListener("focus", start);
  input.addEventListener("input", start);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    input.form.dataset.submitted = input.value; // acted on once search has loaded
  });
  if (document.activeElement === input) start();

  addEventListener("keydown", (event) => {
    const typing = event.target.closest?.(
      "textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])",
    );
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
})();
