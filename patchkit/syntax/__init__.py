"""Reading and changing Python source.

To read it: `parsing` gives an `ast`, `nodes` and `comparing` answer questions about one, `text`
says where its nodes lie, `lexer` finds strings and comments without parsing, and `fragments` parses
the pieces of Python in manifests.

To change it, there is one way: say what becomes of `ast` nodes with the classes of `changes`, and
call `rewriting.apply_changes`. That cuts out `pieces`, which `concrete` rewrites as libcst trees.

Layer: engine
"""
