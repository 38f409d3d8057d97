// Keeps the scores, hints and explanations on a page in step with the reader's sliders and ties.
// Every request joins the queue of actions.js, so that no answer overtakes a later one.

const scored = document.querySelector("[data-scores]");
const tuner = document.getElementById("tuner");
const ranked = document.getElementById("ranked");
let rankIsQueued = false;

// A drag asks many times, and only its latest position is worth an answer.
function rank() {
  dismissToast();
  if (rankIsQueued) return queue;
  rankIsQueued = true;
  return inTurn(() => {
    rankIsQueued = false;
    return htmx.ajax("GET", location.pathname, { source: tuner, target: ranked });
  });
}

tuner?.addEventListener("input", rank);
tuner?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const wasAskedBelow = ranked.contains(document.activeElement);
  await rank();
  if (!wasAskedBelow) return;
  ranked.focus({ preventScroll: true });
  if (ranked.getBoundingClientRect().top < 0) ranked.parentElement.scrollIntoView();
});

function onScreen() {
  const values = new URLSearchParams(location.search);
  for (const [name, value] of tuner ? new FormData(tuner) : []) values.set(name, value);
  for (const each of scored.querySelectorAll("[data-scored]")) values.append("shown", each.dataset.scored);
  for (const each of scored.querySelectorAll("[data-explains]")) {
    if (!each.closest("[hidden]")) values.append("explained", each.dataset.explains);
  }
  return values;
}

// Hints and explanations above `row` may change in height, and it must stay under the pointer.
function rescore(address, row) {
  inTurn(async () => {
    let top;
    const measure = () => (top = row.getBoundingClientRect().top);
    const path = scored.closest("[data-base]").dataset.base + address;
    document.addEventListener("htmx:beforeSwap", measure, { once: true });
    await htmx.ajax("GET", `${path}?${onScreen()}`, { source: document.body, swap: "none" });
    if (row.isConnected) scrollBy(0, row.getBoundingClientRect().top - top);
  });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-scores] button:is([data-post], [data-why])");
  if (!button) return;
  const row = button.closest("li, tr, article");
  if (button.dataset.post) return rescore(scored.dataset.scores, row);
  const place = document.getElementById(button.getAttribute("aria-controls"));
  place.hidden = !place.hidden;
  button.setAttribute("aria-expanded", !place.hidden);
  if (place.hidden) return;
  place.querySelector("[data-explains]").replaceChildren();
  rescore(button.dataset.why, row);
});
