"use strict";

// `Data` in page.rs describes these.
const { inputs, settings, edits, methods, rows, examples } =
  JSON.parse(document.getElementById("data").textContent);
const [METHOD, SETTING, BASE, DIFF, CYCLES, FRAME, SPILLS, EDITS] = Array(8).keys();
const diffs = new Map(examples);

const LINE_HEIGHT = 28;
const LINES_DRAWN = 24;
const MAX_DIFF_LINES = 3000;
// The least change in bytes of each bar on either side of zero.
const STEPS = [1, 2, 4, 8, 16, 32, 64, 256];

const byId = (id) => document.getElementById(id);
const nameOf = (row) => methods[row[METHOD]][0];
const withoutNamespaces = (name) => name.replace(/\b(?:[A-Z]\w*\.)+(?=[A-Z_<])/g, "");
const growth = (row) => row[DIFF] - row[BASE];
const grouped = (number) => number.toLocaleString("en");
const signed = (number) => (number > 0 ? "+" : "") + grouped(number);
const percent = (number) => (number ? `${number > 0 ? "+" : ""}${number.toFixed(1)}%` : "0%");
const tone = (change) => (change > 0 ? "bad" : change < 0 ? "good" : "muted");

// Strings among the children become text nodes, so no name is ever parsed as HTML.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const change = (title, value, format) => ({ title, value, format, isChange: true });
const columns = [
  { title: "Method", value: (row) => rankOfName(row[METHOD]) },
  { title: "Configuration", value: (row) => row[SETTING] },
  { title: "Base", value: (row) => row[BASE], format: grouped },
  change("Δ bytes", growth, signed),
  change("Δ size", (row) => (100 * growth(row)) / row[BASE], percent),
  change("Δ cycles", (row) => row[CYCLES] / 100, percent),
  change("Δ frame", (row) => row[FRAME], signed),
  change("Δ spills", (row) => row[SPILLS], signed),
];

// The rows come with the largest change first, and `order` stays so until a column is chosen.
const state = { order: [...rows.keys()], shown: [], column: null, sign: 1, bar: null, edit: null, chosen: null };

let nameRanks;
function rankOfName(method) {
  if (!nameRanks) {
    nameRanks = new Uint32Array(methods.length);
    const names = methods.map(([name]) => withoutNamespaces(name));
    const sorted = [...methods.keys()].sort((a, b) => (names[a] < names[b] ? -1 : 1));
    sorted.forEach((each, rank) => (nameRanks[each] = rank));
  }
  return nameRanks[method];
}

function sortBy(column) {
  state.sign = state.column === column ? -state.sign : column.format ? -1 : 1;
  state.column = column;
  const keys = Float64Array.from(rows, (row) => state.sign * column.value(row));
  state.order.sort((a, b) => keys[a] - keys[b] || a - b);
  drawHeadings();
  filter();
}

const barOf = (row) => Math.sign(growth(row)) * (STEPS.findLastIndex((step) => step <= Math.abs(growth(row))) + 1);

let searchTexts;
function methodsMatching(text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return null;
  searchTexts ??= methods.map(([name, input]) => `${name} ${inputs[input].name}`.toLowerCase());
  return searchTexts.map((each) => words.every((word) => each.includes(word)));
}

function filter(wanted = state.chosen) {
  const matches = methodsMatching(byId("search").value);
  const setting = Number(byId("setting").value);
  const onlyExamples = byId("only-examples").checked;
  const counts = new Map();
  state.shown = state.order.filter((index) => {
    const row = rows[index];
    if (matches && !matches[row[METHOD]]) return false;
    if (setting >= 0 && row[SETTING] !== setting) return false;
    if (onlyExamples && !diffs.has(index)) return false;
    if (state.edit !== null && !((row[EDITS] >> state.edit) & 1)) return false;
    const bar = barOf(row);
    counts.set(bar, (counts.get(bar) ?? 0) + 1);
    return state.bar === null || state.bar === bar;
  });
  byId("count").textContent = `${grouped(state.shown.length)} shown`;
  byId("extent").style.height = `${state.shown.length * LINE_HEIGHT}px`;
  byId("list").scrollTop = 0;
  drawChart(counts);
  drawEdits();
  choose(state.shown.includes(wanted) ? wanted : state.shown.find((index) => diffs.has(index)) ?? state.shown[0]);
}

function drawChart(counts) {
  const tallest = Math.max(1, ...counts.values());
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  const bars = [];
  for (let bar = -STEPS.length; bar <= STEPS.length; bar++) {
    const count = counts.get(bar) ?? 0;
    const [least, next] = [STEPS[Math.abs(bar) - 1] ?? 0, STEPS[Math.abs(bar)]];
    const range = !next ? `${least} or more` : next - least > 1 ? `${least} to ${next - 1}` : least;
    const column = element("i", {});
    column.style.height = `${count && Math.max(2, (118 * count) / tallest)}px`;
    const onclick = () => {
      state.bar = state.bar === bar ? null : bar;
      filter();
    };
    const title = `${grouped(count)} methods ${bar < 0 ? "shrank" : "grew"} by ${range} bytes`;
    const label = element("small", {}, signed(Math.sign(bar) * least));
    const properties = { className: tone(bar), title, onclick, ariaPressed: state.bar === bar };
    bars.push(element("button", properties, count ? compact.format(count) : "", column, label));
  }
  byId("chart").replaceChildren(...bars);
}

