// Everything that a student wrote reaches the page as text nodes, never as HTML.

const $ = (selector) => document.querySelector(selector);
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
const tidy = (points) => (points === null ? "undecided" : Number(points.toFixed(4)));

async function ask(action, body = {}) {
  const headers = { "X-Nearmark-Token": new URLSearchParams(location.search).get("token") };
  const response = await fetch(action, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server does not answer. Start `nearmark mark` again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Requests go one at a time, in the order of the keys that caused them.
let queue = Promise.resolve();
let waiting = 0;
function inTurn(task, recover = () => {}) {
  waiting++;
  $("#saved").textContent = "Saving…";
  queue = queue
    .then(task)
    .catch(async (error) => {
      $("#problem").textContent = `Not saved. ${error.message}`;
      await recover();
    })
    .catch(() => {})
    .then(() => --waiting || ($("#saved").textContent = $("#problem").textContent ? "" : "All saved"));
}
addEventListener("beforeunload", (event) => waiting && event.preventDefault());

// Written answers. `mark` is what the page shows, and `stored` is what the server last confirmed.

let question = null;
let answers = [];
let at = 0;

async function load(asked) {
  const handle = asked === question && answers[at]?.handle;
  const loaded = (await ask("answers", { question: asked.id })).answers;
  question = asked;
  answers = loaded.map((answer) => ({ ...answer, stored: answer.mark }));
  at = Math.max(answers.findIndex((answer) => (handle ? answer.handle === handle : !answer.mark)), 0);
  $("#prompt").textContent = flowing(question.prompt);
  $("#model").textContent = question.model;
  $("#rubric").replaceChildren(
    ...question.rubric.map(([text, points], index) => {
      const box = element("input", { type: "checkbox", onchange: () => toggle(index) });
      const key = index < 9 ? element("kbd", {}, index + 1) : "";
      return element("label", {}, box, key, text, element("b", {}, points));
    }),
  );
  $("#written").hidden = !answers.length;
  if (answers.length) draw();
}

function draw() {
  const { text, mark, outdated } = answers[at];
  const met = question.rubric.filter(([item]) => mark?.items.includes(item));
  const points = tidy(met.reduce((sum, [, worth]) => sum + worth, 0));
  const done = answers.filter((answer) => answer.mark).length;
  $("#progress").textContent = `${done} of ${answers.length} marked`;
  $("#written .bar span").style.width = `${(100 * done) / answers.length}%`;
  $("#position").textContent = `Answer ${at + 1} of ${answers.length}`;
  $("#points").textContent = mark ? `${points} / ${question.points}` : "Not marked";
  const shown = flowing(text) || "(blank)";
  if ($("#answer").textContent !== shown) $("#answer").textContent = shown;
  $("#outdated").hidden = !outdated || Boolean(mark);
  $("#outdated").textContent = `Changed since it was marked, so mark it again. ${
    outdated?.comment ? `The comment was: ${outdated.comment}` : ""
  }`;
  document.querySelectorAll("#rubric input").forEach((box, index) => {
    box.checked = met.includes(question.rubric[index]);
  });
  if (document.activeElement !== $("#comment")) $("#comment").value = mark?.comment ?? answers[at].draft ?? "";
  $("#blanks").hidden = !blanks().length;
  $("#blanks span").textContent = `Give 0 to ${blanks().length} blank`;
}

// Students break long lines to fit a code cell. Lists and paragraphs keep their breaks.
const flowing = (text) => text.replace(/(?<=[^\n]{60})\n(?=[A-Za-z(])/g, " ");
const blanks = () => answers.filter((answer) => !answer.text && !answer.mark);

function save(which, mark) {
  const [asked, list] = [question, answers];
  $("#problem").textContent = "";
  which.forEach((answer) => (answer.mark = mark));
  draw();
  inTurn(
    async () => {
      const changes = which.map(({ handle, basis, stored }) => ({ handle, basis, shown: stored, mark }));
      const { states } = await ask("mark", { question: asked.id, changes });
      which.forEach((answer, index) => (answer.stored = states[index].mark));
    },
    async () => {
      which.forEach((answer) => (answer.mark = answer.stored));
      if (list !== answers) return;
      $("#comment").blur();
      draw();
      await load(asked);
    },
  );
}

const current = () => answers[at].mark ?? { items: [], comment: $("#comment").value };
const setItems = (items) => save([answers[at]], { ...current(), items });

function toggle(index) {
  const [item] = question.rubric[index];
  const { items } = current();
  setItems(items.includes(item) ? items.filter((other) => other !== item) : [...items, item]);
}

function go(index) {
  if (index >= 0 && index < answers.length) at = index;
  draw();
}

const KEYS = {
  a: () => setItems(question.rubric.map(([item]) => item)),
  0: () => setItems([]),
  u: () => save([answers[at]], null),
  b: () => blanks().length && save(blanks(), { items: [], comment: "" }),
  c: () => $("#comment").focus(),
  j: () => go(at + 1),
  k: () => go(at - 1),
  n() {
    const later = answers.findIndex((answer, index) => index > at && !answer.mark);
    go(later < 0 ? answers.findIndex((answer) => !answer.mark) : later);
  },
};
Object.assign(KEYS, { arrowright: KEYS.j, arrowleft: KEYS.k });

addEventListener("keydown", (event) => {
  if ($("#written").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (event.target === $("#comment")) return void (key === "escape" && event.target.blur());
  const action = KEYS[key] ?? (question.rubric[key - 1] && (() => toggle(key - 1)));
  if (!action) return;
  event.preventDefault();
  action();
});
document.querySelectorAll("[data-key]").forEach((button) => (button.onclick = KEYS[button.dataset.key]));
// A comment alone is no mark, so it waits for one. Nobody gets a 0 that was not given.
$("#comment").oninput = ({ target }) => {
  if (answers[at].mark) save([answers[at]], { ...current(), comment: target.value });
  else [answers[at].draft, $("#saved").textContent] = [target.value, "The comment is saved with its mark"];
};

// Overrides

function drawScores(student, { total, out_of, notes, rows }) {
  $("#total").textContent = `${tidy(total)} / ${out_of}`;
  $("#notes").textContent = notes.join("; ");
  $("tbody").replaceChildren(...rows.map((row) => scoreRow(student, row)));
}

function scoreRow(student, row) {
  const points = element("input", { type: "number", step: "any", ariaLabel: `New score for ${row.id}` });
  const reason = element("input", { size: 36, ariaLabel: `Reason for ${row.id}` });
  [points.value, reason.value] = [row.mark?.points ?? "", row.mark?.comment ?? ""];
  const send = (value) => {
    $("#problem").textContent = "";
    if (Number.isNaN(value)) return void ($("#problem").textContent = "Type the new score.");
    inTurn(
      async () => drawScores(student, await ask("override", { student, shown: row, points: value, reason: reason.value })),
      () => $("#problem").textContent.includes("elsewhere") && showScores(),
    );
  };
  const set = element("button", { onclick: () => send(points.valueAsNumber) }, "Save");
  const undo = element("button", { onclick: () => send(null), hidden: !row.mark }, "Undo");
  reason.onkeydown = points.onkeydown = (event) => void (event.key === "Enter" && set.click());
  const result = [element("b", {}, `${tidy(row.automatic)} / ${row.out_of} `), row.message.replaceAll("`", "")];
  const cells = [[element("code", {}, row.id)], result, [points], [reason], [set, " ", undo]];
  return element("tr", {}, ...cells.map((parts) => element("td", {}, ...parts)));
}

async function showScores() {
  const student = $("#student").value;
  const known = [...$("#students").options].some((option) => option.value === student);
  if (known) return drawScores(student, await ask("scores", { student }));
  $("tbody").replaceChildren();
  $("#total").textContent = $("#notes").textContent = "";
}
$("#student").oninput = () => inTurn(showScores);

inTurn(async () => {
  const { title, questions, students } = await ask("overview");
  $("h1").textContent = `Marking: ${title}`;
  $("#students").append(...students.map((value) => element("option", { value })));
  const open = (button, asked) => {
    [...$("nav").children].forEach((other) => (other.ariaPressed = other === button));
    $("#written").hidden = true;
    $("#overrides").hidden = Boolean(asked);
    if (asked) inTurn(() => load(asked));
  };
  const tab = (text, asked) => element("button", { onclick: (event) => open(event.target, asked) }, text);
  $("nav").append(...questions.map((asked) => tab(asked.id, asked)), tab("Override a score"));
  $("nav button").click();
});
