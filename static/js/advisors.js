// The advisors' page: the search box with its suggestions, the shortlist and links. `send` is actions.js's.

const box = document.querySelector("[role=combobox]");
const list = document.getElementById("suggestions");
let suggestionsAreWanted = false;

function choose(option) {
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  box.setAttribute("aria-expanded", list.children.length > 0);
  if (option) box.setAttribute("aria-activedescendant", option.id);
  else box.removeAttribute("aria-activedescendant");
}

function closeSuggestions() {
  suggestionsAreWanted = false;
  list.replaceChildren();
  choose(null);
}

box?.addEventListener("keydown", (event) => {
  const options = [...list.children];
  const at = options.findIndex((option) => option.ariaSelected === "true");
  if (event.key === "ArrowDown") choose(options[at + 1]);
  else if (event.key === "ArrowUp") choose(at < 0 ? options.at(-1) : options[at - 1]);
  else if (event.key === "Escape" && options.length) closeSuggestions();
  else return;
  event.preventDefault();
});

// A late answer is dropped, since htmx logs an aborted request as an error.
box?.addEventListener("input", () => (suggestionsAreWanted = true));
list?.addEventListener("htmx:beforeSwap", ({ detail }) => {
  detail.shouldSwap &&= suggestionsAreWanted && detail.requestConfig.parameters.keyword === box.value;
});
list?.addEventListener("htmx:afterSwap", () => choose(null));
list?.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
list?.addEventListener("click", ({ target }) => {
  if (target.matches("li")) choose(target), box.form.requestSubmit();
});

for (const form of document.querySelectorAll("form[data-send]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const field = form.querySelector("[name]");
    if (field === box) box.value = list.querySelector("[aria-selected=true]")?.textContent ?? box.value;
    send("POST", form.dataset.send, field);
    if (field === box) (box.value = ""), closeSuggestions();
  });
}

// The box is emptied at once, for the next keyword. One that is refused comes back to be corrected.
let returned = null;
let keptUntil = 0; // where the reader has typed on, the next keyword must not wipe the refusal unseen

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const isWipe = detail.target.id === "refused" && !detail.fragment.querySelector("[data-typed]");
  if (isWipe && Date.now() < keptUntil) detail.shouldSwap = false;
});

document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
  if (target.id !== "refused") return;
  const typed = target.querySelector("[data-typed]")?.dataset.typed;
  if (!box.value || box.value === returned) box.value = typed ?? "";
  keptUntil = typed && (box.value !== typed || unanswered > 1) ? Date.now() + TOAST_MILLISECONDS : 0;
  returned = typed;
});

box?.addEventListener("input", () => (returned = null));
document.getElementById("refused")?.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  keptUntil = 0;
  box.focus();
});

// Asked before actions.js sees the click.
document.addEventListener("click", (event) => {
  const note = event.target.closest("#shortlist .i-close")?.closest("li").querySelector("textarea");
  if (note?.value.trim() && !confirm("Remove this advisor, with your note?")) event.stopPropagation();
}, true);

document.addEventListener("click", ({ target }) => {
  const link = target.closest("#details a[href]");
  if (link) send("POST", "followed/", link);
});
