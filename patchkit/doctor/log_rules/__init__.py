"""The rules that explain an error in a log, one to a module. `doctor.tracebacks` lists them."""
