// Opening and closing things on pages of papers: abstracts, explanations and the sidebar.

const wideScreen = matchMedia("(min-width: 56.01rem)");
const isOpen = (button) => button.getAttribute("aria-expanded") === "true";

function showSidebar(open) {
  document.body.dataset.sidebarState = open ? "open" : "closed";
  document.getElementById("sidebar-button")?.setAttribute("aria-expanded", open);
}

function toggleSidebar() {
  const opener = document.getElementById("sidebar-button");
  const open = !isOpen(opener);
  showSidebar(open);
  if (wideScreen.matches) localStorage.sidebarClosed = open ? "" : "yes";
  (open ? document.querySelector("#sidebar .close") : opener).focus({ preventScroll: true });
}

function showAbstract(card, open) {
  const button = card.querySelector("[data-more]");
  if (!button) return;
  button.setAttribute("aria-expanded", open);
  button.textContent = open ? "Less" : "More";
}

function toggleWhy(button) {
  const open = !isOpen(button);
  const unifiedPlace = document.getElementById("paper-terms");
  if (unifiedPlace) {
    for (const other of document.querySelectorAll("[data-why]")) other.setAttribute("aria-expanded", false);
    if (unifiedPlace.querySelector("[aria-expanded=true]")) listTerms("");
    unifiedPlace.replaceChildren();
  }
  button.setAttribute("aria-expanded", open);
  showAbstract(button.closest(".paper"), open);
  if (!open) return;
  send("GET", button.dataset.why, button).then(() => {
    if (!unifiedPlace) return button.closest(".paper").querySelector(".why").scrollIntoView({ block: "nearest" });
    showSidebar(true);
    document.getElementById("sidebar").scrollTop = 0;
    if (!wideScreen.matches) button.closest(".paper").scrollIntoView(); // out from under the sheet
    unifiedPlace.querySelector("button")?.focus({ preventScroll: true });
  });
}

async function listTerms(among) {
  finder.reset();
  await htmx.ajax("GET", finder.getAttribute("hx-get"), { target: "#standings", values: { among } });
  document.querySelector("#standings .placed")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button || detail > 1) return;
  const { dataset } = button;
  if ("sidebar" in dataset) toggleSidebar();
  if ("more" in dataset) showAbstract(button.closest(".paper"), !isOpen(button));
  if ("why" in dataset) toggleWhy(button);
  if ("dismiss" in dataset) button.closest("section").remove();
  if ("among" in dataset) {
    button.setAttribute("aria-expanded", !isOpen(button));
    listTerms(isOpen(button) ? dataset.among : "");
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change] select")) target.form.requestSubmit();
  if (target.matches("#finder [name=source]")) {
    const box = target.form.elements.q;
    box.dataset.forTerms ??= box.placeholder;
    box.placeholder = target.value === "terms" ? box.dataset.forTerms : `Search all ${target.value}`;
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.getElementById("companions")?.replaceChildren();
});

// The sidebar keeps its list across a refresh, which loads the page anew.
const finder = document.getElementById("finder");
if (finder) {
  const key = `finder:${location.pathname}`;
  finder.addEventListener("input", () => (sessionStorage[key] = new URLSearchParams(new FormData(finder))));
  const before = new URLSearchParams(document.getElementById("changed") ? sessionStorage[key] : "");
  if (before.size) {
    for (const [name, value] of before) finder.elements[name].value = value;
    addEventListener("load", () => finder.requestSubmit());
  } else sessionStorage.removeItem(key);
}

for (const details of document.querySelectorAll("details[data-remember]")) {
  const key = `open:${details.dataset.remember}`;
  details.open = Boolean(localStorage[key]);
  details.addEventListener("toggle", () => (localStorage[key] = details.open ? "yes" : ""));
}
for (const button of document.querySelectorAll("[data-why][aria-expanded=true]")) {
  showAbstract(button.closest(".paper"), true);
}
showSidebar(wideScreen.matches && !localStorage.sidebarClosed);
