"""The verbs, one module or package each. `registry` lists them, and `shared` has their tools.

A verb defines its keys and checks them. Given a release, it turns a patch into changes to that
release's source, or says why it cannot or need not.

Layer: engine
"""
