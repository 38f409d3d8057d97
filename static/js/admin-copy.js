// Copies the link beside the button. The newer clipboard API is absent on a plain-HTTP site.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy-link]")) return;
  target.previousElementSibling.select();
  if (document.execCommand("copy")) target.textContent = "Copied";
});
