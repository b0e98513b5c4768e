"""The flags and variables that a program is launched with, and which of them a release lost.

files        which files launch something, and the reader for each kind
words        shell text as commands
scripts      shell scripts, Dockerfiles, units and .env files
documents    YAML: compose, Kubernetes, and the server's own --config
programs     Python: os.environ, and commands for a subprocess
mentions     what those readers find, and how they know the server
verdicts     whether a mention is of something lost, and how grave that is
checking     from files to findings. Python files go through `rules/lost_*` instead
"""
