// Reading the page: the views, the marked words, the search, and the reader's place.

const byId = id => document.getElementById(id);
const main = document.querySelector("main");
const paragraphs = [...main.querySelectorAll("p")];
const SCOPES = {
  "doubts": ".likely, .unsure",
  "doubtful-changes": "ins.likely, ins.unsure",
  "changes": "ins:not(.decided)",
};
const keys = {
  n: () => step(1),
  p: () => step(-1),
  o: () => choose("view", byId("view").options[(byId("view").selectedIndex + 1) % 3].value),
  t: () => byId("tags").click(),
  "/": () => byId("search").select(),
};
// The editing script replaces these.
const hooks = { step: () => false, selected: () => {}, candidate: (form, content) => content };
let current = null, arriving = null, stops = [], hits = null, lastHit = null;

function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children.flat());
  return made;
}

// A word's title has its original, and then a candidate on each line. The first is its form.
function reading(node) {
  if (!node.title) return { original: node.textContent, form: node.textContent, candidates: [] };
  const [original, ...lines] = node.title.split("\n");
  const candidates = lines.map(line => line.match(/^(.*) (\d+%)$/s).slice(1));
  return { original, form: candidates[0][0], candidates };
}

function originalOf(nodes) {
  return [...nodes].map(node => reading(node).original).join("");
}

// Words and places

function select(word) {
  current?.removeAttribute("id");
  current = Object.assign(word, { id: "current" });
  const { original, candidates } = reading(word), { lemma, tag, features } = word.dataset;
  const place = word.closest("p").dataset.place;
  const facts = [word.matches(".decided") && "decided", lemma, tag, features, place && `in the passage from ${place}`];
  byId("word").replaceChildren(
    element("div", "Original: ", element("bdi", original), element("small", facts.filter(Boolean).map(fact => ` · ${fact}`))),
    element("ol", candidates.map(([form, percent]) => element("li", hooks.candidate(form, [element("bdi", form), percent === "0%" ? "" : ` ${percent}`])))),
  );
  hooks.selected();
  showCount();
}

// Blocks get their true height as they come into view, so the word is brought in again after that.
function reveal(node, block = "nearest") {
  node.scrollIntoView({ block });
  arriving = node;
  requestAnimationFrame(() => requestAnimationFrame(() => {
    if (arriving !== node) return;
    node.scrollIntoView({ block });
    arriving = null;
  }));
}

// The first item that passes a test which all later ones pass too, or else the list's length.
function firstThat(items, test) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle; else low = middle + 1;
  }
  return low;
}

// Whether a thing is above the view (-1), in it (0) or below it (1). A block that is out of view
// answers for all in it, which therefore need not be laid out.
function side(thing, node = thing) {
  const view = main.getBoundingClientRect();
  for (const box of [node.closest("section > div"), thing]) {
    const { top, bottom } = box.getBoundingClientRect();
    if (bottom <= view.top + 1) return -1;
    if (top >= view.bottom) return 1;
  }
  return 0;
}

function precedes(one, other) {
  return Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
}

// Go on from the selected word if that is in view, and otherwise from where one is reading.
function step(direction) {
  if (hooks.step(direction) || !stops.length) return;
  const isBeyond = current && (arriving || !side(current))
    ? word => direction > 0 ? precedes(current, word) : !precedes(word, current)
    : word => side(word) >= (direction > 0 ? 0 : 1);
  select(stops.at((firstThat(stops, isBeyond) - (direction < 0)) % stops.length));
  reveal(current);
}

function findStops() {
  stops = [...main.querySelectorAll(SCOPES[byId("scope").value])];
  showCount();
}

function showCount() {
  const at = stops.indexOf(current) + 1;
  byId("count").textContent = (at ? `${at} of ` : "") + `${stops.length} to check`;
}

// Views

function showSpelling(words) {
  const shown = byId("view").value === "original" ? "original" : "form";
  for (const word of words) word.textContent = reading(word)[shown];
}

function showView() {
  const view = byId("view").value;
  if (view === "both" && !main.querySelector(".twin")) {
    for (const paragraph of paragraphs) {
      const twin = Object.assign(paragraph.cloneNode(), { className: "twin" });
      twin.append(originalOf(paragraph.childNodes));
      paragraph.before(twin);
    }
  }
  if ([view, main.dataset.view].includes("original")) showSpelling(main.querySelectorAll("ins"));
  main.dataset.view = view;
  main.dataset.scope = byId("scope").value;
  main.classList.toggle("tags", byId("tags").checked);
  hits = null;
  findStops();
}

function choose(id, value) {
  byId(id).value = value;
  byId(id).dispatchEvent(new Event("change"));
}

// The place is a paragraph and how far it is scrolled past. The tab's history keeps it.
function place() {
  const at = Math.min(firstThat(paragraphs, paragraph => side(paragraph) >= 0), paragraphs.length - 1);
  if (!main.scrollTop) return null;
  const { top, height } = paragraphs[at].getBoundingClientRect();
  return { at, share: (main.getBoundingClientRect().top - top) / (height || 1) };
}

