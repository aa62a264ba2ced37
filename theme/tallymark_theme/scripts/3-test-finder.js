// The tests' page: finds any test, and shows the runs of the one that the address names.

const FOUND_AT_ONCE = 25;

async function dressTests(finder) {
  const data = await loadTests();
  for (const test of data.tests) test.words = searchable(test.id);
  startFinder(finder, { ...data, byAnchor: new Map(data.tests.map((test) => [test.anchor, test])) });
}

function startFinder(finder, data) {
  const input = Object.assign(make("input"), { type: "search", placeholder: "Find a test" });
  const among = make("select");
  input.ariaLabel = "Find a test by a part of its name";
  among.ariaLabel = "Among which tests";
  among.append(new Option("All tests", ""), ...data.lists.map(([name, title]) => new Option(title, name)));
  const count = Object.assign(make("span"), { role: "status" });
  const [filter, shown, found] = [make("div", "tm-filter"), make("div"), make("div", "tm-found")];
  filter.append(input, among, count);
  finder.replaceChildren(filter, found, shown);

  function search(most = FOUND_AT_ONCE) {
    const words = wordsOf(input.value);
    const list = data.lists.find(([name]) => name === among.value);
    const tests = list ? list[2].map((place) => data.tests[place]) : data.tests;
    const asked = list || words.length;
    const matches = asked ? tests.filter((test) => words.every((w) => test.words.includes(w))) : [];
    count.textContent = asked ? `${matches.length.toLocaleString("en")} found` : "";
    const items = make("ul");
    items.append(...matches.slice(0, most).map((test) => foundItem(test, data)));
    found.replaceChildren(...(matches.length ? [items] : []));
    if (matches.length > most) found.append(moreButton("Show more", () => search(most * 4)));
  }

  function follow() {
    const name = location.hash.slice(1);
    const test = data.byAnchor.get(name);
    shown.replaceChildren();
    if (test) shown.append(testPanel(test, data));
    else if (name.startsWith("row-")) {
      shown.append(make("p", "tm-note", "No run that leads up to this site's commit has a test at that address. If it was a promise, it is gone."));
    } else if (name.startsWith("all-")) {
      [input.value, among.value] = ["", name.slice(4)];
      search();
      filter.scrollIntoView({ block: "center" });
    }
    shown.querySelector("h2")?.focus({ preventScroll: true });
    shown.firstChild?.scrollIntoView({ block: "center" });
  }

  filter.addEventListener("input", () => search());
  addEventListener("hashchange", () => finder.isConnected && follow());
  for (const link of finder.closest(".tm-page").querySelectorAll(".tm-test-lists li a")) {
    const test = data.byAnchor.get(link.hash.slice(1));
    if (test) link.parentNode.append(smallStrip(test, data));
  }
  follow();
}
