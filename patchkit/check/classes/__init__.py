"""What the rules need to know of the plugin's code that upstream calls in place of its own.

replacements, gaps   overrides and monkeypatches, and the parameters that they lack
live_calls           which of upstream's calls would still meet such a gap
constructors         those that the plugin skips or replaces
inherited            upstream's methods that still run, and what they need of the plugin's objects
relatives            classes that stand in for upstream's without inheriting
"""
