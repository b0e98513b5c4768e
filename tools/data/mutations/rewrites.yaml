- name: hook-on-interpreted-source-is-refused
  file: patchkit/rewrites/shared/compilers.py
  find: if functions and (reader
  replace: if False and (reader
  tests: [tests/rewrites/test_decorators.py::test_function_whose_source_upstream_interprets_is_refused]

- name: hook-on-compiled-function-is-refused
  file: patchkit/rewrites/shared/compilers.py
  find: if not _COMPILERS.isdisjoint(parts) and
  replace: if False and
  tests: [tests/rewrites/test_replace_and_wrap.py::test_outcomes]

- name: added-name-must-not-leak
  file: patchkit/rewrites/add/__init__.py
  find: "        _refuse_leaks(context.surface, module, code)\n"
  replace: ""
  tests: [tests/rewrites/test_add.py::test_name_that_a_star_import_would_carry_over_another_is_refused]

- name: kernel-that-a-decorator-keeps-is-refused
  file: patchkit/rewrites/replace/__init__.py
  find: "if compilers.is_kernel(site) and entry.references:"
  replace: "if False:"
  tests: [tests/rewrites/test_kernels.py::test_what_cannot_work_is_refused_by_name]
