from patchkit.runtime.moved.modules import find_alias as find_alias
