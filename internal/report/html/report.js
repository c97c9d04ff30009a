"use strict";
// Search and filters. The address holds the whole view, as in #team-index?kind=error, so that Back, Forward
// and a copied link bring it back. Without this script the pages still work, as links to sections.
const form = document.getElementById("filters");
const matches = document.getElementById("matches");
const overview = document.getElementById("overview");
const sections = [...document.querySelectorAll("section")];
const fields = [...form.elements].filter((field) => field.name);

// A key is the same on each team's page that shows the thing, so that it counts once.
const pages = [...document.querySelectorAll(".team")].map((section) => {
  const twins = new Map();
  const keyOf = (text) => text + twins.set(text, (twins.get(text) ?? 0) + 1).get(text);
  const items = [...section.querySelectorAll(".item")].map((element) => {
    const { path, counts } = element.dataset;
    const faults = [...element.querySelectorAll(".fault")].map((fault) => ({ fault, key: keyOf(path + fault.textContent) }));
    return { element, path, counts, faults, text: `${section.dataset.team} ${element.textContent}`.toLowerCase() };
  });
  return { section, items };
});

function sectionNamed(name) {
  const decoded = (text) => new URLSearchParams("=" + text.replaceAll("&", "%26")).get("");
  // A plus is itself, or else a space.
  const ids = [decoded(name.replaceAll("+", "%2B")), decoded(name)];
  return ids.map((id) => sections.find((section) => section.id === id)).find(Boolean);
}

function readAddress() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  return { name, section: sectionNamed(name), filters: new URLSearchParams(query) };
}

// An ownership entry may have a prefix before the repository's own folders.
function inFolder({ path, counts }, folder) {
  if (folder === ".") return path === ".";
  if (!counts) return `/${path}/`.includes(`/${folder}/`);
  return `${path}/`.startsWith(`${folder}/`) || folder.startsWith(`${path}/`);
}

// Returns the keys of what it leaves visible, by what they count as.
function filterItems(shownPages, folder) {
  const { words, state, rule, kind } = Object.fromEntries(new FormData(form));
  const terms = words.toLowerCase().split(/\s+/).filter(Boolean);
  const found = { kernel: new Set(), finding: new Set(), file: new Set() };
  const suits = ({ dataset }) => (kind ? dataset.kind === kind : !rule || dataset.kind !== "fixed") && (!rule || dataset.rule === rule);
  for (const item of shownPages.flatMap((page) => page.items)) {
    const { element, faults } = item;
    for (const { fault } of faults) fault.hidden = !suits(fault);
    const visible = faults.filter(({ fault }) => !fault.hidden);
    element.hidden = !(
      terms.every((term) => item.text.includes(term)) &&
      (!state || (item.counts === "kernel" && element.dataset.state === state)) &&
      (!(rule || kind) || visible.length > 0) &&
      (!folder || inFolder(item, folder))
    );
    if (element.hidden) continue;
    if (rule || kind) element.open = true;
    found[item.counts]?.add(item.path);
    for (const { key } of visible) found.finding.add(key);
  }
  return found;
}

function show() {
  const { name, section, filters } = readAddress();
  for (const field of fields) {
    const value = filters.get(field.name) ?? "";
    if (field.value !== value) field.value = value;
    if (field.selectedIndex < 0) field.value = "";
  }
  const filtering = fields.some((field) => field.value.trim());
  const folder = section?.dataset.folder;
  const team = pages.find((page) => page.section === section);
  const shownPages = team ? [team] : filtering || folder ? pages : [];
  const found = filterItems(shownPages, folder);

  for (const each of sections) each.hidden = each !== section;
  overview.hidden = Boolean(team || folder || filtering);
  for (const page of shownPages) page.section.hidden = page !== team && page.items.every((item) => item.element.hidden);
  document.body.classList.toggle("filtering", filtering || Boolean(folder));

  const counts = Object.entries(found).filter(([, keys]) => keys.size > 0);
  const tally = counts.map(([noun, { size }]) => `${size} ${noun}${size === 1 ? "" : "s"}`).join(", ");
  const scope = team ? "this team" : folder ? "this folder" : "all teams";
  const lost = name && !section;
  matches.hidden = !filtering && !lost;
  matches.textContent = (lost ? "This report has no such page. " : "") + (filtering ? `${tally || "Nothing"} in ${scope}` : "");
}

function withFilters(hash) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value)).toString();
  return (hash.split("?")[0] || "#overview") + (query && "?" + query);
}

// One search is one step of the history, however many keys it took.
function remember(isTyping) {
  const address = withFilters(location.hash);
  if (address === location.hash) return;
  history[isTyping && history.state?.isTyping ? "replaceState" : "pushState"]({ isTyping }, "", address);
  show();
}

form.addEventListener("input", (event) => remember(event.target.name === "words"));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  for (const field of fields) field.value = "";
  remember(false);
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // A team's heading narrows a search to that team.
  history.pushState(null, "", link.closest(".team > h1") ? withFilters(link.hash) : link.hash);
  show();
  scrollTo(0, 0);
});
for (const event of ["popstate", "hashchange", "pageshow"]) addEventListener(event, show);
document.documentElement.classList.add("scripted");
form.hidden = false;
show();
