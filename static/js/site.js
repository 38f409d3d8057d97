// Behaviour that every page shares. Pages ask for it with data- attributes.

const TOAST_MILLISECONDS = 7000;
let toastTimer;

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), TOAST_MILLISECONDS);
}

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

// A row of tabs that is wider than the screen starts with the current one in view.
for (const current of document.querySelectorAll("nav [aria-current]")) {
  const row = current.parentElement;
  row.scrollLeft = current.getBoundingClientRect().right - row.getBoundingClientRect().right + 24;
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});
