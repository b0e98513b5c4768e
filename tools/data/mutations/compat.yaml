- name: alias-hides-from-upstream
  file: patchkit/runtime/class_aliases.py
  find: is_hidden = probes.is_hidden(self.module, self.name, self.outside_only)
  replace: is_hidden = False
  tests: [tests/test_moved_members.py::test_unused_aliases_are_invisible]

- name: module-alias-hides-from-upstream
  file: patchkit/runtime/names.py
  find: return bool(_probes().is_hidden(self.module, self.name, self.is_outside_only))
  replace: return False
  tests: [tests/test_compat_harmless.py::test_upstream_finds_what_it_finds_plain]

- name: computed-probe-is-upstreams
  file: patchkit/runtime/probes.py
  find: "if _quotes(frame.f_code, name) or _expects_absence(asker):"
  replace: "if _quotes(frame.f_code, name):"
  tests: [tests/test_compat_harmless.py::test_upstream_finds_what_it_finds_plain]

- name: upstreams-own-attribute-is-not-forwarded
  file: patchkit/runtime/class_aliases.py
  find: or probes.is_upstream_writing(self.module, self.name)
  replace: ""
  tests: [tests/test_compat_harmless.py::test_what_upstream_keeps_under_an_old_name_is_what_the_program_reads]

- name: upstreams-own-method-is-no-override
  file: patchkit/runtime/members.py
  find: "if is_inside(cls, module) and _defines(cls, name):"
  replace: "if False:"
  tests: [tests/test_compat_harmless.py::test_what_upstream_keeps_under_an_old_name_is_what_the_program_reads]

- name: upstreams-own-override-is-current
  file: patchkit/runtime/signatures.py
  find: "if takes_old_parameters and is_current:"
  replace: "if False:"
  tests: [tests/test_compat_harmless.py::test_upstream_finds_what_it_finds_plain]

- name: listed-class-gets-no-alias
  file: patchkit/catalogue/__init__.py
  find: "if cls and walks.lists_members(surface, cls):"
  replace: "if False:"
  tests: [tests/test_compat_harmless.py::test_member_of_a_class_that_lists_itself_gets_a_note_in_place_of_an_alias]

- name: entry-cannot-stop-an-import
  file: patchkit/runtime/catalogued.py
  find: return isinstance(error, Exception)
  replace: return False
  tests: [tests/test_compat_harmless.py::test_module_imports_although_no_entry_fits_what_it_holds]

- name: missing-class-is-passed-over
  file: patchkit/runtime/classes.py
  find: return value is not None
  replace: return True
  tests: [tests/test_moved_members.py::test_class_that_needs_a_missing_library_is_passed_over]

- name: star-import-displaces-nothing
  file: patchkit/runtime/names.py
  find: 'if name in importer or hasattr(sys.modules["builtins"], name):'
  replace: "if False:"
  tests: [tests/test_compat_harmless.py::test_star_import_displaces_no_name_of_the_program]

- name: assigning-a-lost-option-raises
  file: patchkit/runtime/options.py
  find: "if self.is_one_of_several or not self.mappings:"
  replace: "if False:"
  tests: [tests/test_compat_harmless.py::test_assigning_a_lost_option_raises]

- name: argument-with-no-place-raises
  file: patchkit/runtime/adapters.py
  find: "            if name not in how.drop:\n"
  replace: "            if False:\n"
  tests: [tests/test_signature.py::test_argument_with_nowhere_to_go_raises]

- name: mock-restores-the-current-name
  file: patchkit/runtime/names.py
  find: "elif displaced := _probes().displaced_by_mock():"
  replace: "elif displaced := ():"
  tests: [tests/test_moved.py::test_mock_that_may_create_the_old_name_leaves_the_current_one]

- name: raising-helper-is-no-stub
  file: patchkit/surface/answers.py
  find: " and not _is_helper(self.node, self.module)"
  replace: ""
  tests: [tests/test_moved.py::test_helper_whose_job_is_to_raise_is_no_stub]

- name: descriptor-is-left-in-place
  file: patchkit/runtime/signatures.py
  find: "if function is stand_in or not isinstance(function, FunctionType):"
  replace: "if False:"
  tests: [tests/test_signature_decorators.py::test_decorators_do_what_they_did]

- name: check-evicts-only-its-own-files
  file: patchkit/analysis/memory.py
  find: ' if ownership.own_paths("checks", path)'
  replace: ""
  tests: [tests/test_check.py::test_remembered_findings_evict_no_foreign_file]
