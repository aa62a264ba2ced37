"""The English that stands around a name, and what it tells. Each pattern ends or begins at it."""

import re

from tallymark.evidence.planning.statements import Role
from tallymark.readers.plans.statements.prose import CODE, FILE
from tallymark.readers.plans.words.verbs import BEFORE_AN_ORDER as _ORDER

_KIND = (
    r"(?:functions?|methods?|class(?:es)?|structs?|interfaces?|types?|enums?|traits?|helpers?"
    r"|handlers?|components?|hooks?|constants?|fixtures?|dataclass|constructor|fn|func)"
)
_THE = rf"(?:(?:the|its|our|both|private|public|internal|old|legacy|unused|dead|{_KIND}) )*"
# A verb goes on over a list, as in "remove `a`, `b` and `c`".
_LIST = rf"(?:{CODE}(?: \([^()]*\))?(?:,? and |, | ?/ ?){_THE})*"
_ADJECTIVES = r"(?:(?!(?:to|in|of|for|on|from|calls?|\w+ing) )[\w-]+ ){0,3}"
HEDGE = re.compile(
    r"\b(?:if|whether|unless|e\.g|such as|for example|optional\w*|maybe|possibly|may|might|could"
    r"|would|any|not|no|never|don't|without|instead of|rather than|new)\b"
)
HEDGE_AFTER = re.compile(r"[^.;]{0,30}?\b(?:or (?:equivalent|similar|wh\w+|the)|if)\b|[ (]+new\b")
# In "update the `retry_limit` docs", the name only describes something else.
IS_WHOLE = re.compile(
    rf"(?: {_KIND})?\s*(?:$|[^\w\s-]|- |(?:to|in|into|from|so|and|with|at|by|for|which|that|as|on"
    r"|is|has|entirely|signature|body|around|after|before|when|inside|calls?)\b)"
)
_VERBS: tuple[tuple[Role, str], ...] = (
    ("creates", r"\b(?:renam|mov|extract|split|replac|refactor|convert|turn)\w* .*\b(?:into|as) "),
    ("creates", rf"\b(?:(?:renam|mov|extract|chang)\w* .*{CODE}.* to |replac\w* .* with )"),
    ("creates", rf"{CODE} ?(?:→|->) ?"),
    ("re-signs", r"\b(?:chang|updat|extend|modify|widen)\w* the (?:signatures?|return type) of "),
    ("re-signs", rf"\b(?:add|remove|drop) (?:[\w{CODE}]+ ){{1,4}}(?:param\w*|arg\w*) (?:to|from) "),
    ("renames", rf"{_ORDER}rename "),
    ("removes", rf"{_ORDER}(?:remove|delete|drop) "),
    ("exists", r"\b(?:existing|current) (?:\w+ )?"),
    ("exists", rf"{_ORDER}(?:modify|update|edit|change|fix|patch|refactor|rewrite|extend|adjust) "),
    ("exists", rf"{_ORDER}(?:replace|simplify|rework|split|move|inline|reuse|find|locate|teach) "),
    ("exists", rf"{_ORDER}(?:wrap|optimi[sz]e|speed up|memoi[sz]e|deprecate|tighten|guard) "),
    ("creates", rf"\b(?:add|create|implement|define|introduce|write|extract)s?:? {_ADJECTIVES}"),
    ("creates", rf"\b(?:declare|expose|export|build|new|named|called)s?:? {_ADJECTIVES}"),
)
CUES = [(role, re.compile(rf"(?:{words}){_THE}{_LIST}$")) for role, words in _VERBS]
PLACE = re.compile(rf"\b(?:in|inside|within|(?:end|top|start|body) of) {_THE}{_LIST}$")
ADDED_TO = re.compile(rf"\b(?:add|append|insert)\b.* to {_THE}$")
CALLED = re.compile(
    rf"\b(?:call|call to|invoke|use|using|calling|via|through|import) {_THE}{_LIST}$"
)
CALL_VERB = re.compile(rf"\b(?:call|call to|invoke|calling) {_THE}{_LIST}$")
# Several words, with no module before them, and none of JavaScript's globals or React's hooks.
IS_OWN = re.compile(
    r"(?:self\.|this\.)?(?!(?:set|clear)(?:Timeout|Interval|Immediate)|use[A-Z]|request\w+Frame"
    r"|structuredClone|queueMicrotask|(?:en|de)codeURI|parse(?:Int|Float))\w*[a-z0-9][A-Z_]\w+(?:\(|$)"
)
FROM_A_LIBRARY = re.compile(rf"(?: {_KIND})? \(?(?:from|of|on) (?!{FILE})")
NOUN_BEFORE = re.compile(rf"\b{_KIND} $")
NOUN_AFTER = re.compile(rf" {_KIND}\b")
ITS_FILE = re.compile(
    rf"(?: {_KIND})?,?(?: \(| \(?(?:(?:defined|found|located) )?(in|from|at) ){FILE}"
)
OPENS_WITH_A_FILE = re.compile(rf"\W*in {FILE}")
IS_THERE = re.compile(
    rf"(?: {_KIND})?(?: \(?(?:in )?{FILE}\)?)?,? (?:which )?(?:already|currently|is defined in)\b"
)
TAKES_MORE = re.compile(
    rf"(?: {_KIND})?(?: in {FILE})?(?:'s)? (?:signature\b|(?:so (?:that )?it |to |now )"
    r"(?:also )?(?:accept|take|require)s?\b|(?:take|require) |gains? (?:\S+ ){1,3}(?:param|arg))"
)
MADE_TO = re.compile(rf"{_ORDER}(?:make|have) {_THE}$")
OF_TODAY = re.compile(rf"[\w {FILE}]*\b(?:today|currently|right now|at the moment|is where)\b")
IS_SUBJECT = re.compile(rf"^\W*{_THE}$")
NOW = re.compile(rf"(?: {_KIND})? now ")
DOES = re.compile(rf"(?: {_KIND})? in {FILE} (?:needs|has|is|does|\w+s) ")
LEADS_TO = re.compile(
    rf"\b(?:(?:hook|wire|plug|pass|thread|feed|plumb|integrate)\b.* (?:in)?to|mirror"
    rf"|(?:pattern|style|example) (?:of|in|from)|same (?:way )?as|similar to) {_THE}$"
)
WRITES = re.compile(r"\b(?:add|create|implement|define|introduce|write|extract|new|will)\b")
KEEPS_CALLERS = re.compile(r"\b(?:optional\w*|default\w*|keyword|variadic|backward\w*|alias)\b")
HAS_A_DEFAULT = re.compile(r"\w\?:|[^=!<>]=[^=>]")
UNUSED_BEFORE = re.compile(
    r"\b(?:(?:unused|dead|unreferenced|uncalled)(?: code:?)?|(?:nothing|nobody) (?:calls|uses)) "
    rf"{_THE}{_LIST}$"
)
UNUSED_AFTER = re.compile(
    rf"(?: {_KIND})?(?: \(?(?:(?:in|from) )?{FILE}\)?)?[ ,:;(—\u2013-]+"
    r"(?:(?:which|that|it|as|since|because|is|it's|has|are|completely|entirely) )*"
    r"(?:unused|dead code|never (?:used|called)|(?:not|isn't) (?:used|called)(?: anywhere|\W*$)"
    r"|no longer (?:used|called)|(?:no|zero) (?:remaining )?(?:callers|users|uses|references)"
    r"|nothing (?:calls|uses))"
)
BECOMES_UNUSED = re.compile(
    r"\b(?:now|once|after|becomes?|imports?|param\w*|arg\w*|variables?|outside|production|here)\b"
)
