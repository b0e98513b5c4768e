"""What serves `add`, where the source alone cannot tell whether a name is missing or visible.

module_members   a name in a module
class_members    a member of a class
supplied         the class or the value that a `with` names
concealing       hiding from upstream what the catalogue has added
"""
