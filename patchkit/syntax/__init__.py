"""Reading and changing Python source.

To read it: `parsing` gives an `ast`, `nodes` and `comparing` answer questions about one, `text`
says where its nodes lie, `items` lists what commas separate, `excerpts` cuts code out, and `lexer`
finds strings and comments without parsing. `word_index` tells which of many texts have a word.

`fragments` parses the pieces of Python in manifests. Those of an edit are `patterns`, which may
have `placeholders`, and are found by `matching`.

To change it, there is one way: say what becomes of `ast` nodes with the classes of `changes`, and
call `rewriting.apply_changes`. That cuts out `pieces`, which `concrete` rewrites as libcst trees.

Layer: engine
"""
