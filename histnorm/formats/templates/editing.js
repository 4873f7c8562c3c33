// Editing: each token is an element, and the server says what becomes of it. `review` is its state.

const dialog = document.querySelector("dialog");
const tokens = [...main.querySelectorAll("p > *")];
const first = review.volumes[review.volume].first;
let pending = Promise.resolve(), waiting = 0, isJoining = false, queuePosition = -1;

const numberOf = word => first + tokens.indexOf(word);
const isPair = word => Boolean(tokens[numberOf(word) - first + 1]?.hidden);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function say(message, failed = false) {
  Object.assign(byId("status"), { textContent: message, className: failed ? "editing failed" : "editing" });
}

// The server

async function call(path, body) {
  const options = body === undefined ? {}
    : { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${path}?volume=${review.volume}&since=${review.version}`, options).catch(() => null);
  // After a restart on the same port, the secret in this page's address is no longer right.
  byId("gone").hidden = Boolean(response) && response.status !== 403;
  if (!byId("gone").hidden) throw new Error("the server has gone");
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

const ask = async (path, body) => (await call(path, body)).json();

// Actions take turns, so that quick keys each meet the page as the one before has left it.
function inTurn(action) {
  waiting += 1;
  pending = pending.then(action).catch(error => say(`Not done: ${error.message}.`, true)).then(() => waiting -= 1);
}

function show(state) {
  if (!(state.version >= review.version)) return;
  Object.assign(review, state);
  const template = document.createElement("template");
  for (const [markup, numbers] of Object.entries(state.marks)) {
    template.innerHTML = markup;
    showSpelling(template.content.querySelectorAll("ins"));
    for (const number of numbers) replace(number - first, template.content.firstChild, state.gaps[number]);
  }
  const { words, occurrences, percent } = review.progress;
  byId("left").textContent = `${plural(words, "word")} left in ${plural(occurrences, "place")} · ${percent}% done`;
  byId("undo").disabled = !review.decisions;
  Object.assign(byId("lost"), { hidden: !review.lost.length, textContent: `${review.lost.length} not applied` });
  hits = null;
  findStops();
}

// The second of two joined tokens is hidden, and has no space before it.
function replace(at, model, gap) {
  const old = tokens[at];
  if (old.isEqualNode(model)) return;
  old.replaceWith(tokens[at] = model.cloneNode(true));
  const before = tokens[at].previousSibling;
  if (model.hidden && before?.nodeType === Node.TEXT_NODE) before.remove();
  if (old.hidden && !model.hidden) tokens[at].before(gap);
  if (old === current) select(tokens[model.hidden ? at - 1 : at]);
}

function visit(number) {
  const volume = review.volumes.findLastIndex(each => each.first <= number);
  if (volume !== review.volume) return location.assign(`?volume=${volume}&order=${byId("order").value}#${number}`);
  select(tokens[number - first - tokens[number - first].hidden]);
  reveal(current, side(current) ? "center" : "nearest");
}

// The dialogue

function open(question, lines, confirmation) {
  byId("question").textContent = question;
  byId("lines").replaceChildren(...lines);
  Object.assign(byId("confirm"), { textContent: confirmation, hidden: !confirmation });
  dialog.returnValue = "";
  dialog.showModal();
  byId("lines").scrollTop = 0;
  if (confirmation) byId("confirm").focus();
  return new Promise(resolve => dialog.onclose = () => {
    main.focus({ preventScroll: true });
    resolve(dialog.returnValue);
  });
}

function concordanceLine(name, { before, word, after }, ...note) {
  return element(name, element("span", before), element("b", word), element("span", after), element("small", note));
}

const shownOf = ({ total, lines }) => total > lines.length ? ` The first ${lines.length} are shown.` : "";

// Deciding

function decide(formOf, joins = false) {
  const everywhere = byId("all").checked;
  byId("all").checked = false;
  isJoining = false;
  main.focus({ preventScroll: true });
  inTurn(async () => {
    const form = current && formOf(reading(current));
    if (!form) return;
    const request = { token: numberOf(current), form, pair: joins || isPair(current), everywhere };
    if (everywhere && !await confirmed(request)) return say("Nothing was changed.");
    const { original } = reading(current), entry = review.queue[queuePosition];
    say("Saving…");
    show(await ask("decide", [request]));
    say(`Saved in ${review.file}: ${joins ? reading(current).original : original} → ${form}${everywhere ? ", for all" : ""}.`);
    const same = review.queue.findIndex(each => each.word === entry?.word);
    if (byId("order").value === "queue") visitQueue(same < 0 ? Math.max(queuePosition, 0) : same);
    else step(1);
  });
}

async function confirmed(request) {
  const found = await ask("concordance", request);
  const lines = found.lines.map(line => concordanceLine("div", line, `now ${line.now} · ${line.place}`));
  const exempt = found.exempt ? ` Your own form stays in ${plural(found.exempt, "other")}.` : "";
  const question = `Write “${request.form}” in ${plural(found.total, "place")}?${shownOf(found)}${exempt}`;
  return open(question, lines, "Decide for all");
}

function type(form, joins) {
  isJoining = joins;
  byId("form").value = form;
  byId("form").focus();
  byId("form").select();
}

function join() {
  const next = tokens[numberOf(current) - first + 1];
  if (next?.parentNode !== current.parentNode) return say("There is no word here to join.", true);
  if (isPair(current) || isPair(next)) return say("Only two words can be joined.", true);
  type(reading(current).form + reading(next).form, true);
  say(`Press Enter to write this for “${reading(current).original} ${reading(next).original}”.`);
}

async function undo() {
  const state = await ask("undo", []), [one, ...others] = state.undone;
  show(state);
  say(one ? `Undone: ${one}${others.length ? `, and ${others.length} more` : ""}.` : "There is nothing to undo.");
  if (state.token !== null) visit(state.token);
}

function move(direction) {
  let at = current ? numberOf(current) - first + direction : firstThat(tokens, token => side(token.hidden ? token.previousElementSibling : token) >= 0);
  while (tokens[at]?.hidden) at += direction;
  if (tokens[at]) visit(first + at);
}

// The queue

function visitQueue(position) {
  if (!review.queue.length) return;
  queuePosition = (position + review.queue.length) % review.queue.length;
  visit(review.queue[queuePosition].token);
}

async function showQueue() {
  const lines = review.queue.map(({ word, form, places }, position) => Object.assign(
    concordanceLine("button", { before: word, word: "→", after: form }, plural(places, "place")), { value: position },
  ));
  const position = await open(`Most worth your time: ${byId("left").textContent}`, lines);
  if (!position) return;
  choose("order", "queue");
  visitQueue(Number(position));
}

// Retraining and exporting

async function whileBusy(button, message, work) {
  button.disabled = true;
  say(message);
  await pending;
  await work().catch(error => say(`Not done: ${error.message}.`, true));
  button.disabled = false;
}

async function learn() {
  const found = await ask("learn", []);
  say(`Retrained: ${plural(found.total, "word")} would change.`);
  if (!found.total) return;
  const boxes = found.lines.map(() => Object.assign(element("input"), { type: "checkbox", checked: true }));
  const lines = found.lines.map((line, at) => concordanceLine("label", line, boxes[at], ` ${line.now} → `, element("b", line.form)));
  inTurn(async () => {
    if (!await open(`Retraining would change ${plural(found.total, "undecided word")}.${shownOf(found)}`, lines, "Apply those that are ticked")) return;
    const chosen = found.lines.filter((_, at) => boxes[at].checked), before = review.decisions;
    show(await ask("apply", chosen.map(({ token, form }) => ({ token, form, pair: false, everywhere: false }))));
    say(`Saved in ${review.file}: ${plural(review.decisions - before, "word")}.`);
  });
}

async function download() {
  const response = await call("export", byId("format").value);
  const [name, warning] = ["X-Name", "X-Warning"].map(key => decodeURIComponent(response.headers.get(key) ?? ""));
  if (response.status !== 204) {
    const href = URL.createObjectURL(await response.blob());
    Object.assign(element("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  say(`Exported as ${name}${warning && `, but ${warning}`}.`, Boolean(warning));
}

// Controls

hooks.candidate = (form, content) => Object.assign(element("button", content), { onclick: () => decide(() => form) });
hooks.selected = () => {
  document.querySelector("fieldset").disabled = false;
  isJoining = false;
  if (document.activeElement !== byId("form")) byId("form").value = "";
};
hooks.step = direction => {
  if (byId("order").value !== "queue") return false;
  visitQueue(queuePosition < 0 ? 0 : queuePosition + direction);
  return true;
};
const now = action => waiting ? inTurn(action) : action();
Object.assign(keys, {
  n: () => now(() => step(1)),
  p: () => now(() => step(-1)),
  ArrowRight: () => now(() => move(1)),
  ArrowLeft: () => now(() => move(-1)),
  a: () => decide(({ form }) => form),
  k: () => decide(({ original }) => original),
  e: () => current && type(waiting ? "" : reading(current).form, false),
  j: () => current && (waiting ? say("Wait for the last decision, and press j again.", true) : join()),
  l: () => byId("all").click(),
  u: () => inTurn(undo),
  q: showQueue,
});
for (const rank of [1, 2, 3, 4, 5]) keys[rank] = () => decide(({ candidates }) => candidates[rank - 1]?.[0]);
for (const [id, key] of Object.entries({ accept: "a", keep: "k", join: "j", undo: "u", queue: "q" })) byId(id).onclick = keys[key];
byId("actions").onsubmit = event => {
  const form = byId("form").value;
  event.preventDefault();
  decide(() => form, isJoining);
};
byId("form").onkeydown = event => {
  if (event.key !== "Escape") return;
  isJoining = false;
  byId("form").value = "";
  say("");
};
byId("learn").onclick = event => whileBusy(event.target, "Retraining on your decisions…", learn);
byId("export").onclick = event => whileBusy(event.target, "Exporting…", download);
byId("lost").onclick = () => open("These decisions were not applied, since their words were not found", review.lost.map(line => element("p", line)));
byId("format").append(...review.formats.map(name => new Option(name || "as the source", name)));
byId("volume").append(...review.volumes.map(({ name }, at) => new Option(`Part ${at + 1}: ${name}`, at, false, at === review.volume)));
byId("volume").hidden = review.volumes.length < 2;
byId("volume").onchange = event => location.assign(`?volume=${event.target.value}`);

document.body.classList.add("editable");
show(review);
if (!history.state && location.hash) {
  byId("order").value = new URLSearchParams(location.search).get("order") ?? "text";
  visit(Number(location.hash.slice(1)));
}
// This shows what another tab has decided, and finds out when the server has gone.
(async function watch() {
  await ask("changes").then(show, () => {});
  setTimeout(watch, 1000);
})();
