"""Tells from a heading what a section is for."""

import re
from functools import lru_cache
from typing import Literal

from tallymark.sources.plans.outline import Node
from tallymark.sources.plans.verbs import EDITING, first_word

Role = Literal["work", "changes", "acceptance", "checks", "log", "aside", "plain"]

# Work that is not this plan's to do, whatever the headings below call it.
_LEFT_OUT = re.compile(
    r"^(future|deferred|out.of.scope|not (in scope|doing)|non-?goals?|what (we.re |we are |is )?not"
    r"|rollback|troubleshooting|alternatives?|rejected|discarded|what already|fuera de)"
    r"|不做|非目标|回滚|やらない|対象外"
)
# The first that matches decides, so `Implementation notes` is an aside and `Test plan` no work.
_ROLES: list[tuple[Role, str]] = [
    (
        "acceptance",
        r"acceptance|success (criteria|metrics?|signals?|measures?|indicators?)|^success$"
        r"|definition of (done|success)|done (when|criteria|means)|^dod$|quality gates?|^gates?$"
        r"|(exit|completion|done) (criteria|checklist|gate)|expected (outcome|result)s?"
        r"|sign-?off|completion checks?|(quality|security|review|pre-\w+) checklist|stop conditions"
        r"|criterios? de|critérios de|critères d|akzeptanz|abnahme|критерии|验收|驗收"
        r"|de éxito|de sucesso|de succès|erfolgskriterien|完成标准|受け入れ|完了条件|完了基準"
        r"|成功(标准|指标)|완료 (조건|기준)|성공 기준",
    ),
    (
        "checks",
        r"^((automated|manual|final|post-\w+) )?(verif(y|ication)|validation|testing|qa)\b"
        r"|^tests?$|\btest(ing)? (plan|strategy|scenarios?|cases|checklist|matrix|approach)"
        r"|how to (test|verify)|to reproduce|^repro(duction)?( steps)?$|^checkpoint"
        r"|independent test|^verifica|^vérification|^pruebas|^проверка"
        r"|^验证|^驗證|^测试|^検証|^テスト|^검증|^테스트",
    ),
    ("log", r"^progress\b|\blog$|change ?log|^(revision|history)|^(current )?status|进度|進捗"),
    (
        "aside",
        r"\b(decisions?|alternatives?|risks?|questions?|assumptions?|constraints?|principles?"
        r"|references?|notes?|considerations?|trade-?offs?|findings|rationale|legend|examples?"
        r"|non-?goals?|appendix|glossary|retrospective|consequences|benefits|prerequisites"
        r"|discoveries|learnings|lessons|insights|invariants|mitigations?|options?|edge cases)$"
        r"|^(key |design |technical |open |resolved )*(decisions?|questions?|risks?)\b"
        r"|^(context|background|overview|summary|motivation|problem|purpose|goals?|objectives?"
        r"|why|option \w|(non-)?functional req|requirements?|user (stor|scenario)"
        r"|scope|follow-?ups?|post-completion|table of contents|estado ac?tual|depend[eê]ncias"
        r"|dependencies|sources|research|appendix|self-review|constitution|assumptions"
        r"|current (state|behaviou?r|architecture|implementation)|root cause"
        r"|parallel (opportunit|example|execution)|usage|known "
        r"|pre-?requisites|development approach|patterns to follow|executive summary|references"
        r"|related|contexto|objetivo|riesgos|riscos|decisiones|decisões|contexte|risques|hintergrund"
        r"|ziel|risiken|entscheidungen|контекст|цель|риски)"
        rf"|{_LEFT_OUT.pattern}|现状|現状|结论|背景|原则|注意|目标|目標|目的|概要|概述|风险|リスク|决策|参考|배경|목표|개요",
    ),
    (
        "work",
        r"\b(steps|tasks|to-?dos?|to do|work ?(plan|items|breakdown|packages)|action (items|plan)"
        r"|milestones|phases|units|roadmap|backlog|step-by-step|task (list|breakdown)|plan of work"
        r"|(implementation|execution|migration|build|delivery) (plan|order|sequence|checklist)"
        r"|slices|(recommended|suggested) (\w+ )?(order|sequence)|order of (work|execution)"
        r"|fases|etapas|pendientes|faltantes|plano? de (trabajo|trabalho|implementa\w+)"
        r"|workstreams?|technical intake|not yet implemented|remaining work|what s left"
        r"|pasos|tareas|passos|tarefas|étapes|tâches|schritte|aufgaben|шаги"
        r"|задачи|этапы)\b|^(the )?(plan|implementation|checklist|execution|actions|план|plano)$"
        r"|待办|待辦|^要做|(执行|开发|实现)(计划|顺序)"
        r"|步骤|步驟|任务|任務|实施|手順|タスク|ステップ|実装計画|작업|단계",
    ),
    (
        "changes",
        r"\b(changes?|implementation|fix(es)?|approach|solution|modifications|improvements|work"
        r"|deliverables|plan|proposal|files? to (modify|change|create|edit|update)"
        r"|what to (do|build)|cambios|implementación|implementação|umsetzung|änderungen"
        r"|изменения|реализация)\b|修改|改动|变更|实现|方案|実装|変更|구현|변경",
    ),
]
_PATTERNS = [(role, re.compile(words)) for role, words in _ROLES]
_REMARK = re.compile(r"^[一二三四五六七八九十]{1,3}、|^\d{1,2} |\([^()]*\)|[^\w\s&/'-]")
_LONGEST_NAME = 60


def name_of(node: Node) -> str:
    """What a heading or a caption calls its section, in lower case and with no number or remark."""
    if node.kind == "heading":
        words = node.label.rest if node.label.kind == "number" else node.text
    elif node.kind in ("code", "row"):
        return ""
    else:
        words, colon, _ = (node.lead or node.text).replace("\uff1a", ":").partition(":")
        if len(words) > _LONGEST_NAME or not (colon or node.lead):
            return ""
    return " ".join(_REMARK.sub(" ", words[: 2 * _LONGEST_NAME].lower()).split())


def role_of(node: Node) -> Role:
    if node.ticked is not None or node.label.is_worded or node.label.kind in ("code", "series"):
        return "plain"
    return _role_named(name_of(node))


def is_left_out(node: Node) -> bool:
    return role_of(node) == "aside" and _LEFT_OUT.search(name_of(node)) is not None


@lru_cache(maxsize=4096)
def _role_named(name: str) -> Role:
    role: Role = next((role for role, pattern in _PATTERNS if pattern.search(name)), "plain")
    # `Update the release notes` is no section of notes.
    return "plain" if role == "aside" and first_word(name) in EDITING else role
