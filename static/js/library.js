// Ticking many papers at once, and forms that take a moment.

const paperBoxes = (group) => [...group.querySelectorAll('[name="papers"]')];

function showTicks() {
  for (const all of document.querySelectorAll("[data-tick-all]")) {
    const boxes = paperBoxes(all.closest("[data-ticks]"));
    const ticked = boxes.filter((box) => box.checked).length;
    all.checked = ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
    const count = all.parentElement.querySelector("[data-tick-count]");
    if (count) count.textContent = ticked;
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-tick-all]")) {
    for (const box of paperBoxes(target.closest("[data-ticks]"))) box.checked = target.checked;
  }
  showTicks();
});

// A second click would import the file, or make the feeds, twice.
document.addEventListener("submit", ({ target: form, submitter: button }) => {
  if (!form.dataset.busy || !button) return;
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: form.dataset.busy });
  addEventListener("pagehide", () => Object.assign(button, { disabled: false, textContent: label }));
});

addEventListener("pageshow", showTicks);
