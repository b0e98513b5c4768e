"""What spares a later run the work of this one.

run_cache   the files in the cache, and their keys
memory      the results of each of the plugin's files, and which of them an edit spoils
"""
