"""What several verbs need: finding a target in the source, and writing code beside it."""
