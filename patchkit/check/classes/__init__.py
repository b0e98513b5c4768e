"""What the rules need to know of the plugin's code that upstream calls in place of its own.

replacements, gaps     overrides and monkeypatches, and the parameters that they lack
incoming, live_calls   upstream's calls of those, and which of them still run
building               constructors that upstream calls
constructors           those of upstream's that the plugin skips or replaces
inherited, readers     upstream's methods that still run, and what they need of an object
relatives              classes that stand in for upstream's without inheriting
substitutes            those that the plugin assigns over upstream's, or returns in their place
imported, extensions   those that upstream imports, or mixes into its own
clashes                what a base has gained, where its heir had something of its own
expected               members that upstream asks of a class without making them abstract
"""
