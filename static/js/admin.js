// Copies the link beside the button. The newer clipboard API is absent on a plain-HTTP site.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy-link]")) return;
  target.previousElementSibling.select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});

// Reading a file takes a while. Django's template has no place for the attribute that site.js looks for.
for (const form of document.querySelectorAll("form:has([type=file]):has(.submit-row)")) form.dataset.busy ??= "Saving…";

// On a phone a table's rows wrap, so each cell carries its column's heading.
for (const table of document.querySelectorAll("#result_list, .study table:has(> thead)")) {
  const headings = [...table.tHead.rows[0].cells].map((cell) => (cell.querySelector(".text") ?? cell).textContent.trim());
  table.classList.add("wraps");
  for (const cell of table.querySelectorAll("tbody :is(th, td)")) {
    cell.dataset.heading = cell.colSpan > 1 ? "" : headings[cell.cellIndex];
  }
}
