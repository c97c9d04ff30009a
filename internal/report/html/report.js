"use strict";
// Search and filters. Pages are links to sections, which work without this script.
const form = document.getElementById("filters");
const matches = document.getElementById("matches");
const pages = [...document.querySelectorAll(".team")].map((section) => ({
  section,
  items: [...section.querySelectorAll(".item")].map((element) => ({
    element,
    text: (section.dataset.team + " " + element.textContent).toLowerCase(),
    faults: [...element.querySelectorAll(".fault")],
  })),
}));
function filter() {
  const { words, state, rule, age } = Object.fromEntries(new FormData(form));
  const terms = words.toLowerCase().split(/\s+/).filter(Boolean);
  const filtering = Boolean(terms.length || state || rule || age);
  const chosen = pages.find((page) => page.section.matches(":target"));
  let count = 0;
  for (const page of pages) {
    for (const { element, text, faults } of page.items) {
      for (const fault of faults) {
        fault.hidden = Boolean((rule && fault.dataset.rule !== rule) || (age && fault.dataset.age !== age));
      }
      element.hidden = !(
        terms.every((term) => text.includes(term)) &&
        (!state || element.dataset.state === state) &&
        (!(rule || age) || faults.some((fault) => !fault.hidden))
      );
      if (!element.hidden && (rule || age)) element.open = true;
      if (!element.hidden && (!chosen || chosen === page)) count++;
    }
  }
  document.body.classList.toggle("filtering", filtering);
  matches.hidden = !filtering;
  matches.textContent = `${count} ${count === 1 ? "match" : "matches"} in ${chosen ? "this team" : "all teams"}`;
}
form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
// The fields are cleared only after the event.
form.addEventListener("reset", () => setTimeout(filter));
addEventListener("hashchange", filter);
