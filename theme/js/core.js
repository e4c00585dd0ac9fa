/** What the shim's parts, and an article's own scripts, share. */
window.dd = {
  /** The way from this page to the site's root, such as "../". */
  root: document.documentElement.dataset.root,
  /** Compiled figures, by the url of the script that defines each. */
  charts: {},
  /** Where each of the theme's scripts is published, as the build sets it. @type {Record<string, string>} */
  urls: {},
  /** @type {Map<string, Promise<void>>} */
  loading: new Map(),

  /** Run a script of the site once. A one-file export carries its scripts as inert text. */
  load(url) {
    const run = (resolve, reject) => {
      const script = document.createElement("script");
      const carried = dd.all("script[data-url]").find((text) => text.dataset.url === url);
      if (carried) script.text = carried.text;
      else script.src = dd.root + (dd.urls[url] ?? url);
      script.onload = resolve;
      script.onerror = () => {
        script.remove();
        dd.loading.delete(url);
        reject(new Error(`${url} did not load`));
      };
      document.head.append(script);
      if (carried) resolve();
    };
    if (!dd.loading.has(url)) dd.loading.set(url, new Promise(run));
    return dd.loading.get(url);
  },

  /** @returns {HTMLElement[]} */
  all: (selector, within = document) => [...within.querySelectorAll(selector)],
  calm: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
};
