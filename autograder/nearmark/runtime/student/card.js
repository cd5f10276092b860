// <nearmark-card>: one self-check question, in a notebook or on the quiz page.
// Its `card` property, or `data-card` as JSON, holds HTML that Nearmark has already escaped.
// It fires "answered" on the first attempt, with whether that was right.

const make = (tag, attributes = {}, ...children) => {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "innerHTML" || name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
};

const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

// Takes 0.5, 0,5 and 1/2. Not 1,000, which people read in two ways.
const readNumber = (text) => {
  const parts = text.replaceAll("\u2212", "-").split("/").map((part) => part.trim());
  const isNumber = (part) =>
    /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(part) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(part);
  if (parts.length > 2 || !parts.every(isNumber)) return NaN;
  const [top, bottom = 1] = parts.map((part) => Number(part.replace(",", ".")));
  return top / bottom;
};

class NearmarkCard extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    this.card ??= JSON.parse(this.dataset.card);
    this.version = Math.floor(Math.random() * this.card.versions.length);
    this.attachShadow({ mode: "open" });
    this.draw();
  }

  draw() {
    const { kind, versions } = this.card;
    const { prompt, options } = versions[this.version];
    this.done = false;
    this.rows = [];
    this.status = make("div", { role: "status" });
    this.giveUp = make("button", { hidden: "", onclick: () => this.finish("") }, "Show the answer");
    const check = make("button", { class: "main", onclick: () => this.check() }, "Check");
    const renew = make("button", { onclick: () => this.renew() }, "New numbers");
    this.shadowRoot.replaceChildren(
      make("style", {}, CARD_STYLE),
      make("div", { id: "prompt", innerHTML: prompt }),
      make(
        "div",
        { role: "group", "aria-labelledby": "prompt" },
        ...(kind === "select-all" ? [make("p", { class: "lead" }, "Select all that apply.")] : []),
        ...(kind === "number" ? [this.field()] : shuffled(options).map((o) => this.row(o))),
      ),
      this.status,
      make("div", { class: "actions" }, ...(kind === "choice" ? [] : [check]), this.giveUp),
    );
    if (versions.length > 1) this.giveUp.after(renew);
    this.checkButton = check;
    // What may scroll sideways on a phone must be in reach of the keyboard.
    for (const wide of this.shadowRoot.querySelectorAll("#prompt :is(pre, table)")) wide.tabIndex = 0;
  }

  field() {
    const onkeydown = (event) => void (event.key === "Enter" && this.check());
    this.input = make("input", { type: "text", autocomplete: "off", size: 12, onkeydown });
    return make("label", { class: "field" }, "Your answer", this.input);
  }

  row(option) {
    const text = make("span", { innerHTML: option.answer });
    const row = { option, why: make("div", { class: "why", hidden: "" }) };
    if (this.card.kind === "choice") {
      row.control = make("button", { class: "option", onclick: () => this.pick(row) }, text);
    } else {
      row.box = make("input", { type: "checkbox", onclick: () => !this.done });
      row.control = make("label", { class: "option" }, row.box, text);
    }
    row.element = make("div", { class: "row" }, row.control, row.why);
    this.rows.push(row);
    return row.element;
  }

  pick(row) {
    if (this.done) return;
    this.explain(row);
    this.conclude(row.option.right, "Not that one. Try again.");
    // The explanation stands under its option, so a screen reader is told it here.
    this.status.append(make("div", { class: "spoken", innerHTML: row.option.why }));
  }

  check() {
    if (this.done) return;
    if (this.card.kind === "number") return this.checkNumber();
    const chosen = this.rows.filter((row) => row.box.checked);
    if (!chosen.length) return this.say("", "Tick at least one option.");
    const wrong = chosen.filter((row) => !row.option.right);
    const missing = this.rows.some((row) => row.option.right && !row.box.checked);
    wrong.forEach((row) => this.explain(row));
    const problem = wrong.length ? "You ticked a wrong option." : "A right option is missing.";
    this.conclude(!wrong.length && !missing, `${problem} Try again.`);
  }

  checkNumber() {
    const value = readNumber(this.input.value);
    if (!Number.isFinite(value)) return this.say("", "Type a number, such as 2.5 or 3/4.");
    const { options } = this.card.versions[this.version];
    const match = options.find(({ answer, reach }) => Math.abs(answer - value) <= reach);
    this.conclude(Boolean(match?.right), "Not quite. Try again.", match?.why);
  }

  conclude(right, problem, why) {
    if (right) this.finish("right");
    else this.say("wrong", problem, why);
    this.giveUp.hidden = right;
    if (!this.tried) this.dispatchEvent(new CustomEvent("answered", { detail: right }));
    this.tried = true;
  }

  finish(tone) {
    this.done = true;
    this.rows.forEach((row) => this.explain(row));
    const key = this.card.versions[this.version].options.find((option) => option.right);
    if (this.card.kind === "number") {
      this.say(tone, `${tone ? "Right: it is" : "The answer is"} ${key.answer}.`, key.why);
    } else {
      this.say(tone, tone ? "Right." : "Each option is explained above.");
    }
    // Focus must not be lost with the button that holds it.
    if ([this.giveUp, this.checkButton].includes(this.shadowRoot.activeElement)) {
      this.status.tabIndex = -1;
      this.status.focus();
    }
    this.giveUp.hidden = this.checkButton.hidden = true;
  }

  explain({ element, option, why }) {
    element.className = `row ${option.right ? "right" : "wrong"}`;
    why.innerHTML = option.why;
    why.prepend(make("b", {}, option.right ? "\u2713 Yes." : "\u2717 No."));
    why.hidden = false;
  }

  say(tone, text, why = "") {
    this.status.className = tone;
    this.status.replaceChildren(make("b", {}, text), make("div", { innerHTML: why }));
  }

  renew() {
    this.version = (this.version + 1) % this.card.versions.length;
    this.draw();
    this.shadowRoot.querySelector("input, button").focus();
  }
}

if (!customElements.get("nearmark-card")) customElements.define("nearmark-card", NearmarkCard);
