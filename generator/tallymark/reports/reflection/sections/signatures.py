"""The addresses that coding agents sign commits with, as patterns for both Python and git."""

import re
from collections.abc import Iterable, Mapping

# Only addresses that no person has. Bots that bump, format or release are no coding agents.
# A name with no `@` is an account on GitHub, and stands for its no-reply address there.
_SIGNATURES = {
    "Aider": "aider@aider.chat noreply@aider.chat",
    "Amp": "amp@ampcode.com",
    "Claude": "noreply@anthropic.com claude@anthropic.com claude-opus*@anthropic.com claude[bot]",
    "CodeRabbit": "coderabbitai[bot]",
    "Codex": "codex@openai.com noreply@openai.com chatgpt-codex-connector[bot]",
    "Copilot": "copilot@github.com copilot copilot-swe-agent[bot]",
    "Cursor": "cursoragent@cursor.com ai@cursor.sh cursoragent cursor[bot]",
    "Devin": "devin-ai-integration[bot]",
    "Factory": "factory-droid[bot]",
    "Gemini": "gemini-code-assist[bot]",
    "Grok": "grok@x.ai",
    "Jules": "google-labs-jules[bot]",
    "Mistral Vibe": "vibe@mistral.ai",
    "OpenCode": "noreply@opencode.ai",
    "OpenHands": "openhands@all-hands.dev",
    "Paperclip": "noreply@paperclip.ing",
    "Qwen Code": "qwen-coder@alibabacloud.com",
    "Terragon": "terragon-labs[bot]",
    "Warp": "agent@warp.dev",
}
_FROM_THE_SETTING = "an address of the setting agent_addresses"
_SPECIAL = re.compile(r"[.\[+?(){|^$\\]")


def agent_patterns(added: Iterable[str]) -> dict[str, str]:
    """A pattern of addresses by each agent's name. It is to be matched in any letter case."""
    table = {name: words.split() for name, words in _SIGNATURES.items()}
    table[_FROM_THE_SETTING] = [word.strip(" <>") for word in added if word.strip(" <>")]
    return {name: "|".join(map(_pattern, words)) for name, words in table.items() if words}


def signed_by(patterns: Mapping[str, str], names: Iterable[str]) -> tuple[str, str]:
    """What git looks for in an author, and in a line of a message."""
    either = "|".join(patterns[name] for name in names)
    return f"<({either})>", f"^[[:blank:]]*co-authored-by:(.*[< ])?({either})([>[:space:]]|$)"


def _pattern(word: str) -> str:
    pattern = _SPECIAL.sub(r"\\\g<0>", word).replace("*", "[^<> ]*")
    return pattern if "@" in word else rf"([0-9]+\+)?{pattern}@users\.noreply\.github\.com"
