// The page reads and filters without this. It adds the search and each row's link, and opens what
// a link points into.
const MOST_UNFOLDED = 500; // Laying out thousands of rows would stall each keystroke.
const section = document.getElementById("rows");
const search = section?.querySelector("input[type=search]");
const showAll = document.getElementById("show-all");
const rows = [...document.querySelectorAll("#rows li")];
const texts = rows.map((row) => searchable(row.textContent));

function filterRows() {
  const wanted = searchable(search.value).split(/\s+/).filter(Boolean);
  const chosen = section.querySelector("[name=show]:checked");
  rows.forEach((row, n) => (row.hidden = !wanted.every((word) => texts[n].includes(word))));
  const matching = rows.filter((row) => !row.hidden);
  const found = matching.filter((row) => !chosen.value || row.dataset.class === chosen.value);
  const elsewhere = wanted.length ? matching.length - found.length : 0;
  const isFiltered = wanted.length > 0 || chosen !== showAll;
  for (const list of section.querySelectorAll(".list")) {
    list.hidden = wanted.length > 0 && !list.querySelector("li:not([hidden])");
    list.open = isFiltered && found.length <= MOST_UNFOLDED;
  }
  section.classList.toggle("searching", wanted.length > 0);
  section.querySelector("[role=status]").textContent = isFiltered ? [
    `${found.length.toLocaleString("en")} found`,
    wanted.length ? ` for “${search.value.trim()}”` : "",
    chosen.value ? ` under ${chosen.nextElementSibling.textContent}` : "",
    elsewhere ? `, and ${elsewhere.toLocaleString("en")} in other classes.` : ".",
  ].join("") : "";
  section.querySelector(".filtered button").hidden = !elsewhere;
}

function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.closest("#rows .list")) return;
  showAll.checked = true;
  search.value = "";
  filterRows();
  const fold = target.closest("details");
  if (fold) fold.open = true;
  target.scrollIntoView();
}

if (section) {
  search.hidden = false;
  section.addEventListener("input", filterRows);
  section.querySelector(".filtered button").addEventListener("click", () => showAll.click());
  for (const row of rows) if (row.id) row.append(rowLink(row.id));
  addEventListener("hashchange", reveal);
  reveal();
}

let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const fold of folded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
});
