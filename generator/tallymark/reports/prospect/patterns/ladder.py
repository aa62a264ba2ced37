"""Things that plans set out to write, and what already does them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tallymark.reports.prospect.patterns.reading import phrase

LANGUAGES = {
    **dict.fromkeys(("py", "pyproject.toml", "requirements.txt"), "Python"),
    **dict.fromkeys(("js", "jsx", "mjs", "ts", "tsx", "vue", "package.json"), "JavaScript"),
    **dict.fromkeys(("go", "go.mod"), "Go"),
    **dict.fromkeys(("rs", "Cargo.toml"), "Rust"),
    **dict.fromkeys(("rb", "Gemfile"), "Ruby"),
    **dict.fromkeys(("java", "pom.xml"), "Java"),
}
"""By a file's extension, or a manifest's name."""

_WRITES = r"(?:write|implement|build|create|add|hand-?roll|roll)"
_OWN = r"(?: (?:a|an|the|our|own|new|custom|simple|small|minimal|tiny|generic|basic|in-memory))*"
# As in "Create `retry.py` with a retry helper".
_IN_A_FILE = r"(?: `[^`\n]{1,120}` with)?"


@dataclass(frozen=True)
class Wheel:
    """Something that has been invented already."""

    words: re.Pattern[str]
    standard: Mapping[str, str] = field(default_factory=dict)
    """By language, as are the next two."""
    platform: Mapping[str, str] = field(default_factory=dict)
    one_line: Mapping[str, str] = field(default_factory=dict)
    packages: tuple[str, ...] = ()


def _writing(thing: str, or_else: str = "") -> re.Pattern[str]:
    words = rf"{_WRITES}{_IN_A_FILE}{_OWN} `?(?:{thing})(?! (?:tests?|cases?|for tests))"
    return phrase(f"{words}|{or_else}" if or_else else words)


WHEELS = (
    Wheel(
        _writing(r"csv (?:parser|reader|writer|tokeni[sz]er)"),
        standard={"Python": "`csv`", "Go": "`encoding/csv`", "Ruby": "`CSV`"},
        packages=("papaparse", "csv-parse", "csv", "commons-csv"),
    ),
    Wheel(
        _writing(r"json (?:parser|tokeni[sz]er)"),
        standard={"Python": "`json`", "Go": "`encoding/json`", "JavaScript": "`JSON.parse`"},
        packages=("serde_json", "jackson-databind", "gson"),
    ),
    Wheel(
        _writing(r"toml parser"), standard={"Python": "`tomllib`"}, packages=("toml", "smol-toml")
    ),
    Wheel(
        _writing(r"yaml parser"), packages=("pyyaml", "js-yaml", "yaml", "yaml.v3", "serde_yaml")
    ),
    Wheel(
        _writing(r"markdown (?:parser|renderer)"),
        packages=("markdown-it-py", "markdown-it", "markdown", "marked", "remark", "goldmark"),
    ),
    Wheel(
        _writing(
            r"(?:command-line |cli )?(?:argument|arg|flag) parser",
            or_else=r"parse (?:the )?(?:`?\w+\.argv`?|arguments|flags) (?:by hand|manually)",
        ),
        standard={"Python": "`argparse`", "Go": "`flag`", "JavaScript": "`util.parseArgs`"},
        packages=("click", "typer", "commander", "yargs", "cobra", "clap"),
    ),
    Wheel(
        _writing(r"(?:url|query[- ]string) parser"),
        standard={"Python": "`urllib.parse`", "Go": "`net/url`", "JavaScript": "`URL`"},
    ),
    Wheel(
        _writing(r"(?:uuid|unique id) generator"),
        standard={"Python": "`uuid.uuid4`", "JavaScript": "`crypto.randomUUID`"},
        packages=("uuid",),
    ),
    Wheel(
        _writing(r"lru cache|memoi[sz](?:e|ation) (?:decorator|helper|wrapper)"),
        standard={"Python": "`functools.lru_cache`"},
        packages=("lru-cache", "golang-lru", "lru", "caffeine"),
    ),
    Wheel(
        _writing(r"deep[-_ ]?(?:copy|clone)(?: \w+)?"),
        standard={"Python": "`copy.deepcopy`", "JavaScript": "`structuredClone`"},
    ),
    Wheel(
        _writing(r"(?:thread|worker) pool"),
        standard={"Python": "`concurrent.futures`", "Java": "`ExecutorService`"},
        packages=("rayon", "p-limit", "piscina"),
    ),
    Wheel(
        _writing(r"logging (?:framework|library)|logger class"),
        standard={"Python": "`logging`", "Go": "`log/slog`", "Ruby": "`Logger`"},
        packages=("pino", "winston", "tracing"),
    ),
    Wheel(
        _writing(r"event emitter"), standard={"JavaScript": "`EventTarget`"}, packages=("blinker",)
    ),
    Wheel(
        _writing(
            r"(?:retry\w*`?|(?:exponential )?backoff)"
            r" (?:helper|wrapper|decorator|loop|logic|util\w*)"
        ),
        packages=("tenacity", "backoff", "stamina", "p-retry", "async-retry", "retry-go"),
    ),
    Wheel(
        _writing(r"(?:schema validator|validation (?:framework|library))"),
        packages=("pydantic", "jsonschema", "zod", "ajv", "joi", "yup"),
    ),
    Wheel(
        _writing(r"templat(?:e|ing) engine"),
        standard={"Go": "`text/template`", "Ruby": "`ERB`"},
        packages=("jinja2", "handlebars", "ejs", "nunjucks", "tera"),
    ),
    Wheel(
        _writing(r"(?:debounce|throttle) (?:helper|function|utility)"),
        packages=("lodash", "lodash-es", "es-toolkit"),
    ),
    Wheel(
        _writing(r"date[- ]?picker"),
        platform={"JavaScript": 'The browser\'s `<input type="date">`'},
    ),
    Wheel(
        _writing(r"modal (?:system|framework|manager)"),
        platform={"JavaScript": "The browser's `<dialog>`"},
    ),
    Wheel(
        _writing(r"(?:currency|number|relative[- ]time) formatter"),
        platform={"JavaScript": "`Intl`"},
    ),
    Wheel(
        _writing(r"(?:left-?pad|string padding) (?:helper|function|utility|module)"),
        one_line={"Python": "`text.rjust(width)`", "JavaScript": "`text.padStart(width)`"},
    ),
    Wheel(
        _writing(r"(?:list|array) (?:dedup\w*|de-dup\w*) (?:helper|function|utility|module)"),
        one_line={"Python": "`list(dict.fromkeys(items))`", "JavaScript": "`[...new Set(items)]`"},
    ),
)
