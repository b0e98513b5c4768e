from patchkit.plugin.files import python_files as python_files
