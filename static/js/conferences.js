// Opens a row's explanation, for the sliders as they stand.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.why) {
    const place = document.getElementById(button.getAttribute("aria-controls"));
    place.hidden = !place.hidden;
    button.setAttribute("aria-expanded", !place.hidden);
    const address = button.closest("[data-base]").dataset.base + button.dataset.why;
    const values = new URLSearchParams(new FormData(button.form));
    const inside = place.querySelector(".why");
    if (!place.hidden) htmx.ajax("GET", `${address}?${values}`, { source: inside, target: inside });
  }
  if (button && "tickAll" in button.dataset) {
    for (const box of button.closest("fieldset").querySelectorAll("input")) box.checked = true;
  }
});
