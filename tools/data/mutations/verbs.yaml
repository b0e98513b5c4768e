- name: hook-stays-inside-a-registering-decorator
  file: patchkit/runtime/decorators.py
  find: " and not references.is_held_elsewhere(pair, known)"
  replace: ""
  tests: ["tests/test_decorators.py::test_every_route_gets_the_patch_once_and_nothing_else_changes[wrapped]"]

- name: hook-on-interpreted-source-is-refused
  file: patchkit/rewrites/compilers.py
  find: if is_function and (reader
  replace: if False and (reader
  tests: [tests/test_decorators.py::test_function_whose_source_upstream_interprets_is_refused]

- name: hook-on-compiled-function-is-refused
  file: patchkit/rewrites/compilers.py
  find: if not _COMPILERS.isdisjoint(words) and
  replace: if False and
  tests: [tests/test_replace_and_wrap.py::test_outcomes]

- name: late-successor-refuses-an-instance
  file: patchkit/runtime/swaps.py
  find: "if succession.out_of_reach:"
  replace: "if False:"
  tests: [tests/test_class_swaps.py::test_instance_made_at_import_is_the_successors_or_the_import_fails]

- name: added-name-must-not-leak
  file: patchkit/rewrites/add.py
  find: "        _refuse_leaks(context, module, code)\n"
  replace: ""
  tests: [tests/test_add.py::test_name_that_a_star_import_would_carry_over_another_is_refused]
