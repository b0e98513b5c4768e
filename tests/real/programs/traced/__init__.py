"""A small upstream whose code goes through compilers."""
