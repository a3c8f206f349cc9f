// Reloads the page at the same scroll position when the site changes, and shows the preview's progress.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const scrollKey = `sente-scroll:${location.pathname}`;
  const foldKey = "sente-folded";
  const overlay = document.getElementById("sente-overlay");
  /** @type {EventSource | undefined} */
  let events;

  function restoreScroll() {
    const saved = sessionStorage.getItem(scrollKey);
    if (saved === null) return;
    const scroll = () => scrollTo({ top: Number(saved), behavior: "instant" });
    scroll();
    // Fonts and images change the page's height as they arrive.
    addEventListener("load", async () => {
      await document.fonts.ready;
      scroll();
      // A stand-in is too short to scroll, so the position is kept for the page that returns.
      if (!overlay || scrollY > 0) sessionStorage.removeItem(scrollKey);
    });
  }

  // An author who folds away another essay's errors wants them to stay so while writing this one.
  function keepFold() {
    const details = document.querySelector("#sente-overlay.sente-failing details");
    if (!(details instanceof HTMLDetailsElement)) return sessionStorage.removeItem(foldKey);
    const faults = details.textContent;
    details.open = sessionStorage.getItem(foldKey) !== faults;
    details.addEventListener("toggle", () => sessionStorage.setItem(foldKey, details.open ? "" : faults));
  }

  function reload() {
    events?.close();
    if (scrollY > 0) sessionStorage.setItem(scrollKey, String(scrollY));
    location.reload();
  }

  /** @param {string | null} text */
  function showStatus(text) {
    let status = document.getElementById("sente-status");
    if (text === null) return status?.remove();
    if (!status) {
      const style = Object.assign(document.createElement("link"), {
        rel: "stylesheet",
        href: new URL("live.css", script.src).href,
      });
      status = Object.assign(document.createElement("div"), { id: "sente-status", role: "status" });
      document.body.append(style, status);
    }
    status.textContent = text;
  }

  // A browser allows one host only six connections, so a hidden tab gives its own up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL("events", script.src));
    events.addEventListener("error", () => showStatus("The preview has stopped"));
    events.addEventListener("message", (event) => {
      const { version, progress } = JSON.parse(event.data);
      if (version === script.dataset.version) showStatus(progress);
      else reload();
    });
  }

  restoreScroll();
  keepFold();
  listen();
  document.addEventListener("visibilitychange", listen);
  addEventListener("pagehide", () => events?.close());
})();
