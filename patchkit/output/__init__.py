"""What commands print: findings, reports and diffs.

Layer: tools
"""
