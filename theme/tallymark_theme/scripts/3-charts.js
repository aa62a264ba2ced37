// Draws each chart from the table that the page holds, so that the two cannot disagree.

const SERIES_COLOURS = ["blue", "orange", "green", "violet", "pink", "teal", "red", "grey"];
const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star", "cross", "hexagon"];
const PATTERNS = {
  broken: "x", unbuilt: "+", unmeasured: "/", unjoined: "\\", unnamed: ".", undecided: "|",
  retirable: "-", waived: ".",
};

// Plotly reads tags, entities and `%{…}` in its labels.
function label(text) {
  return text.trim().replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function readChart(box) {
  const table = box.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  const columns = [...table.tHead.rows[0].cells].map((header, index) => ({
    name: header.textContent.trim(),
    chip: header.querySelector(".tm-chip"),
    texts: rows.map((row) => row.cells[index].textContent.trim()),
  }));
  const [axis, ...rest] = columns;
  const isLine = ["lines", "steps"].includes(box.dataset.shape);
  const days = axis.texts.map((text) => /^(\d{4}-\d\d-\d\d)( \d\d:\d\d)?$/.exec(text)?.[1]);
  // Over a day or two, a date axis would be ruled in fractions of a second.
  // Runs follow their commits, and a line over dates that do not would double back.
  const ascend = days.every((day, row) => day >= (days[row - 1] ?? ""));
  const dated = isLine && ascend && new Set(days).size > 3;
  return {
    shape: box.dataset.shape,
    isLine,
    dated,
    names: axis.texts,
    labels: axis.texts.map(label),
    x: dated ? axis.texts : rows.map((_, index) => index),
    links: rows.map((row) => row.cells[0].querySelector("a[href]")?.href),
    notes: (rest.find((column) => column.name === "Note")?.texts ?? rows.map(() => "")).map(label),
    series: rest.filter(({ name, texts }) => name !== "Note" && texts.some((t) => numberIn(t) !== null)),
  };
}

function traceOf(chart, { name, chip, texts }, index, style) {
  const own = chip && getComputedStyle(chip);
  const colour = own
    ? own.getPropertyValue("--tm-fill")
    : style.getPropertyValue(`--tm-${SERIES_COLOURS[index % SERIES_COLOURS.length]}`);
  const shape = own ? `${own.getPropertyValue("--tm-shape").replace(/["' ]/g, "")} ` : "";
  const trace = {
    name: shape + label(name),
    x: chart.x,
    y: texts.map(numberIn),
    hoverinfo: "text",
    hovertext: texts.map((text, row) =>
      [chart.labels[row], `${label(name)}: ${label(text)}`, chart.notes[row]].filter(Boolean).join("<br>")),
  };
  if (chart.isLine) {
    return {
      ...trace,
      type: "scatter",
      mode: "lines+markers",
      cliponaxis: false,
      connectgaps: true,
      line: { color: colour, width: 2, shape: chart.shape === "steps" ? "hv" : "linear" },
      marker: { symbol: SYMBOLS[index % SYMBOLS.length], size: texts.length > 60 ? 4 : 8 },
    };
  }
  const hatching = chip ? PATTERNS[chip.dataset.state] ?? "" : chart.notes.map((note) => (note ? "/" : ""));
  const pattern = { shape: hatching, fillmode: "overlay", fgcolor: style.getPropertyValue("--tm-card"), size: 7 };
  return { ...trace, type: "bar", marker: { color: colour, pattern } };
}

// Thousands of passes would flatten what is left to a line. The legend brings them back.
function setAsideTowering(chart, traces) {
  const done = traces[chart.series.findIndex(({ chip }) => chip?.dataset.state === "verified-done")];
  const peaks = traces.filter((trace) => trace !== done).map((trace) => Math.max(...trace.y));
  const rest = peaks.reduce((sum, peak) => sum + peak, 0);
  if (done && rest && Math.max(...done.y) > 5 * rest) {
    Object.assign(done, { visible: "legendonly", name: `${done.name} (click to show)` });
  }
}

function axesOf(chart, width, line) {
  const every = Math.ceil(chart.x.length / Math.max(2, Math.floor(width / (chart.labels[0].length * 8 + 30))));
  const ticks = chart.x.filter((_, index) => index % every === 0);
  const across = chart.dated
    ? { type: "date", tickangle: 0, nticks: Math.max(3, Math.floor(width / 110)) }
    : { tickvals: ticks, ticktext: ticks.map((index) => chart.labels[index]), tickangle: 0 };
  const texts = chart.series.flatMap((series) => series.texts);
  const small = texts.every((text) => Number.isInteger(numberIn(text) ?? 0) && numberIn(text) < 4);
  const common = { fixedrange: true, automargin: true, zeroline: false };
  return {
    xaxis: { ...common, ...across, showgrid: false, linecolor: line },
    yaxis: {
      ...common,
      gridcolor: line,
      rangemode: "tozero",
      ticklabelstandoff: 6,
      ticksuffix: texts.some((text) => text.endsWith("%")) ? "%" : "",
      ...(small && { dtick: 1 }),
    },
  };
}

function layoutOf(chart, plot, style) {
  const [faint, line] = ["--tm-faint", "--tm-line"].map((name) => style.getPropertyValue(name));
  const noted = chart.x.map((x, row) => ({ x, text: chart.notes[row] })).filter(({ text }) => text);
  const ruled = chart.shape === "bars" && chart.series.length === 1 ? [] : noted;
  return {
    ...axesOf(chart, plot.clientWidth, line),
    barmode: chart.shape === "stack" ? "stack" : "group",
    bargap: chart.x.length < 4 ? 0.7 : 0.2,
    font: { family: style.fontFamily, size: 12, color: faint },
    hovermode: "closest",
    legend: { orientation: "h", x: 0, y: -0.14, yanchor: "top", traceorder: "normal" },
    showlegend: chart.series.length > 1 || chart.shape === "stack",
    margin: { l: 8, r: 16, t: 26, b: 8 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    shapes: ruled.map(({ x }) => ({
      type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { color: faint, width: 1, dash: "dot" },
    })),
    // More would overlap. Every note is in its point's tooltip, and in the table.
    annotations: (noted.length > 3 ? [] : noted).map(({ x, text }) => ({
      x, text, yref: "paper", y: 1, yanchor: "bottom", showarrow: false,
      xanchor: chart.x.indexOf(x) < chart.x.length / 2 ? "left" : "right",
    })),
  };
}

// Bars that lie under their names, so that long paths fit a phone. Each series lies on the last.
function asRanking(chart, traces, layout, width) {
  const { xaxis, yaxis } = layout;
  const most = Math.floor(width / 7);
  const name = (text, y) => ({
    text: label(text.length > most ? `…${text.slice(1 - most)}` : text),
    y, yshift: 6, yanchor: "bottom", x: 0, xref: "paper", xanchor: "left", showarrow: false,
  });
  return [
    traces.map((trace) => ({ ...trace, x: trace.y, y: trace.x, orientation: "h", width: 0.34 })),
    {
      ...layout,
      xaxis: yaxis,
      yaxis: { ...xaxis, visible: false, range: [chart.x.length - 0.6, -0.75] },
      barmode: "overlay",
      legend: { ...layout.legend, y: 1, yanchor: "bottom" },
      annotations: chart.names.map(name),
    },
  ];
}

async function drawChart(box) {
  const chart = readChart(box);
  if (!chart.series.length) return;
  // The script is several megabytes, so only a page with a chart asks for it.
  await loadScript("plotly.min.js");
  const isNew = !box.querySelector(".tm-plot");
  if (isNew) makeRoom(box, chart);
  const plot = box.querySelector(".tm-plot");
  const style = getComputedStyle(box);
  const traces = chart.series.map((series, index) => traceOf(chart, series, index, style));
  setAsideTowering(chart, traces);
  const options = { responsive: true, displayModeBar: false, showSendToCloud: false };
  const figure = [traces, layoutOf(chart, plot, style)];
  const shaped = chart.shape === "ranking" ? asRanking(chart, ...figure, plot.clientWidth) : figure;
  await Plotly.react(plot, ...shaped, options);
  if (!isNew) return;
  plot.on("plotly_click", ({ points }) => {
    const link = chart.links[points[0].pointNumber];
    if (link) location.href = link;
  });
}

// The table is folded away only once there is a chart to take its place.
function makeRoom(box, chart) {
  const [title, ...rest] = box.children;
  const plot = make("div", chart.links.some(Boolean) ? "tm-plot tm-linked" : "tm-plot");
  if (chart.shape === "ranking") plot.style.height = `${80 + 36 * chart.x.length}px`;
  plot.setAttribute("role", "img");
  plot.setAttribute("aria-label", `Chart: ${title.textContent}. Its numbers follow as a table.`);
  const numbers = make("details", "tm-fold");
  numbers.append(make("summary", "", "The numbers"), ...rest);
  box.append(plot, numbers);
}

function drawCharts() {
  document.querySelectorAll(".tm-page .tm-chart").forEach(drawChart);
}
