// Every page but the one for joining works without this. No rule is computed here.
const POLL_MILLISECONDS = 1000;
const TOAST_MILLISECONDS = 5000;

// A link's token is in its fragment. It leaves the address bar, so that it is not shared by mistake.
function takeToken() {
  const token = document.getElementById("token");
  if (!token || location.hash.length < 2) return;
  token.value = location.hash.slice(1);
  token.type = "hidden";
  document.getElementById("paste").hidden = true;
  history.replaceState({ token: token.value }, "", location.pathname);
}
if (history.state?.token) history.replaceState(null, "", `#${history.state.token}`);
takeToken();
addEventListener("hashchange", takeToken);

// The server counts a form once however often it comes. This only spares the player a second page.
let sentAt = -Infinity;
const isSending = () => performance.now() - sentAt < 3000;
addEventListener("submit", (event) => {
  if (isSending()) event.preventDefault();
  else sentAt = performance.now();
});
addEventListener("pageshow", () => (sentAt = -Infinity));

// A page that answered a form cannot be fetched again by Back, unless it is noted as a plain one.
const noteAsPlain = () => history.replaceState(history.state, "", location.href);
addEventListener("submit", noteAsPlain);
addEventListener("click", (event) => event.target.closest("a") && noteAsPlain());

// A form's token differs each time, and is no reason to redraw it under a finger.
const content = (part) => part.innerHTML.replaceAll(/name="ticket" value="[^"]*"/g, "");

function announce(newest) {
  const toast = document.getElementById("toast");
  const copy = newest.firstElementChild.cloneNode(true);
  toast.replaceChildren(copy);
  setTimeout(() => copy.remove(), TOAST_MILLISECONDS);
}

function redraw(page) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh || content(fresh) === content(part)) continue;
    const focused = part.contains(document.activeElement) && document.activeElement.href;
    part.replaceChildren(...fresh.childNodes);
    part.toggleAttribute("data-live", fresh.hasAttribute("data-live"));
    [...part.querySelectorAll("a")].find((a) => a.href === focused)?.focus({ preventScroll: true });
    if (part.id === "newest") announce(part);
  }
  document.body.dataset.version = page.body.dataset.version;
}

let failures = 0;
async function poll() {
  if (!document.hidden && !isSending()) {
    try {
      const response = await fetch(location.href, {
        cache: "no-store",
        headers: { "If-None-Match": document.body.dataset.version },
        signal: AbortSignal.timeout?.(15000),
      });
      if (response.status === 403) return location.reload();
      if (response.ok) redraw(new DOMParser().parseFromString(await response.text(), "text/html"));
      failures = response.ok || response.status === 304 ? 0 : failures + 1;
    } catch {
      failures += 1;
    }
    document.getElementById("offline").hidden = failures < 2;
  }
  setTimeout(poll, POLL_MILLISECONDS);
}
if (document.body.dataset.version) setTimeout(poll, POLL_MILLISECONDS);
