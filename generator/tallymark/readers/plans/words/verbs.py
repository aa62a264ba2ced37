"""The verbs that steps begin with."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CREATING = word_set("create generate scaffold introduce author draft new")
"""Their object is not there yet."""
CHANGING = word_set(
    """
    modify update edit change amend patch fix refactor rewrite extend adjust revise replace
    simplify tweak expand enhance rework bump correct tighten split redesign
    """
)
"""Their object is there already."""
REMOVING = word_set("delete remove drop rename move")
WRITING = word_set(
    """
    add write implement define wire register document append insert set expose build make put
    extract port integrate configure declare export plumb thread convert migrate enable
    disable handle support store persist inject hook wrap guard emit return render apply cover
    ensure
    """
)
"""They write to a file, whether it is there or not."""
MECHANICAL = word_set(
    """
    run rerun re-run verify confirm validate check commit push rename lint format smoke-test
    smoke retest re-verify rebase proofread curl
    """
)
_OTHER = word_set(
    """
    begin test install deploy release publish ship merge open read review inspect investigate audit
    research measure profile benchmark design decide choose identify find use switch upgrade clean
    improve optimize optimise reduce prepare setup initialize initialise copy call pass load parse
    show display send keep start stop finish complete allow prevent propagate provide include mark
    map sync restore backfill deprecate consolidate unify connect reproduce evaluate compare collect
    detect compute calculate resolve teach adapt align harden isolate centralize standardize
    normalize eliminate retire treat preserve reuse swap strip execute perform establish specify
    capture record gather survey assess analyze analyse examine explore separate route attach bind
    trim prune purge clear reset retain restrict limit enforce require reject accept announce notify
    land cut tag pin lock freeze seed provision spin stand bootstrap rebuild regenerate reorganize
    restructure relocate promote surface serve fetch save track log monitor instrument cache assert
    prove finalize polish tune compile package bundle clone download upload import mount link
    reconcile redirect decouple give let turn inline flatten collapse combine derive assign schedule
    develop train translate localize secure sanitize encrypt mock stub
    """
)
EDITING = CREATING | CHANGING | REMOVING | WRITING
_ALL = EDITING | MECHANICAL | _OTHER

BEFORE_AN_ORDER = r"(?:^\W*|[,:(\]] ?|\b(?:and|then|also|to|will|must|should) )"
"""After anything else a verb may be a noun, as in `Password change service`."""
_HTTP_METHOD = re.compile(r"\b(?:DELETE|PATCH)\b(?= +`?/| (?:endpoint|route|handler|request))")

_FOREIGN = re.compile(
    r"(?:cre|cri|agreg|adicion|a[ct]+ualiz|implement|modific|elimin|configur|integr|migr|refactoriz"
    r"|ajust|document|verific|valid|revis|instal|gener|alter)ar\b|(?:añadir|definir|remover|mover"
    r"|escribir|corregir|corrigir|créer|ajouter|supprimer|modifier|implémenter|mettre|corriger)\b"
    r"|(?:созд|добав|обнов|реализов|удал|исправ|настро|напис|провер|перен)\w{1,4}(?:ть|ти)\b"
    r"|新[增建]|添加|增加|[创創建][建立]|修[改复復正]|[删刪移]除|[实實][现現作]|更新|重[构構写]"
    r"|替换|[编編][写寫]|补充|接入|定义|统一|梳理|迁移|配置|完[善成]|优化|调整|拆分|引入|建立|支持"
    r"|运行|执行|确认|检查"
    # These languages put the verb last.
    r"|.{0,80}(?:する|追加|作成|実装|修正|削除|추가|구현|수정|생성|작성|삭제"
    r"| (?:erstellen|hinzufügen|anpassen|implementieren|entfernen|aktualisieren))[。.]?$",
    re.IGNORECASE,
)
_BEFORE_AN_OBJECT = re.compile(
    r"([A-Za-z][a-z-]{2,})(?<![^s]s)(?<![^e]ed)(?<!ing)(?<!ly) (?:the|an?|all|each|every|its) "
)
_NO_VERBS = word_set(
    """
    about across after against all and are because before between both but can did for from given
    how inside into not now once only over per should since than that then though through today
    under unlike until upon were what when whenever where whether which while why will with within
    without
    """
)
_PAST = re.compile(r"\W{0,6}[A-Za-z]{3,}ed\b")
_RULE = re.compile(r"\W{0,6}(?:do not|don't|never|no|keep|avoid|always|prefer|if|when)\b", re.I)
_EDIT = re.compile(r"\b(?:new|add|create|replace|remove)\b|新增|添加|추가|追加", re.I)
_OPENING = re.compile(
    r"(?:\W{0,4}(?:\[[^\]]{0,20}\]|\([^)]{0,20}\)|"
    r"(?:(?:I|we)(?:'ll| will)|then|first|second|third|fourth|fifth|next|finally|lastly|also"
    r"|manually)\b)){0,4}"
    r"[^\w`]{0,6}([a-z]+(?:-[a-z]+)?)\b(?![./_(]\w)",
    re.IGNORECASE,
)


def first_word(text: str) -> str:
    """The first word, past markers such as `[P]` and `Then`."""
    found = _OPENING.match(text)
    return found[1].lower() if found else ""


def is_order(text: str) -> bool:
    """Whether the text begins by telling someone to do something."""
    return first_word(text) in _ALL


def is_past(text: str) -> bool:
    """It begins as a report's `Added …` does."""
    return _PAST.match(text) is not None


def is_rule(text: str) -> bool:
    """It says how to work, or when, and not what to do."""
    return _RULE.match(text) is not None


def tells_of_an_edit(text: str) -> bool:
    """Anywhere in it."""
    return _EDIT.search(text) is not None


def looks_like_an_order(text: str) -> bool:
    """As `is_order`, for a verb that is not listed: only a verb comes before `the`."""
    found = _BEFORE_AN_OBJECT.match(text)
    return found is not None and found[1].lower() not in _NO_VERBS


def is_foreign_order(text: str) -> bool:
    """As `is_order`, by the commonest verbs of some other languages."""
    return _FOREIGN.match(text) is not None


def without_http_methods(text: str) -> str:
    """`DELETE /users` gives no order. The text keeps its length."""
    return _HTTP_METHOD.sub(lambda method: "x" * len(method[0]), text)
