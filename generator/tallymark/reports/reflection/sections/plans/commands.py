"""The shell commands that print the counts of task lists again."""

import re

from tallymark.core.escaping import shell
from tallymark.evidence.file_kinds import folder_of
from tallymark.reports.reflection.sections.commands import GIT, LOG, lines_of, pattern_in
from tallymark.reports.reflection.sections.evidence import Evidence, TaskFile, TaskFiles
from tallymark.reports.reflection.sections.plans.task_lists import idle_before

# Prints each file's ticked boxes, open boxes and folder. It reads boxes as `readers.specs` does.
_BOXES = r"""
function out() {if (f != "") print t + 0, o + 0, f}
index($0, head) == 1 {out(); f = substr($0, length(head) + 1); t = o = hid = 0; fence = ""; next}
match($0, /^[ \t]*(```+|~~~+)/) && !hid {m = substr($0, 1, RLENGTH); rest = substr($0, RLENGTH + 1);
sub(/^[ \t]*/, "", m); if (fence == "" && rest !~ /`/) fence = m;
else if (index(m, fence) == 1 && rest ~ /^[ \t\r]*$/) fence = ""; next}
fence != "" {next}
{gsub(/`[^`]*`/, "c")}
hid && !sub(/.*-->/, "") {next}
{gsub(/<!--.*-->/, ""); hid = sub(/<!--.*/, "")}
sub(/^(\357\273\277)?[ \t]*([-*+]|[0-9]+[.)]|##+)[ \t]*\[/, "") && /^[ xX~\/-]?\]([^([]|$)/
{if (/^[xX]/) t++; else if (!/^.?\]\\?\*([^*]|$)/) o++}
END {out()}
"""


def task_commands(found: TaskFiles, evidence: Evidence) -> dict[str, str]:
    head = evidence.head
    current, archived = ([f for f in found.files if f.archived == each] for each in (False, True))

    def paths(files: list[TaskFile]) -> str:
        places = sorted({folder_of(folder_of(file.path)) for file in files})
        ours = {file.path for file in files}
        others = [
            path
            for path in (*found.passed_over, *(file.path for file in found.files))
            if folder_of(folder_of(path)) in places and path not in ours
        ]
        patterns = [pattern_in(place, "*/tasks.md") for place in places]
        return " ".join([*patterns, *(shell(f":(exclude,literal){path}") for path in others)])

    def having(files: list[TaskFile], condition: str) -> str:
        options = "--no-color --no-line-number --no-column --no-recurse-submodules --heading -aG"
        lines = f"{GIT} -c core.quotepath=false grep {options} -e '' {head} -- {paths(files)}"
        program = shell(re.sub(r"\s*\n", " ", _BOXES).strip())
        return f"{lines} | LC_ALL=C awk -v head={head}: {program} | awk '{condition}'"

    def every(files: list[TaskFile]) -> str:
        empty_tree = f"$({GIT} hash-object -t tree /dev/null)"
        return lines_of(f"{GIT} diff-tree -r --name-only {empty_tree} {head} -- {paths(files)}")

    made = {"task_lists": every(found.files)} if found.files else {}
    if current:
        made["plans_open"] = lines_of(having(current, "$2"))
        made["plans_ticked"] = lines_of(having(current, "$1 && !$2"))
    if current and not evidence.shallow:
        times = f'{LOG} --no-merges --full-history --format=%ct {head} -- ":(literal)${{f%/*}}"'
        idle = f"awk '$1 < {idle_before(evidence.date)}'"
        each = f"while read -r _ _ f; do {times} | sort -n | tail -n 1; done"
        made["plans_idle"] = lines_of(f"{having(current, '$2')} | {each} | {idle}")
    if archived:
        made["plans_archived"] = every(archived)
        made["plans_archived_open"] = lines_of(having(archived, "$2"))
    return made
