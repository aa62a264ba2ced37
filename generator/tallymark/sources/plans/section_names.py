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
        r"|definition of (done|success)|done (when|criteria|means)|^dod$|quality gates?"
        r"|^gates?$"
        r"|(exit|completion|done) (criteria|checklist|gate)|expected (outcome|result)s?"
        r"|sign-?off|completion checks?|(quality|security|review|pre-\w+) checklist|stop conditions"
        r"|criterios? de|critérios de|critères d|akzeptanz|abnahme|критерии|验收|驗收"
        r"|de éxito|de sucesso|de succès|erfolgskriterien|完成标准|受け入れ|完了条件|完了基準"
        r"|成功(标准|指标)|완료 (조건|기준)|성공 기준"
        r"|完成(标志|检查|定义|条件)|退出条件|合格条件|\b(success|exit) conditions?$",
    ),
    (
        "checks",
        r"^((automated|manual|final|post-\w+) )?(verif(y|ication)|validation|testing|qa)\b"
        r"|^tests?$|\btest(ing)? (plan|strategy|scenarios?|cases|checklist|matrix|approach)"
        r"|how to (test|verify)|to reproduce|mereproduksi|reproduzi|reproducir|复现|再現"
        r"|^repro(duction)?( steps)?$|^checkpoint\b"
        r"|\b(verification|validation|test(ing)?|qa) (checklist|steps)$|^verifikasi"
        r"|independent test|^verifica|^vérification|^pruebas|^проверка"
        r"|^验证|^驗證|^测试|^検証|^テスト|^검증|^테스트",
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
        r"|^(key |design |technical |open |resolved )*(decisions?|questions?|risks?)\b"
        r"|^(context|background|overview|summary|motivation|problem|purpose|goals?|objectives?"
        r"|why|option \w|(non-)?functional req|requirements?|user (stor|scenario)"
        r"|scope|follow-?ups?|post-completion|table of contents|estado ac?tual|depend[eê]ncias"
        r"|dependencies|sources|research|appendix|self-review|constitution|assumptions"
        r"|current (state|behaviou?r|architecture|implementation)|root cause"
        r"|parallel (opportunit|example|execution)|usage|known "
        r"|pre-?requisites|development approach|patterns to follow|executive summary|references"
        r"|related|contexto|objetivo|riesgos|riscos|decisiones|decisões|contexte|risques"
        r"|hintergrund"
        r"|ziel|risiken|entscheidungen|контекст|цель|риски|konteks|catatan|pros$|cons$|evidence"
        r"|git workflow|commands|stop and report|idempotence|conclusion|current |what exists)"
        r"|\b(rules?|conventions?|guidelines|policy|defaults|considered|summary|metrics|estimates?"
        r"|gaps|limitations|reasons?|impact|maintenance|dependencies|gates?|must hold)$"
        r"|^(exit|expected|outcomes?|completion|must.haves|required tests|definition of ready)$"
        r"|^pre-?flight|to (confirm|verify|check)$|stop condition$"
        r"|^方案 ?[a-z一二三]|方案对比|规则|规范|原因|总结|依赖|当前|禁止|说明$|리스크|위험|현재"
        r"|이유"
        rf"|{LEFT_OUT.pattern}|现状|現状|结论|背景|原则|注意|目标|目標|目的|概要|概述|风险|リスク|决策|参考|배경|목표|개요",
    ),
    (
        "work",
        r"\b(steps|(sub)?tasks|to-?dos?|to do|work ?(plan|items|breakdown|packages)"
        r"|action (items|plan)"
        r"|milestones|phases|units|roadmap|backlog|step-by-step|task (list|breakdown)|plan of work"
        r"|(implementation|execution|migration|build|delivery) (plan|order|sequence|checklist)"
        r"|(?<!commit )slices|(recommended|suggested) (\w+ )?(order|sequence)"
        r"|order of (work|execution)"
        r"|fases|etapas|pendientes|faltantes|plano? de (trabajo|trabalho|implementa\w+)"
        r"|workstreams?|technical intake|not yet implemented|remaining work|what s left"
        r"|what is left|what remains|outstanding work|vorgehen|maßnahmen|acciones|ações"
        r"|lo que falta"
        r"|pasos|tareas|passos|tarefas|étapes|tâches|schritte|aufgaben|шаги"
        r"|задачи|этапы|phasing|checkpoints|sprints|langkah|tugas|kroki|stappen|attività|bước"
        r"|(fix|work|action|pr|rollout|sprint|experiment) (order|sequence)|fasering|stappenplan"
        r"|order of \w+|task (board|tree)|next actions"
        r"|порядок|план работ|خطوات|المهام)\b"
        r"|^(the )?(plan|implementation|checklist|execution|actions|work|sequenc(e|ing)|план"
        r"|plano)$|^(initial|proposed|detailed|revised|fix) plan$"
        r"|待办|待辦|^要做|(执行|开发|实现|阶段|迁移)(计划|顺序)|里程碑|路线图|顺序$|순서$"
        r"|마일스톤|절차|(구현|실행) (계획|순서)"
        r"|步骤|步驟|任务|任務|实施|手順|タスク|ステップ|実装計画|작업|단계",
    ),
    (
        "changes",
        r"\b(changes?|implementation|fix(es)?|approach|solution|modifications|improvements|work"
        r"|deliverables|plan|proposal"
        r"|files? to (modify|change|create|edit|update|delete|add|remove)"
        r"|edits|updates|method|instructions|recommendations|remediation|rollout|in scope"
        r"|what to (do|build|implement|change|add)|cambios|implementación|implementação|umsetzung"
        r"|änderungen"
        r"|propuesta|proposta|solución|solução|alterações|mudanças|lösung|modifiche|zmiany"
        r"|изменения|реализация)\b|修改|改动|变更|实现|方案|落地|改造|実装|変更|구현|변경|방법",
    ),
    (
        "design",
        r"\b(architecture|design|flows?|how it works|algorithm|pipeline|lifecycle|behaviou?r|stack"
        r"|scenarios?|journeys?|schemas?|models?|structure|layout|endpoints|contracts?|interfaces?"
        r"|components|features|configuration|outputs?|inputs?|responsibilities|vision|audience"
        r"|files|arqui?tec?tura|fluxo|flujo|архитектура)$|架构|设计|流程|结构|技术栈|設計|構成"
        r"|아키텍처|구조|흐름",
    ),
]
DECISIONS = (
    *("decision", "decision outcome", "decisión", "decisão", "décision", "entscheidung"),
    *("decyzja", "решение", "决定", "決定", "결정"),
)