function drawEdits() {
  const buttons = edits.map(([description, count, example], index) => {
    const words = description.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
    const onclick = () => {
      state.edit = state.edit === index ? null : index;
      filter(example);
    };
    const button = element("button", { onclick, ariaPressed: state.edit === index },
      element("span", { className: "number" }, grouped(count)), element("span", {}, ...words));
    button.style.setProperty("--share", `${(100 * count) / edits[0][1]}%`);
    return button;
  });
  byId("edits").replaceChildren(...buttons);
}

function drawHeadings() {
  const buttons = columns.map((column) => {
    const arrow = state.column !== column ? "" : state.sign > 0 ? " ↑" : " ↓";
    const properties = { className: column.format ? "number" : "", onclick: () => sortBy(column) };
    return element("button", properties, column.title + arrow);
  });
  byId("headings").replaceChildren(element("span", {}), ...buttons);
}

function drawLines() {
  const first = Math.max(0, Math.floor(byId("list").scrollTop / LINE_HEIGHT) - 6);
  const lines = state.shown.slice(first, first + LINES_DRAWN).map((index) => {
    const row = rows[index];
    const figures = columns.slice(2).map(({ value, format, isChange }) =>
      element("span", { className: `number ${isChange ? tone(value(row)) : ""}` }, format(value(row))));
    const className = index === state.chosen ? "line chosen" : "line";
    return element("div", { className, onclick: () => choose(index) },
      element("span", { className: "mark", title: "A dot marks a diff on this page" }, diffs.has(index) ? "•" : ""),
      element("code", { title: nameOf(row) }, withoutNamespaces(nameOf(row))),
      element("span", { className: "muted" }, settings[row[SETTING]].name), ...figures);
  });
  byId("lines").style.top = `${first * LINE_HEIGHT}px`;
  byId("lines").replaceChildren(...lines);
}

function choose(index) {
  state.chosen = index;
  drawLines();
  byId("detail").hidden = index === undefined;
  if (index === undefined) return;
  const [name, input, token] = methods[rows[index][METHOD]];
  const method = `--method 0x${token.toString(16).padStart(8, "0")}`;
  byId("name").textContent = name;
  byId("command").textContent =
    `tatsu asmdiffs ${inputs[input].arguments} ${method} ${settings[rows[index][SETTING]].arguments}`;
  byId("diff").replaceChildren(diffs.has(index) ? sideBySide(diffs.get(index))
    : element("p", { className: "muted" }, "This page holds the diffs of the methods with a dot. The command above prints this one."));
  byId("diff").scrollTop = 0;
}

function sideBySide(unified) {
  const table = element("table", {});
  const cell = (text, className) => element("td", { className: text === undefined ? "" : className }, text ?? "");
  const headings = (...texts) => table.append(element("tr", {}, ...texts.map((text) => element("th", {}, text))));
  let removed = [];
  let added = [];
  const flush = () => {
    for (let at = 0; at < Math.max(removed.length, added.length); at++) {
      table.append(element("tr", {}, cell(removed[at], "removed"), cell(added[at], "added")));
    }
    [removed, added] = [[], []];
  };
  const lines = unified.trimEnd().split("\n");
  for (const line of lines.slice(0, MAX_DIFF_LINES)) {
    const text = line.slice(1);
    const starts = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (line[0] === "-") removed.push(text);
    else if (line[0] === "+") added.push(text);
    else flush();
    if (starts) headings(`Base, from line ${starts[1]}`, `Diff, from line ${starts[2]}`);
    else if (line[0] === "@") headings(line.replaceAll("@", ""), "");
    else if (line[0] === " ") table.append(element("tr", {}, cell(text, ""), cell(text, "")));
  }
  flush();
  if (lines.length > MAX_DIFF_LINES) headings("The command above prints the rest.", "");
  return table;
}

function step(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const position = state.shown.indexOf(state.chosen) + by;
  if (state.shown[position] === undefined) return;
  event.preventDefault();
  const list = byId("list");
  const top = position * LINE_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 2 * LINE_HEIGHT - list.clientHeight));
  choose(state.shown[position]);
}

settings.forEach(({ name }, value) => byId("setting").append(element("option", { value }, name)));
for (const id of ["search", "setting", "only-examples"]) byId(id).oninput = () => filter();
byId("list").onscroll = drawLines;
byId("list").onkeydown = step;
byId("copy").onclick = () => {
  getSelection().selectAllChildren(byId("command"));
  navigator.clipboard?.writeText(byId("command").textContent);
};
drawHeadings();
filter();
