"""How many of a real plugin's monkeypatches a manifest can say.

`finding` lists the plugin's assignments onto upstream, `porting` makes a patch of each, and
`__main__` has `lint` judge them. The plugin is only read; nothing of it is run.
"""
