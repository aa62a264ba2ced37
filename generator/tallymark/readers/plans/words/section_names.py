"""What plans call their sections, in lower case and in several languages."""

import re
from typing import Literal

Role = Literal["work", "changes", "acceptance", "checks", "log", "aside", "design", "plain"]

# Work that is not this plan's to do, whatever the headings below call it.
LEFT_OUT = re.compile(
    r"^(future|deferred|out.of.scope|not (in scope|doing)|non-?goals?|what (we.re |we are |is )?not"
    r"|rollback|troubleshooting|alternatives?|rejected|discarded|what already|fuera de)"
    r"|out.of.scope$|\b(do|will) not (build|do)$|^(later|post-?mvp|nice.to.have)\b"
    r"|不做|非目标|回滚|やらない|対象外|トラブルシュー"
)
# The first that matches decides, so `Implementation notes` is an aside and `Test plan` no work.
ROLES: list[tuple[Role, str]] = [
    ("work", r"^(phases|milestones|tasks|steps) (?!.*(repro|test|verif))"),
    (
        "acceptance",
        r"acceptance|success (criteria|metrics?|signals?|measures?|indicators?)|^success$"
        r"|definition of (done|success)|done (when|criteria|means)|^dod$|quality gates?|^gates?$"
        r"|(exit|completion|done) (criteria|checklist|gate)|expected (outcome|result)s?|sign-?off"
        r"|completion checks?|(quality|security|review|pre-\w+) checklist|stop conditions"
        r"|criterios? de|critérios de|critères d|akzeptanz|abnahme|критерии|验收|驗收|de éxito"
        r"|de sucesso|de succès|erfolgskriterien|完成标准|受け入れ|完了条件|完了基準"
        r"|成功(标准|指标)|완료 (조건|기준)|성공 기준|完成(标志|检查|定义|条件)|退出条件|合格条件"
        r"|\b(success|exit) conditions?$",
    ),
    (
        "checks",
        r"^((automated|manual|final|post-\w+) )?(verif(y|ication)|validation|testing|qa)\b"
        r"|^tests?$|\btest(ing)? (plan|strategy|scenarios?|cases|checklist|matrix|approach)"
        r"|how to (test|verify)|to reproduce|mereproduksi|reproduzi|reproducir|复现|再現"
        r"|^repro(duction)?( steps)?$|^checkpoint\b"
        r"|\b(verification|validation|test(ing)?|qa) (checklist|steps)$|^verifikasi"
        r"|independent test|^verifica|^vérification|^pruebas|^проверка|^验证|^驗證|^测试|^検証"
        r"|^テスト|^검증|^테스트",
    ),
    (
        "log",
        r"^progress\b|\blog$|change ?log|^(revision|history)|^(current )?status|进度|進捗|记录$",
    ),
    (
        "aside",
        r"\b(decisions?|alternatives?|risks?|questions?|assumptions?|constraints?|principles?"
        r"|references?|notes?|considerations?|trade-?offs?|findings|rationale|legend|examples?"
        r"|non-?goals?|appendix|glossary|retrospective|consequences|benefits|prerequisites"
        r"|discoveries|learnings|lessons|insights|invariants|mitigations?|options?|approaches"
        r"|edge cases)$"
        r"|^(key |design |technical |open |resolved )*(decisions?|questions?|risks?)\b|^(context"
        r"|background|overview|summary|motivation|problem|purpose|goals?|objectives?|why|option \w"
        r"|(non-)?functional req|requirements?|user (stor|scenario)|scope|follow-?ups?"
        r"|post-completion|table of contents|estado ac?tual|depend[eê]ncias|dependencies|sources"
        r"|research|appendix|self-review|constitution|assumptions"
        r"|root cause|parallel (opportunit|example|execution)|usage|known |pre-?requisites"
        r"|development approach|patterns to follow|executive summary|references|related|contexto"
        r"|objetivo|riesgos|riscos|decisiones|decisões|contexte|risques|hintergrund|ziel|risiken"
        r"|entscheidungen|контекст|цель|риски|konteks|catatan|pros$|cons$|evidence|git workflow"
        r"|commands|stop and report|idempotence|conclusion|what exists"
        r"|current (?!sprint|phase|milestone|work|tasks?|focus|plan|priorit))|\b(considered"
        r"|summary|estimates?|limitations|reasons?|impact|gates?|must hold)$|^(exit|expected"
        r"|outcomes?|completion|must.haves|required tests|definition of ready)$|^pre-?flight"
        r"|to (confirm|verify|check)$|stop condition$|^方案 ?[a-z一二三]|方案对比|原因|总结"
        r"|依赖关系|当前(?!阶段|任务)|禁止|리스크|위험|현재|이유"
        rf"|{LEFT_OUT.pattern}|现状|現状|结论|背景|原则|注意|目标|目標|目的|概要|概述|风险|リスク|决策|参考|배경|목표|개요",
    ),
    (
        "work",
        r"\b(steps|(sub)?tasks|to-?dos?|to do|work ?(plan|items|breakdown|packages)"
        r"|action (items|plan)|milestones|phases|units|roadmap|backlog|step-by-step"
        r"|task (list|breakdown)|plan of work"
        r"|(implementation|execution|migration|build|delivery) (plan|order|sequence|checklist)"
        r"|(?<!commit )slices|(recommended|suggested) (\w+ )?(order|sequence)"
        r"|fases|etapas|pendientes|faltantes"
        r"|plano? de (trabajo|trabalho|implementa\w+)|workstreams?|technical intake"
        r"|not yet implemented|remaining work|what s left|what is left|what remains"
        r"|outstanding work|vorgehen|maßnahmen|acciones|ações|lo que falta|pasos|tareas|passos"
        r"|tarefas|étapes|tâches|schritte|aufgaben|шаги|задачи|этапы|phasing|checkpoints|sprints"
        r"|langkah|tugas|kroki|stappen|attività|bước"
        r"|(fix|work|action|pr|rollout|sprint|experiment) (order|sequence)|fasering|stappenplan"
        r"|order of \w+|task (board|tree)|next actions|порядок|план работ|дорожная карта"
        r"|hoja de ruta|خطوات|المهام)\b|^(the )?(plan|implementation|checklist|execution|actions"
        r"|work|sequenc(e|ing)|план|plano)$|^(initial|proposed|detailed|revised|fix) plan$|待办"
        r"|待辦|^要做|(执行|开发|实现|阶段|迁移)(计划|顺序)|里程碑|路线图|顺序$|순서$|마일스톤"
        r"|절차|(구현|실행) (계획|순서)|步骤|步驟|任务|任務|实施|手順|タスク|ステップ|実装計画"
        r"|작업|단계",
    ),
    (
        "changes",
        r"\b(changes?|implementation|fix(es)?|approach|solution|modifications|improvements|work"
        r"|deliverables|plan|proposal"
        r"|files? to (modify|change|create|edit|update|delete|add|remove)|edits|updates|method"
        r"|instructions|recommendations|remediation|rollout|in scope"
        r"|what to (do|build|implement|change|add)|cambios|implementación|implementação|umsetzung"
        r"|änderungen|propuesta|proposta|solución|solução|alterações|mudanças|lösung|modifiche"
        r"|zmiany|изменения|реализация)\b|修改|改动|变更|实现|方案|落地|改造|実装|変更|구현|변경"
        r"|방법",
    ),
    (
        "design",
        r"\b(architecture|design|flows?|how it works|algorithm|pipeline|lifecycle|behaviou?r|stack"
        r"|scenarios?|journeys?|schemas?|models?|structure|layout|endpoints|contracts?|interfaces?"
        r"|rules?|conventions?|guidelines|policy|defaults|metrics|gaps|maintenance|dependencies"
        r"|components|features|configuration|outputs?|inputs?|responsibilities|vision|audience"
        r"|files|arqui?tec?tura|fluxo|flujo|архитектура)$|架构|设计|流程|结构|技术栈|設計|構成"
        r"|아키텍처|구조|흐름|规则|规范|依赖|说明$",
    ),
]
# Looser than the roles, these are only features: each is worth what the fitted points say.
HINTS = {
    "next steps": re.compile(r"next|próxim|다음|下一"),
    "the changes": re.compile(
        r"^(?:[\w-]+ ){0,2}(?:changes|change set|fix(?:es)?|edits|solution|approach"
        r"|to (?:do|implement))$"
    ),
    "its tasks": re.compile(
        r"^(?:(?:implementation|concrete|detailed) )?(?:(?:sub)?tasks|steps|to-?dos?|to do|plan"
        r"|plan of work|task list|action items|tareas|pasos|tarefas|passos|tâches|étapes|aufgaben"
        r"|schritte|задачи|шаги|任务|步骤|实施步骤|タスク|手順|작업)$"
    ),
    "a hint of work": re.compile(
        r"sequenc|\border\b|priorit|queue|remaining|follow-on|immediate|recommend|propos|migration"
        r"|rollout|implement|execut|slice|lane|plan|todo|work|task|action|step|phase|deliver"
        r"|计划|顺序|实施|순서|계획|очеред|план"
    ),
    "a way of working": re.compile(
        r"flow|how|usage|rule|guide|process|protocol|when|convention|procedure|method|流程|规则"
    ),
    "what is there": re.compile(
        r"complet|done|finished|implemented|shipped|result|current|exist|已完成|완료"
    ),
}
THE_PLAN = ("plan", "steps", "implementation", "implementation steps")
ITS_WORK = ("changes", "changes required", "tasks", "steps", "work")
"""Beside such a section of a phase, checkboxes are checks."""
TASK_FIELD = re.compile(r"goal|objective|deliver|file|scope|目标|목표")
PLAN_TITLE = re.compile(
    r"plan|roadmap|todo|task|implement|migrat|refactor|phase|fix|add|计划|方案|계획|計画|план", re.I
)
NO_PLAN_TITLE = re.compile(
    r"design|spec|report|review|summary|audit|analysis|architecture|guide|notes|设计|报告", re.I
)
TO_DO_TITLE = re.compile(r"\bto.?dos?\b|\btasks\b|backlog|checklist|roadmap|待办", re.I)
DECISIONS = (
    *("decision", "decision outcome", "decisión", "decisão", "décision", "entscheidung"),
    *("decyzja", "решение", "决定", "決定", "결정"),
)
