// One test's history: its strip of runs, and its panel on the tests' page.

const RUNS_IN_A_LIST = 20;
const RUNS_AT_ONCE = 120;
const STATUS_WORDS = {
  pass: "passed", fail: "failed", "known-fail": "failed as expected", blocked: "skipped",
  open: "not run", unoracled: "asserted nothing",
};

function moreButton(words, act) {
  const button = make("button", "tm-copy", words);
  button.addEventListener("click", act);
  return button;
}

function linkTo(href, text, className) {
  return Object.assign(make("a", className, text), { href });
}

function stateChip(state, words = state) {
  const chip = make("span", "tm-chip", words);
  chip.dataset.state = state;
  return chip;
}

// Null before the first reckoning.
async function loadTests() {
  const data = await loadData("tests");
  if (!data) return null;
  const runs = data.runs.map(([page, date, flags]) => ({ page, date, flags, href: pageAddress(page) }));
  const { id, anchor, history, file, line, seconds } = data.columns;
  const tests = id.map((name, n) => ({
    id: name, anchor: anchor[n], history: history[n], file: file[n], line: line[n], seconds: seconds[n],
    ...data.details[n],
  }));
  return { ...data, runs, tests };
}

// One for each run, oldest first.
function marksOf(test, data) {
  const marks = data.histories[test.history].stretches.flatMap(([runs, state, status]) => Array(runs).fill({
    state: state ?? "absent", status, words: state ? STATUS_WORDS[status] ?? status : "not in the run",
  }));
  return marks.map((mark, place) => ({ ...mark, run: data.runs[place] }));
}

// The last, but for partial runs that left the test out.
function markNow(test, data) {
  return marksOf(test, data)[data.histories[test.history].now];
}

function cellOf({ state, status, run }, tag) {
  const cell = make(tag, run.flags.includes("stale") ? "tm-stale" : "");
  Object.assign(cell.dataset, { state, status: status ?? "" });
  return cell;
}

function smallStrip(test, data) {
  const marks = marksOf(test, data).slice(-RUNS_IN_A_LIST);
  const strip = Object.assign(make("span", "tm-strip"), { role: "img", ariaLabel: tally(marks) });
  strip.title = strip.ariaLabel;
  strip.append(...marks.map((mark) => cellOf(mark, "span")));
  return strip;
}

function tally(marks) {
  const counts = new Map();
  for (const { words } of marks) counts.set(words, (counts.get(words) ?? 0) + 1);
  const runs = marks.length === 1 ? "1 run" : `${marks.length} runs`;
  return `${runs}: ${[...counts].map(([words, count]) => `${count} ${words}`).join(", ")}`;
}

function foundItem(test, data) {
  const item = make("li");
  item.append(linkTo(`#${test.anchor}`, test.id), " ", smallStrip(test, data));
  return item;
}

function largeStrip(test, marks, most) {
  const strip = make("p", "tm-strip");
  strip.append(...marks.slice(-most).map((mark) => {
    const { run, words, status } = mark;
    const title = `${run.date}: ${words}${run.flags ? ` (${run.flags})` : ""}`;
    // A reckoning only counts its passes, so those have no row to lead to.
    const href = status && status !== "pass" ? `${run.href}#${test.anchor}` : run.href;
    return Object.assign(cellOf(mark, "a"), { href, title, ariaLabel: title });
  }));
  if (marks.length > most) {
    strip.prepend(moreButton("Earlier", () => strip.replaceWith(largeStrip(test, marks, Infinity))));
  }
  return strip;
}

function testPanel(test, data) {
  const marks = marksOf(test, data);
  const ran = marks.filter((mark) => mark.status && mark.status !== "open");
  const seen = ran.length ? ran : marks.filter((mark) => mark.status);
  const isGone = "gone" in test;
  const last = isGone ? marks[test.gone] : markNow(test, data);
  const caveat = last.run.flags.includes("stale") ? ", by stale results" : "";
  const changes = seen.filter((mark, place) => mark.words !== seen[place - 1]?.words);
  const now = isGone
    ? [stateChip("absent", "went away"), ` last seen on ${last.run.date}: ${last.words}`]
    : [stateChip(last.state), ` ${last.words} since ${test.since ?? changes.at(-1).run.date}${caveat}`];
  const [path, address] = data.files[test.file];
  const place = path && (test.line ? `${path}:${test.line}` : path);
  const source = test.line && address;
  const promises = (test.promises ?? []).map((at) => {
    const [id, title, state, anchor] = data.promises[at];
    const line = make("div");
    line.append(stateChip(state), " ", linkTo(`${data.runs.at(-1).href}#${anchor}`, id), ` ${title}`);
    return line;
  });
  const facts = make("dl");
  for (const [name, parts] of [
    ["Now", now],
    ["Reason", test.reason && [test.reason]],
    ["Source", place && [source ? linkTo(source + test.line, place) : place]],
    ["Took", test.seconds && [`${test.seconds} s`]],
    ["Promises", !isGone && (promises.length ? promises : ["None is tied to it."])],
    ["Runs", [largeStrip(test, marks, RUNS_AT_ONCE), make("small", "", `Oldest first. ${tally(marks)}.`)]],
    ["Changes", changes.slice(-8).reverse().map((mark) => make("div", "", `${mark.run.date}: ${mark.words}`))],
  ]) {
    if (!parts) continue;
    facts.append(make("dt", "", name), make("dd"));
    facts.lastChild.append(...parts);
  }
  const panel = make("section", "tm-panel tm-test");
  panel.append(Object.assign(make("h2", "", test.id), { tabIndex: -1 }), facts);
  return panel;
}
