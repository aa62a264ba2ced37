// Makes tables scroll, and long ones sort and filter.

const SORT_FROM_ROWS = 6;
const FILTER_FROM_ROWS = 15;

function dressTable(table) {
  const rows = [...(table.tBodies[0]?.rows ?? [])];
  const headers = [...(table.tHead?.rows[0].cells ?? [])];
  table.className = "tm-table";
  const scroller = make("div", "tm-scroll");
  scroller.tabIndex = 0;
  table.replaceWith(scroller);
  scroller.append(table);
  headers.forEach((header, column) => {
    sizeColumn(rows.map((row) => row.cells[column]).filter(Boolean));
    if (rows.length >= SORT_FROM_ROWS && header.textContent.trim()) addSort(header, column, rows);
  });
  if (rows.length >= FILTER_FROM_ROWS) scroller.before(filterFor(rows));
}

// Browsers squeeze a column of sentences to a word a line before they let a table scroll.
function sizeColumn(cells) {
  const longest = cells.reduce((most, cell) => Math.max(most, cell.textContent.length), 0);
  for (const cell of cells) cell.classList.add(longest <= 20 ? "tm-short" : "tm-prose");
}

function addSort(header, column, rows) {
  const button = make("button");
  button.append(...header.childNodes);
  header.append(button);
  const words = new Intl.Collator("en", { numeric: true });
  button.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of header.parentNode.cells) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = rows.map((row) => {
      const text = row.cells[column].textContent;
      return { row, text, number: numberIn(text) };
    });
    keyed.sort((a, b) => {
      const bothNumbers = a.number !== null && b.number !== null;
      return sign * (bothNumbers ? a.number - b.number : words.compare(a.text, b.text));
    });
    const body = rows[0].parentNode;
    for (const { row } of keyed) body.append(row);
  });
}

function filterFor(rows) {
  const input = make("input");
  input.type = "search";
  input.placeholder = "Filter rows";
  input.setAttribute("aria-label", "Filter the rows of the table below");
  const count = make("span", "", `${rows.length} rows`);
  count.setAttribute("role", "status");
  input.addEventListener("input", () => {
    const wanted = input.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = row.textContent.toLowerCase();
      row.hidden = !wanted.every((word) => text.includes(word));
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  });
  const filter = make("div", "tm-filter");
  filter.append(input, count);
  return filter;
}
