// Opens a row's explanation, for the sliders as they stand.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-why]");
  if (!button) return;
  const place = document.getElementById(button.getAttribute("aria-controls"));
  place.hidden = !place.hidden;
  button.setAttribute("aria-expanded", !place.hidden);
  if (place.hidden) return;
  const address = button.closest("[data-base]").dataset.base + button.dataset.why;
  const values = new URLSearchParams(new FormData(button.form));
  const inside = place.querySelector("td") ?? place;
  htmx.ajax("GET", `${address}?${values}`, { source: inside, target: inside });
});
