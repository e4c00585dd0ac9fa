/** Added to pages by `ddcore serve`: reloads after a build, and shows its problems over the page. */
{
  const { version } = document.currentScript.dataset;
  const panel = Object.assign(document.createElement("aside"), { id: "dd-problems", role: "alert" });
  const close = Object.assign(document.createElement("button"), { textContent: "Close", onclick: () => panel.remove() });
  close.style.cssText = "float:right;margin-left:16px;padding:4px 12px;border:1px solid;border-radius:4px;background:none;color:inherit";
  panel.style.cssText = `position:fixed;z-index:99;inset:auto 12px 12px;max-height:60vh;overflow:auto;padding:14px 18px;
    border-left:6px solid;border-radius:8px;background:#1d2127;color:#f3f1ec;box-shadow:0 8px 40px #0008;
    font:14px/1.5 ui-monospace,Menlo,Consolas,monospace;white-space:pre-wrap`;
  let stream;
  let shown = "";

  const hear = ({ data }) => {
    const news = JSON.parse(data);
    // The browser keeps the scroll position across a reload.
    if (news.version && news.version !== version) return location.reload();
    const text = news.problems.join("\n\n");
    if (text === shown) return;
    shown = text;
    panel.style.borderColor = news.failed ? "#ff6b60" : "#e3c24a";
    panel.replaceChildren(close, text);
    if (text) document.body.append(panel);
    else panel.remove();
  };

  // A browser allows six connections to a host, so hidden tabs give theirs up.
  const listen = () => {
    stream?.close();
    if (!document.hidden) stream = Object.assign(new EventSource("/_preview/news"), { onmessage: hear });
  };
  document.addEventListener("visibilitychange", listen);
  document.querySelector(".keep-offline")?.remove();
  listen();
}
