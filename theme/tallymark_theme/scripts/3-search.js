// Adds tests, promises, plans and tickets to the site's own search, found by any part of a name.
// The site's index holds whole words only, and would be slow with a word for each test.

const HITS_AT_ONCE = 8;
// For each theme: its search field, and what it lists its own results in.
const SEARCH_BOXES = [
  ["[data-md-component=search-query]", ".md-search-result > .md-search-result__list:last-child"],
  ["#mkdocs-search-query", "#mkdocs-search-results"],
];
let allNames;

function wordsOf(query) {
  return searchable(query).split(/\s+/).filter(Boolean);
}

async function readNames() {
  const [names, data] = await Promise.all([loadData("names"), loadTests()]);
  const latest = data?.runs.at(-1);
  const standing = (words) => (latest.flags.includes("stale") ? `${words} (stale results)` : words);
  return [
    ...names.map(([kind, title, detail, state, page]) => ({ kind, title, detail, state, page })),
    ...(data?.promises ?? []).map(([detail, title, state, anchor, kind]) => (
      { kind, title, detail, state: standing(state), page: latest.page, anchor }
    )),
    ...(data?.tests ?? []).map((test) => ({
      kind: "test", title: test.id, detail: "", page: TESTS_PAGE, anchor: test.anchor,
      get state() { return "gone" in test ? "went away" : standing(markNow(test, data).words); },
    })),
  ].map((name) => Object.assign(name, { words: searchable(`${name.title}\n${name.detail}`) }));
}

// A name that ends with the query comes first, so that ENG-1 is not lost among ENG-10 to ENG-199.
function hitsFor(query, names) {
  const words = wordsOf(query);
  const hits = words.length ? names.filter((name) => words.every((w) => name.words.includes(w))) : [];
  const isExact = (name) => `${name.words}\n`.includes(`${words.join(" ")}\n`);
  return [...hits.filter(isExact), ...hits.filter((name) => !isExact(name))];
}

// Material's classes give a hit its look, and its place for the arrow keys and Enter.
function hitItem({ kind, title, detail, state, page, anchor }) {
  const article = make("article", "md-search-result__article md-typeset");
  article.dataset.mdScore = "1e9";
  const facts = [kind[0].toUpperCase() + kind.slice(1), state, detail !== title && detail];
  article.append(make("h2", "", title), make("p", "", facts.filter(Boolean).join(" · ")));
  const link = linkTo(pageAddress(page, anchor), "", "md-search-result__link");
  link.append(article);
  const item = make("li", "md-search-result__item");
  item.dataset.bsDismiss = "modal"; // Closes the search of MkDocs' own theme.
  item.append(link);
  return item;
}

async function showHits(input, own, most = HITS_AT_ONCE) {
  const names = input.value ? await (allNames ??= readNames()) : [];
  const hits = hitsFor(input.value, names);
  own.parentNode.querySelector(".tm-hits")?.remove();
  if (!hits.length) return;
  const list = make("ol", "md-search-result__list");
  list.append(...hits.slice(0, most).map(hitItem));
  const count = make("div", "md-search-result__meta", `${hits.length.toLocaleString("en")} found by name `);
  if (hits.length > most) count.append(moreButton("Show more", () => showHits(input, own, most * 5)));
  const box = make("div", "tm-hits");
  box.append(count, list);
  own.before(box);
}

// On the document, since a theme may put its search box after this script.
function joinSearch() {
  for (const [field, results] of SEARCH_BOXES) {
    const update = ({ target }) => {
      const own = target?.matches?.(field) && document.querySelector(results);
      if (own) showHits(target, own);
    };
    document.addEventListener("input", update);
    document.addEventListener("focusin", update);
    // A theme fills the field from `?q=` with no event.
    addEventListener("load", () => update({ target: document.querySelector(field) }));
  }
  document.addEventListener("reset", () => document.querySelector(".tm-hits")?.remove());
}
