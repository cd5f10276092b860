// Rounds, progress and mastery, around the cards that card.js draws.

const $ = (selector) => document.querySelector(selector);
const { cards, objectives } = JSON.parse($("#data").textContent);
const byId = new Map(cards.map((card) => [card.id, card]));

// All pages on one site, or on one disk, share this store. So it is read again before each change,
// and what it holds of other pages' questions is kept.
const STORE = "nearmark-self-checks-1";
let state = { results: [], unticked: [], round: null };
let results = new Map();

function load() {
  try {
    state = { ...state, ...JSON.parse(localStorage.getItem(STORE)) };
    results = new Map(state.results);
  } catch {} // The browser forbids storage, and progress lasts until the page closes.
}

function change(update) {
  const { round } = state;
  load();
  state.round = round;
  update();
  state.results = [...results];
  try {
    localStorage.setItem(STORE, JSON.stringify(state));
  } catch {}
}

const chosen = () => cards.filter((card) => !state.unticked.includes(card.topic));
const missed = () => chosen().filter((card) => results.get(card.id) === false);

function begin(pool) {
  // Unseen questions come first, then missed ones.
  const rank = (card) => (results.has(card.id) ? 1 + results.get(card.id) : 0);
  const ranked = shuffled(pool).sort((a, b) => rank(a) - rank(b));
  const ids = ranked.slice(0, Number($("#length").value)).map((card) => card.id);
  change(() => (state.round = { ids, at: 0, marks: [] }));
  showQuestion();
}

function showQuestion() {
  const { ids, at, marks } = state.round;
  const card = byId.get(ids[at]);
  const element = make("nearmark-card");
  const offerNext = () => {
    const answered = typeof marks[at] === "boolean";
    $("#next").textContent = !answered ? "Skip" : at + 1 < ids.length ? "Next" : "Finish";
    $("#next").className = answered ? "main" : "";
  };
  element.card = card;
  element.addEventListener("answered", ({ detail: right }) => {
    change(() => results.set(card.id, (marks[at] ??= right)));
    offerNext();
  });
  offerNext();
  $("#question").replaceChildren(element);
  $("#round h2").textContent = `Question ${at + 1} of ${ids.length}: ${card.topic}`;
  $("#round .bar span").style.width = `${(100 * at) / ids.length}%`;
  $("#home").hidden = true;
  $("#round").hidden = false;
  $("#round h2").focus();
}

function next() {
  if (state.round.at + 1 === state.round.ids.length) return endRound();
  change(() => state.round.at++);
  showQuestion();
}

function endRound() {
  const marks = state.round.marks.filter((mark) => typeof mark === "boolean");
  const right = marks.filter(Boolean).length;
  change(() => (state.round = null));
  $("#summary h2").textContent = `${right} of ${marks.length} right at the first attempt`;
  $("#summary p").textContent =
    right < marks.length ? "Retry the ones you missed, now or another day." : "Nothing to retry.";
  $("#summary").hidden = !marks.length;
  showHome();
  $(marks.length ? "#summary h2" : "h1").focus();
}

function showHome() {
  $("#round").hidden = true;
  $("#home").hidden = false;
  $("#start").disabled = !chosen().length;
  $("#retry").disabled = !missed().length;
  $("#retry").textContent = `Retry what I missed (${missed().length})`;
  $("#mastery").replaceChildren(...objectives.map(masteryRow));
}

function masteryRow([id, text]) {
  const marks = cards.filter((card) => card.objectives.includes(id)).map((c) => results.get(c.id));
  const [right, wrong] = [true, false].map((mark) => marks.filter((m) => m === mark).length);
  const part = (tone, count) =>
    make("span", { class: tone, style: `width: ${(100 * count) / marks.length}%` });
  const bar = make("div", { class: "bar" }, part("right", right), part("wrong", wrong));
  const count = `${right} of ${marks.length} right${wrong ? `, ${wrong} missed` : ""}`;
  const name = make("span", {}, make("b", {}, id), ` ${text}`);
  return make("li", {}, name, make("div", {}, bar, make("small", {}, count)));
}

function topicRow(topic) {
  const box = make("input", { type: "checkbox" });
  box.checked = !state.unticked.includes(topic);
  box.onchange = () => {
    change(() => {
      state.unticked = state.unticked.filter((other) => other !== topic);
      if (!box.checked) state.unticked.push(topic);
    });
    showHome();
  };
  const count = cards.filter((card) => card.topic === topic).length;
  const size = make("span", { class: "quiet" }, `${count} question${count === 1 ? "" : "s"}`);
  return make("label", {}, box, topic, size);
}

$("#start").onclick = () => begin(chosen());
$("#retry").onclick = () => begin(missed());
$("#next").onclick = next;
$("#stop").onclick = endRound;
$("#forget").onclick = () => {
  if (!confirm("Forget which questions you have answered?")) return;
  change(() => cards.forEach((card) => results.delete(card.id)));
  $("#summary").hidden = true;
  showHome();
};

// Chromium gives a page on disk an empty store, and drops its writes, if the page asks before the
// browser has registered it. The answer to any query about locks comes only after that.
Promise.allSettled([navigator.locks?.query()]).then(() => {
  load();
  $("#topics").append(...[...new Set(cards.map((card) => card.topic))].map(topicRow));
  if (state.round?.ids.every((id) => byId.has(id))) showQuestion();
  else showHome();
});
