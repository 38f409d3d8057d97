// Each mark is saved as it is made, and in that order.

const marks = document.getElementById("marks");
const saidOfMarks = marks.querySelector("[role=status]");
const unsaved = new Map();
let saving = Promise.resolve();

async function saveMarks() {
  const sent = [...unsaved];
  if (!sent.length) return;
  const body = new URLSearchParams([...sent, ["csrfmiddlewaretoken", marks.csrfmiddlewaretoken.value]]);
  const request = { method: "POST", body, headers: { Accept: "text/plain" }, redirect: "error" };
  const answer = await fetch(location.href, request).catch(() => null);
  const isOurs = answer?.headers.get("Content-Type")?.startsWith("text/plain");
  const text = isOurs ? await answer.text() : "That was not saved. Press “Save my marks” to try again.";
  for (const [name, value] of answer?.ok ? sent : []) {
    if (unsaved.get(name) === value) unsaved.delete(name);
  }
  saidOfMarks.textContent = text;
}

marks.addEventListener("change", ({ target }) => {
  unsaved.set(target.name, target.value);
  saving = saving.then(saveMarks);
});

marks.addEventListener("submit", () => unsaved.clear()); // the form carries them all

addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});
