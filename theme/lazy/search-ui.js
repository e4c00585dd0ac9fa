// The search box as a combobox: the focus stays in the field while the arrows pick a result.
/** @param {HTMLInputElement} input */
dd.startSearch = (input) => {
  const PAGE_SIZE = 10;
  const make = (tag, attributes, ...children) => {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };
  const list = make("div", { id: "dd-results", role: "listbox", "aria-label": "Results" });
  const status = make("p", { role: "status" });
  const panel = make("div", { class: "search-panel" }, list, status);
  let [active, limit, total] = [0, PAGE_SIZE, 0];
  let [state, dismissed, entered] = ["loading", false, false];

  async function load() {
    let failed = false;
    const fetched = (name) => dd.load(`_assets/search/${name}.js`).catch(() => (failed = true));
    await fetched("index");
    const shards = Array.from({ length: dd.searchShards ?? 0 }, (_, number) => fetched(number));
    let shown = performance.now();
    for (const shard of shards) {
      await shard;
      while (dd.searchIndex.work()) await new Promise((resume) => setTimeout(resume));
      if (performance.now() - shown < 400) continue;
      show();
      shown = performance.now();
    }
    state = failed ? "failed" : "ready";
    show();
    if (entered) list.children[active]?.click();
    entered = false;
    if (failed) throw new Error("part of the text did not load");
  }

  function option({ page, section, title }, index, terms) {
    const { marked } = dd.searchText;
    const within = !title && section.id;
    const href = dd.root + page.url + (within ? `#${encodeURIComponent(section.id)}` : "");
    return make(
      "a",
      { id: `dd-result-${index}`, role: "option", tabindex: -1, href },
      make("span", { class: "search-title" }, ...marked(page.title, terms)),
      " ",
      within ? make("span", { class: "search-section" }, ...marked(section.heading, terms)) : "",
      " ",
      make("span", { class: "search-passage" }, ...marked(section.text, terms, true)),
    );
  }

  function summary() {
    if (state === "loading") return "Searching…";
    if (state === "failed" && !total) return "Search did not load. Trying again…";
    const found = total ? `${total} ${total === 1 ? "page" : "pages"}` : "No page matches";
    return state === "failed" ? `${found}, but part of the site did not load` : found;
  }

  function show() {
    const open = !dismissed && input.value.trim() !== "" && document.activeElement === input;
    const terms = open ? dd.searchText.terms(input.value) : [];
    const found = terms.length ? dd.searchRank(terms, limit) : { hits: [], total: 0 };
    total = found.total;
    list.replaceChildren(...found.hits.map((hit, index) => option(hit, index, terms)));
    list.hidden = !total;
    status.textContent = open ? summary() : "";
    panel.classList.toggle("open", open);
    input.setAttribute("aria-expanded", total > 0);
    pick(Math.max(0, Math.min(active, found.hits.length - 1)));
  }

  function pick(index) {
    active = index;
    [...list.children].forEach((child, i) => child.setAttribute("aria-selected", i === index));
    if (total) input.setAttribute("aria-activedescendant", list.children[index].id);
    else input.removeAttribute("aria-activedescendant");
  }

  function showMore() {
    if (limit >= total) return;
    limit += 2 * PAGE_SIZE;
    show();
  }

  function move(step) {
    if (dismissed) return reopen();
    if (active + step >= list.children.length) showMore();
    if (!total) return;
    pick((active + step + list.children.length) % list.children.length);
    list.children[active].scrollIntoView({ block: "nearest" });
  }

  function reopen() {
    [active, limit, dismissed, entered] = [0, PAGE_SIZE, false, false];
    list.scrollTop = 0;
    show();
  }

  function dismiss() {
    [dismissed, entered] = [true, false];
    show();
  }

  const keys = {
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    Enter() {
      if (dismissed) reopen();
      else if (state === "loading" && !active) entered = true; // the best is not yet known
      else list.children[active]?.click();
    },
    Escape() {
      if (panel.classList.contains("open")) return dismiss();
      input.value = "";
      input.blur();
    },
  };

  input.addEventListener("keydown", (event) => {
    if (event.isComposing || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  });
  input.addEventListener("input", reopen);
  input.addEventListener("focus", reopen);
  input.addEventListener("blur", dismiss);
  panel.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  list.addEventListener("click", (event) => {
    // Later, because a link that has left the page no longer navigates.
    if (!event.ctrlKey && !event.metaKey) setTimeout(() => input.blur());
  });
  list.addEventListener("scroll", () => {
    if (list.scrollTop + 1.5 * list.clientHeight > list.scrollHeight) showMore();
  });

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-controls", list.id);
  input.setAttribute("aria-autocomplete", "list");
  input.autocomplete = "off";
  input.form.append(panel);
  entered = input.form.dataset.submitted === input.value;
  show();
  dd.keepTrying("search", load);
};
