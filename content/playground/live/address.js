// Keeps the set-up in the address, as "?pg.data=xor&pg.rate=3". Links within the page and the
// figures' settings all use the fragment, so the query is the one place that they leave alone.
{
  const PREFIX = "pg.";
  /** A link may also give the set-up as "#playground?data=xor&rate=3". */
  const LINK = "#playground?";
  /** Added to a figure's settings, this says that the reader went on to the playground. */
  const LAST = "&at=playground";
  let timer = 0;
  /** The set-up that is waiting to be written, if any. @type {Setup} */
  let due;

  const query = () => location.search.slice(1).split("&").filter(Boolean);

  /** The text of the address's set-up, if it has one. */
  const named = () => {
    if (location.hash.startsWith(LINK)) return location.hash.slice(LINK.length);
    const ours = query().filter((pair) => pair.startsWith(PREFIX));
    return ours.length ? ours.map((pair) => pair.slice(PREFIX.length)).join("&") : undefined;
  };

  /** A fragment that leads to the playground, with any figure's settings still in it. */
  const leadingHere = ({ hash } = location) => (
    hash.includes("?") && !hash.startsWith(LINK) ? hash.replace(LAST, "") + LAST : "#playground"
  );

  /**
   * As in the theme, `visited` marks an entry whose scroll position the browser will restore.
   * `left` marks one from which a button of the text led here.
   * @param {Setup} state
   */
  const write = (state, { fragment = leadingHere(), left = false, method = "replaceState" } = {}) => {
    const ours = PG.serialize(state).split("&").map((pair) => PREFIX + pair);
    const pairs = [...query().filter((pair) => !pair.startsWith(PREFIX)), ...ours];
    due = undefined;
    try {
      history[method]({ ...history.state, visited: true, left }, "", `?${pairs.join("&")}${fragment}`);
    } catch {} // Some viewers of saved files allow no query. The playground works without.
  };

  const flush = () => due && write(due);

  PG.address = {
    /** @param {Setup} state */
    keep(state) {
      // Browsers limit how often the address may change, and a slider would pass that limit.
      if (timer) due = state;
      else write(state);
      clearTimeout(timer);
      timer = setTimeout(() => {
        timer = 0;
        flush();
      }, 150);
    },

    /** Give `state` an entry of its own in the history, so that Back leads to the text. @param {Setup} state */
    leave(state) {
      write(state, { fragment: location.hash, left: true });
      write(state, { method: "pushState" });
    },

    /**
     * @param {object} page
     * @param {(state: Setup, ignored: string[]) => void} page.open gets the first set-up, and each that the address names later
     * @param {() => Setup} page.current
     * @param {() => void} page.arrive is called when a new address leads to the playground
     * @param {() => void} page.back is called on coming back from `leave`
     */
    watch({ open, current, arrive, back }) {
      const follow = () => {
        const [text, { hash }, entry] = [named(), location, history.state];
        // Going back to the text must not throw the run away.
        const returning = current() && (entry?.left || text === undefined);
        if (!returning) {
          const { state, ignored } = PG.parse(text ?? "");
          open(state, ignored);
        }
        if (entry?.left) back();
        const isLink = hash.startsWith(LINK);
        const arriving = !entry?.visited && (isLink || hash.endsWith(LAST));
        if (arriving) arrive();
        const stale = returning && PG.serialize(current()) !== (text ?? PG.serialize(PG.DEFAULTS));
        if (arriving || isLink || stale) write(current(), { fragment: isLink ? "#playground" : hash, left: entry?.left });
        due = undefined;
      };
      follow();
      addEventListener("popstate", follow);
      // Before a link makes a new entry, the present one must be up to date.
      addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && flush(), true);
    },
  };
}
