// A study's clock, and the clicks and typing that the server would otherwise never hear of.

const studyBar = document.getElementById("study");
const study = studyBar.dataset;
const LAST_MINUTE = 60;

// Through the queue of actions.js, so that the log has clicks in the order they were made.
function note(control, open, paper = "") {
  const carrier = document.getElementById("study-note");
  carrier.dataset.values = new URLSearchParams({ position: study.position, control, open, paper });
  send("POST", study.noteUrl, carrier);
}

// On the window, so that the page's own handlers have run by now.
addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-announce], [data-why]");
  if (!button || detail > 1) return;
  const control = button.dataset.announce ?? "why";
  const opener = control === "sidebar" ? document.getElementById("sidebar-button") : button;
  const open = opener.getAttribute("aria-expanded") === "true";
  const paper = new URLSearchParams(button.closest(".paper")?.dataset.values).get("paper") ?? "";
  if (control !== "why" || !open) note(control, open, paper); // the server sees a why open
});

// The next page says that the work is saved, so it waits until that is true.
studyBar.querySelector("a")?.addEventListener("click", (event) => {
  if (!unanswered) return;
  event.preventDefault();
  queue.then(() => location.assign(event.target.href));
});

new ResizeObserver(() => {
  document.documentElement.style.setProperty("--banner", `${studyBar.offsetHeight}px`);
}).observe(studyBar);

if (document.getElementById("sidebar-button")) {
  note("sidebar_at_load", document.body.dataset.sidebarState === "open");
} else {
  delete localStorage.sidebarClosed; // every condition starts alike, whoever used this browser
}

// A slider always has a value, so one that nobody has touched goes without its name.
for (const slider of document.querySelectorAll("#answers [type=range]")) {
  const { name } = slider;
  let beforePress = null;
  if (!slider.hasAttribute("value")) {
    slider.removeAttribute("name");
    if (!("optional" in slider.dataset)) slider.setCustomValidity("Move the slider, or click it to leave it in the middle.");
  }
  const answer = () => {
    if (slider.name) return;
    slider.name = name;
    slider.setCustomValidity("");
    sendField(slider);
  };
  slider.addEventListener("pointerdown", () => (beforePress = slider.value));
  slider.addEventListener("input", () => beforePress === null && answer());
  slider.addEventListener("keyup", ({ key }) => key === " " && answer());
  addEventListener("pointerup", () => {
    if (beforePress !== null) answer();
    beforePress = null;
  });
  // The finger only came down here to scroll.
  slider.addEventListener("pointercancel", () => {
    slider.value = beforePress ?? slider.value;
    beforePress = null;
  });
}

const clock = document.getElementById("clock");
if (clock) {
  // The server decides when time is up. By the wall clock, which runs on while a laptop sleeps.
  const end = Date.now() + clock.dataset.seconds * 1000;
  const ticking = setInterval(tick, 250);
  tick();

  function tick() {
    const left = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("ending", left <= LAST_MINUTE);
    if (left <= 1) [...typing.keys()].forEach(sendField);
    if (left) return;
    clearInterval(ticking);
    const answers = document.getElementById("answers");
    queue.then(() => (answers ? answers.submit() : location.assign(study.stepUrl)));
  }
}
