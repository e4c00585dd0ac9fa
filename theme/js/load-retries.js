/** Tells the reader what did not load, and goes on trying. */
{
  /** @type {Map<() => void, string>} What has failed, by the function that retries it at once. */
  const failing = new Map();
  const notice = Object.assign(document.createElement("div"), { className: "load-notice", role: "alert" });
  const words = document.createElement("span");
  const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
  const retryAll = () => failing.forEach((_, retry) => retry());
  notice.append(words, button("Try now", retryAll), button("Close", () => (notice.hidden = true)));
  addEventListener("online", retryAll);

  const tell = () => {
    const text = [...new Set(failing.values())].map((what) => `${what} did not load. `).join("");
    if (!text) return notice.remove();
    // A notice that was closed, or read aloud, comes again only with news.
    if (notice.isConnected && words.textContent === `${text}Trying again…`) return;
    words.textContent = `${text}Trying again…`;
    notice.hidden = false;
    document.body.append(notice);
  };

  /**
   * Resolves once an attempt has.
   * @param {string} what as the start of a sentence
   * @param {() => Promise<unknown>} attempt
   */
  dd.keepTrying = async (what, attempt) => {
    let resume, timer;
    const retry = () => resume();
    for (let pause = 1000; await attempt().then(() => false, () => true); pause = Math.min(2 * pause, 60000)) {
      failing.set(retry, what);
      tell();
      await new Promise((resolve) => (timer = setTimeout((resume = resolve), pause)));
      clearTimeout(timer);
    }
    if (failing.delete(retry)) tell();
  };
}
