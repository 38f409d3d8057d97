// Behaviour that every page shares. Pages ask for it with data- attributes.

const TOAST_MILLISECONDS = 7000;
let toastTimer;

function toast(text) {
  const box = document.getElementById("toast");
  // A modal dialog covers the page, so the text has to be shown inside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(box);
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), TOAST_MILLISECONDS);
}

// A message about one request must not seem to be about the reader's next.
function dismissToast() {
  document.getElementById("toast")?.replaceChildren();
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.triggeringEvent?.isTrusted) dismissToast();
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isRefusal = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(isRefusal ? xhr.responseText : "That did not work. Reload the page and try again.");
});

document.addEventListener("htmx:sendError", () => {
  toast("The server cannot be reached, so that was not saved.");
});

// A session that has ended redirects to the sign-in page, which must not land inside this one.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (new URL(event.detail.xhr.responseURL).pathname.includes("/sign-in")) {
    event.preventDefault();
    location.reload();
  }
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a, button")) menu.open = false;
  }
  if (target.matches("dialog") || target.closest("[data-closes]")) target.closest("dialog").close();
  if (target.closest("[data-back]")) history.back();
  const copied = target.closest("[data-copy]")?.dataset.copy;
  if (copied && navigator.clipboard) navigator.clipboard.writeText(copied).then(() => toast("Copied."));
  else if (copied) prompt("Copy this:", copied); // browsers keep the clipboard from plain HTTP
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.type !== "range") return;
  const shown = target.closest(".slider")?.querySelector(".value");
  if (shown) shown.textContent = target.value;
});

// A dialog opens when the content that a click on data-opens="ID" asked for has come.
let awaited = null;

document.addEventListener("click", ({ target }) => {
  awaited = target.closest("[data-opens]")?.dataset.opens ?? awaited;
});

document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  const dialog = document.getElementById(detail.target.id)?.closest("dialog");
  if (dialog && detail.target.id === awaited) {
    awaited = null;
    dialog.showModal();
    dialog.scrollTop = 0;
  }
  if (dialog?.open && !dialog.contains(document.activeElement)) dialog.querySelector("button").focus({ preventScroll: true });
});

// A row of tabs that is wider than the screen has the current one in view, also once a phone is turned.
for (const current of document.querySelectorAll("nav [aria-current]")) {
  const row = current.parentElement;
  const reveal = () => (row.scrollLeft += current.getBoundingClientRect().right - row.getBoundingClientRect().right + 24);
  new ResizeObserver(reveal).observe(row);
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A posted form shows that it is on its way. With data-busy="Reading…" its button says so too, and
// takes no second click. On the window, so that whatever might hold the form back has run by now.
addEventListener("submit", ({ target: form, submitter: button, defaultPrevented }) => {
  // An action on a list in admin may answer with a file, and then the page stays.
  if (defaultPrevented || form.method !== "post" || form.matches("#changelist-form")) return;
  form.classList.add("sending");
  addEventListener("pagehide", () => form.classList.remove("sending"));
  if (!form.dataset.busy || !button) return;
  const text = button.matches("input") ? "value" : "textContent";
  const label = button[text];
  // Once the form has been read: a disabled button's name is not sent.
  setTimeout(() => Object.assign(button, { disabled: true, [text]: form.dataset.busy }));
  addEventListener("pagehide", () => Object.assign(button, { disabled: false, [text]: label }));
});

// A link to a file that is slow to make. A browser shows nothing until the file starts to come.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-busy]");
  if (!link) return;
  event.preventDefault();
  if (link.matches(".sending")) return;
  const label = link.textContent;
  link.textContent = link.dataset.busy;
  link.classList.add("sending");
  const answer = await fetch(link.href).catch(() => null);
  const name = answer?.headers.get("Content-Disposition")?.match(/filename\*?=(?:"|utf-8'')([^"]+)/)[1];
  if (name) {
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  } else location.assign(link.href); // the page says what is wrong
  link.textContent = label;
  link.classList.remove("sending");
});
