"""Finds the sentence on which a step rests without showing it to be true."""

import re

from tallymark.evidence.plan import Assumption
from tallymark.readers.plans.markup.outline import Node
from tallymark.readers.plans.markup.sentences import quoted, sentences
from tallymark.readers.plans.words.roles import role_of

_CAUSE = re.compile(
    r"\b(?:(?:is|are) (?:probably |likely |most likely )?(?:caused by|due to)"
    r"|root cause(?: is (?:that|the|an?)|:(?: \w+){3})"
    r"|the (?:likely |real )?(?:culprit|bottleneck|cause) is|(?:is|are) the (?:bottleneck|culprit)"
    r"|(?:slow\w*|latency|bug|failures?|errors?|leak|crash\w*|flak\w+|problem|timeouts?)"
    r" (?:probably |likely )?(?:comes?|stems?) from|(?:is|are) (?:slow|flaky) because"
    r"|(?:probably|likely|presumably) because|(?:we|i) (?:suspect|think|believe)"
    r"|because (?:it|they|this|the \w+) (?:is|are|seems?) (?:probably |likely |too )?slow"
    r"|(?:is|are) (?:probably|likely) (?:the (?:cause|problem|bottleneck)|slow|what|why))",
    re.IGNORECASE,
)
_OUTSIDE = re.compile(
    r"\b(?:(?:Stripe|GitHub|GitLab|Slack|AWS|S3|Google|OpenAI|Anthropic|Twilio|Jira|Linear|Azure"
    r"|Shopify|PayPal|Discord|Notion|Gmail|Cloudflare)(?:'s)?(?:(?: \w+)? (?:API|SDK|endpoint))?"
    r"|(?i:third-party|external|upstream|vendor's|provider's|their) (?:API|SDK|service))"
    r"(?:[^;]{0,80}; it)? (?:always |only |already |will |should )?"
    r"(?:returns|supports|accepts|allows|guarantees|retries|rejects|limits|sends|deduplicates)\b"
)
_STATED = re.compile(
    r"(?:^|[(,] ?)(?:assum(?:e|es|ing)\b|assumption:)|\b(?:we|i|this) assumes?\b|\bpresumably\b",
    re.IGNORECASE,
)
_EXPECTS = re.compile(r"^Expected\b|\bExpected:|\?$")
_MOCKED = re.compile(r"\b(?:if|when|mock\w*|test)\b", re.IGNORECASE)


def assumption_in(nodes: list[Node]) -> Assumption | None:
    # What a test expects is no claim on which the step rests.
    tests = {part for node in nodes[1:] if role_of(node) == "checks" for part in node.walk()}
    prose = (node.label.rest for node in nodes if node.kind != "code" and node not in tests)
    said = [text for lines in prose for text in sentences(lines) if not _EXPECTS.search(text)]
    for sentence in said:
        if _CAUSE.search(sentence):
            return Assumption("cause", quoted(sentence))
    for sentence in said:
        if _OUTSIDE.search(sentence) and not _MOCKED.search(sentence):
            return Assumption("outside", quoted(sentence))
    stated = next(filter(_STATED.search, said), None)
    return Assumption("stated", quoted(stated)) if stated else None
