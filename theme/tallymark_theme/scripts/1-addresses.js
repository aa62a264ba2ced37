// The addresses of the archive's pages and data, from any page of the site.

const ASSETS = new URL(".", document.currentScript.src);
const loadedScripts = new Map();
let isFlat;

// `path` is a Markdown file of the archive. Only a site without directory URLs links to index.html.
function pageAddress(path, anchor) {
  isFlat ??= [...document.querySelectorAll('a[href$="index.html"]')].some((link) => (
    link.origin === location.origin && !link.closest("article")
  ));
  const page = isFlat ? path.replace(/\.md$/, ".html") : path.replace(/(\/index)?\.md$/, "/");
  return new URL(`../../${page}${anchor ? `#${anchor}` : ""}`, ASSETS).href;
}

function historyAddress(anchor) {
  return pageAddress(TESTS_PAGE, anchor);
}

// An anchor that a page may lack until its script has run is written as `?at=`, or a strict build
// would call the link broken.
function restoreAnchor(link) {
  Object.assign(link, { hash: link.search.slice("?at=".length), search: "" });
}

function loadScript(name) {
  if (!loadedScripts.has(name)) {
    loadedScripts.set(name, new Promise((onload, onerror) => {
      document.head.append(Object.assign(make("script"), { src: new URL(name, ASSETS), onload, onerror }));
    }));
  }
  return loadedScripts.get(name);
}

// Data changes with every run, so a copy from before this page was opened will not do.
async function loadData(name) {
  await loadScript(`${name}.js?${Math.round(performance.timeOrigin)}`);
  return window.tallymarkData[name];
}
