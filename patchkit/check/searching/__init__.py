"""Searches of a whole release or plugin, which go by the text since parsing all would be slow.

text_search   a release's files, by the words in them
members       its classes' members, by their bare names
functions     a module cut into its functions
own_calls     the calls that it makes
spotting      the same for the plugin's text
"""
