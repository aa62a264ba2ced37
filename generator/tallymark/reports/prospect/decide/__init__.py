"""From findings and answers to risks, actions and the verdict."""
