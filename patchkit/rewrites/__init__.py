"""One module per verb. Each turns a patch into changes to a tree, or says why it cannot or need not.

Layer: engine
"""
