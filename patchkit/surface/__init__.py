"""A lazy, static model of source trees: which names exist, what they are and what they take. It imports nothing.

Layer: engine
"""