function goTo(place, tries = 3) {
  const paragraph = paragraphs[place?.at];
  if (!paragraph) return;
  paragraph.scrollIntoView();
  const { top, height } = paragraph.getBoundingClientRect();
  main.scrollTop += top - main.getBoundingClientRect().top + place.share * height;
  if (tries) requestAnimationFrame(() => goTo(place, tries - 1));
}

function remember() {
  const choices = ["view", "scope", "order"].map(id => [id, byId(id).value]);
  history.replaceState({ place: place(), choices, tags: byId("tags").checked }, "");
}

// Search

function folded(text) {
  return text.toLowerCase().normalize("NFC").replaceAll("ſ", "s").replaceAll("’", "'").replace(/\s/g, " ");
}

// Each place where either spelling has the query, as a range in the text that is shown.
function find(query) {
  const pattern = new RegExp(folded(query).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/ +/g, " +"), "g");
  return paragraphs.flatMap(paragraph => {
    const nodes = [...paragraph.childNodes], readings = nodes.map(reading), found = new Map();
    for (const spelling of ["form", "original"]) {
      const texts = readings.map(each => each[spelling]);
      if (folded(texts.join("")).search(pattern) < 0) continue;
      let length = 0;
      const parts = texts.map(folded), ends = parts.map(part => length += part.length);
      const locate = (position, past) => {
        const at = firstThat(ends, end => end + past > position), node = nodes[at];
        if (node.nodeType !== Node.TEXT_NODE) return [at, node, past * node.childNodes.length];
        return [at, node, Math.min(position - ends[at] + parts[at].length, node.length)];
      };
      for (const match of parts.join("").matchAll(pattern)) {
        const [at, ...start] = locate(match.index, 0), [, ...end] = locate(match.index + match[0].length, 1);
        found.set(at * 1e7 + start[1], { start, end, paragraph });
      }
    }
    return [...found].sort(([one], [other]) => one - other).map(([, hit]) => hit);
  });
}

function rangeOf({ start, end }) {
  const range = new Range();
  range.setStart(...start);
  range.setEnd(...end);
  return range;
}

function search(direction) {
  const query = byId("search").value.trim();
  if (!hits) lastHit = null;
  hits ??= query ? find(query) : [];
  CSS.highlights?.delete("found");
  byId("hits").textContent = query && "not found";
  if (!hits.length) return;
  const sideOf = hit => side(rangeOf(hit), hit.paragraph);
  const at = lastHit && !sideOf(lastHit) ? hits.indexOf(lastHit) + direction
    : firstThat(hits, hit => sideOf(hit) >= (direction > 0 ? 0 : 1)) - (direction < 0);
  lastHit = hits.at(at % hits.length);
  byId("hits").textContent = `${hits.indexOf(lastHit) + 1} of ${hits.length}`;
  const range = rangeOf(lastHit), [node] = lastHit.start;
  CSS.highlights?.set("found", new Highlight(range));
  if (node.nodeType !== Node.TEXT_NODE) select(node);
  if (sideOf(lastHit)) {
    lastHit.paragraph.scrollIntoView();
    const centre = () => main.scrollTop += range.getBoundingClientRect().top - main.offsetTop - main.clientHeight / 2;
    centre();
    requestAnimationFrame(() => requestAnimationFrame(centre));
  }
}

// Controls

for (const id of ["view", "scope", "order", "tags"]) {
  byId(id).onchange = () => {
    const before = place();
    showView();
    goTo(before);
    remember();
  };
}
byId("next").onclick = () => step(1);
byId("previous").onclick = () => step(-1);
byId("search").oninput = () => {
  hits = null;
  if (!byId("search").value) search(1);
};
byId("search").onkeydown = event => {
  if (event.key === "Enter") search(event.shiftKey ? -1 : 1);
};
main.onclick = event => {
  if (event.target.matches("p > *")) select(event.target);
};
let rest;
main.onscroll = () => {
  clearTimeout(rest);
  rest = setTimeout(remember, 100);
};
addEventListener("beforeunload", remember);
document.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog").open) return;
  // The browser scrolls whatever has the focus once this handler has returned.
  if (["Escape", "PageDown", "PageUp"].includes(event.key)) return main.focus();
  const isTaken = event.target.matches("input:not([type=checkbox])") || (event.target.matches("select") && event.key.length > 1);
  if (isTaken || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
};

document.title = [main.querySelector("h2")?.textContent, "histnorm"].filter(Boolean).join(" · ");
byId("tags").parentNode.hidden = !main.querySelector("[data-tag], [data-lemma]");
main.hidden = byId("controls").hidden = document.querySelector("footer").hidden = false;
if (!main.querySelector(SCOPES.doubts)) byId("scope").value = "changes";
for (const [id, value] of history.state?.choices ?? []) byId(id).value = value;
byId("tags").checked = history.state?.tags ?? true;
showView();
goTo(history.state?.place);
main.focus({ preventScroll: true });
