"""The rules that examine an environment, one to a module. `doctor.examination` lists them."""
