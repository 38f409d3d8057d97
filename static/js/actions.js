// Small requests that must arrive in the order of the clicks, with none dropped.
//
// A control with (or inside) data-post="URL" or data-get="URL" sends its own name and value and
// the data-values of everything around it. URLs are relative to the nearest data-base. Answers
// update the page with htmx's out-of-band swaps.

const TYPING_PAUSE_MILLISECONDS = 400;
const DOUBLE_SUBMIT_MILLISECONDS = 1500;
let queue = Promise.resolve();
let unanswered = 0;

function valuesAround(control) {
  const values = {};
  for (let element = control; element; element = element.parentElement) {
    for (const [name, value] of new URLSearchParams(element.dataset.values)) values[name] ??= value;
  }
  const name = control.closest("[data-name]")?.dataset.name ?? control.name;
  if (name) values[name] = control.type === "checkbox" && !control.checked ? "" : control.value;
  return values;
}

function inTurn(step) {
  queue = queue.then(step).catch((fault) => fault && reportError(fault)); // site.js tells of a failed request
  return queue;
}

function send(verb, address, control) {
  const base = new URL(control.closest("[data-base]")?.dataset.base ?? "", location);
  const path = new URL(address, base).pathname;
  const values = valuesAround(control);
  const home = control.parentElement.closest("[data-values]");
  const hadFocus = document.activeElement === control;
  dismissToast();
  unanswered += 1;
  inTurn(() => htmx.ajax(verb, path, { source: document.body, values, swap: "none" }));
  return inTurn(() => {
    unanswered -= 1;
    if (hadFocus && document.activeElement === document.body) home?.querySelector("button")?.focus();
  });
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-post], button[data-get]");
  // The second half of a double click would switch a toggle straight back.
  if (!button || (event.detail > 1 && "once" in button.dataset)) return;
  send(button.dataset.post ? "POST" : "GET", button.dataset.post ?? button.dataset.get, button);
});

const typing = new Map();

function sendField(field) {
  clearTimeout(typing.get(field));
  typing.delete(field);
  const address = field.closest("[data-post]")?.dataset.post;
  if (address) send("POST", address, field);
}

document.addEventListener("change", ({ target }) => sendField(target));

document.addEventListener("input", ({ target }) => {
  if (!["text", "textarea"].includes(target.type) || !target.closest("[data-post]")) return;
  clearTimeout(typing.get(target));
  typing.set(target, setTimeout(sendField, TYPING_PAUSE_MILLISECONDS, target));
});

// A form that leaves the page waits for the clicks before it, and is sent once.
let lastSubmit = { form: null, at: 0 };

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (unanswered) {
    event.preventDefault();
    const { submitter } = event;
    queue.then(() => {
      // An answer may have replaced the form meanwhile.
      const current = form.isConnected ? form : document.getElementById(form.id);
      const buttons = [...current.querySelectorAll("button")];
      const same = submitter?.isConnected ? submitter : buttons.find((b) => b.formAction === submitter?.formAction);
      current.requestSubmit(same);
    });
  } else if (form === lastSubmit.form && event.timeStamp - lastSubmit.at < DOUBLE_SUBMIT_MILLISECONDS) {
    event.preventDefault();
  } else {
    lastSubmit = { form, at: event.timeStamp };
  }
});

addEventListener("beforeunload", (event) => {
  [...typing.keys()].forEach(sendField);
  if (unanswered) event.preventDefault();
});
