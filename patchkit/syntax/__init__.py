"""Reading and changing Python source: parsing, one lexer, and one way to write a change.

Layer: engine
"""
