"""All that is asked of Linear. It refuses a query above 10,000 points; nested lists multiply."""

_FIELDS = """
fragment Fields on Issue {
  id identifier title description estimate trashed
  state { name type }
  labels(first: $inner) { nodes { name } pageInfo { hasNextPage } }
  inverseRelations(first: $inner) { nodes { type issue { identifier } } pageInfo { hasNextPage } }
}
"""

ISSUE = "query Issue($id: String!, $inner: Int = 250) { issue(id: $id) { ...Fields } }" + _FIELDS

ISSUE_ID = "query IssueId($id: String!) { issue(id: $id) { id } }"

VIEWER = "query Viewer { viewer { id } }"

# Linear archives closed issues after some months, and then leaves them out unless it is asked.
ISSUES = (
    """
query Issues($filter: IssueFilter, $after: String, $inner: Int = 10) {
  issues(filter: $filter, first: 100, after: $after, includeArchived: true, orderBy: createdAt) {
    nodes { ...Fields }
    pageInfo { hasNextPage endCursor }
  }
}
"""
    + _FIELDS
)

COMMENTS = """
query Comments($id: String!, $after: String) {
  issue(id: $id) {
    comments(first: 100, after: $after) {
      nodes { id createdAt body user { id } }
      pageInfo { hasNextPage endCursor }
    }
  }
}
"""

CREATE_COMMENT = """
mutation CreateComment($input: CommentCreateInput!) { commentCreate(input: $input) { success } }
"""

UPDATE_COMMENT = """
mutation UpdateComment($id: String!, $input: CommentUpdateInput!) {
  commentUpdate(id: $id, input: $input) { success }
}
"""

ATTACH = """
mutation Attach($input: AttachmentCreateInput!) { attachmentCreate(input: $input) { success } }
"""
