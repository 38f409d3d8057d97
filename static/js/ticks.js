// Ticking many papers at once. Not deferred: a long list can be clicked before it has all come.

const paperBoxes = (group) => [...group.querySelectorAll("[type=checkbox][name]:enabled")];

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

addEventListener("pageshow", showTicks);
