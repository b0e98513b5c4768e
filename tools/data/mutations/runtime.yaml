- name: alias-hides-from-upstream
  file: patchkit/runtime/class_aliases.py
  find: is_hidden = probes.is_hidden(self.module, self.name, self.outside_only)
  replace: is_hidden = False
  tests: [tests/runtime/test_moved_members.py::test_unused_aliases_are_invisible]

- name: module-alias-hides-from-upstream
  file: patchkit/runtime/moved/module_members.py
  find: "if runtime.probes.is_hidden(self.module, self.name, self.is_outside_only):"
  replace: "if False:"
  tests: [tests/catalogue/test_compat_harmless.py::test_upstream_finds_what_it_finds_plain]

- name: computed-probe-is-upstreams
  file: patchkit/runtime/probes.py
  find: "if _quotes(frame, name) or _expects_absence(asker):"
  replace: "if _quotes(frame, name):"
  tests: [tests/catalogue/test_compat_harmless.py::test_upstream_finds_what_it_finds_plain]

- name: upstreams-own-attribute-is-not-forwarded
  file: patchkit/runtime/class_aliases.py
  find: or probes.is_upstream_writing(self.module, self.name)
  replace: ""
  tests: [tests/catalogue/test_compat_harmless.py::test_what_upstream_keeps_under_an_old_name_is_what_the_program_reads]

- name: upstreams-own-method-is-no-override
  file: patchkit/runtime/moved/methods.py
  find: "if outside_only and any(is_inside(cls, module) and defines(cls, old) for cls in between):"
  replace: "if False:"
  tests: [tests/catalogue/test_compat_harmless.py::test_what_upstream_keeps_under_an_old_name_is_what_the_program_reads]

- name: upstreams-own-override-is-current
  file: patchkit/runtime/signature/change.py
  find: "is_current=is_current"
  replace: "is_current=False"
  tests: [tests/catalogue/test_compat_harmless.py::test_upstream_finds_what_it_finds_plain]

- name: entry-cannot-stop-an-import
  file: patchkit/runtime/catalogued.py
  find: "return True"
  replace: "return False"
  tests: [tests/catalogue/test_compat_harmless.py::test_module_imports_although_no_entry_fits_what_it_holds]

- name: missing-class-is-passed-over
  file: patchkit/runtime/classes.py
  find: "if target is None:\n        return False"
  replace: "if target is None:\n        return True"
  tests: [tests/runtime/test_moved_members.py::test_class_that_needs_a_missing_library_is_passed_over]

- name: star-import-displaces-nothing
  file: patchkit/runtime/moved/module_members.py
  find: 'if name in importer or hasattr(sys.modules["builtins"], name):'
  replace: "if False:"
  tests: [tests/catalogue/test_compat_harmless.py::test_star_import_displaces_no_name_of_the_program]

- name: assigning-a-lost-option-raises
  file: patchkit/runtime/signature/options.py
  find: "if not self.can_be_mapped:"
  replace: "if False:"
  tests: [tests/catalogue/test_compat_harmless.py::test_assigning_a_lost_option_raises]

- name: argument-with-no-place-raises
  file: patchkit/runtime/signature/conversion.py
  find: "if name in self.conversion.drop:"
  replace: "if True:"
  tests: [tests/rewrites/test_signature.py::test_argument_with_nowhere_to_go_raises]

- name: mock-restores-the-current-name
  file: patchkit/runtime/moved/module_members.py
  find: "elif (displaced := runtime.probes.displaced_by_mock()) is not MISSING:"
  replace: "elif False:"
  tests: [tests/rewrites/test_moved.py::test_mock_that_may_create_the_old_name_leaves_the_current_one]

- name: descriptor-is-left-in-place
  file: patchkit/runtime/signature/change.py
  find: "elif isinstance(decorated, FunctionType):"
  replace: "if True:"
  tests: [tests/runtime/test_signature_decorators.py::test_decorators_do_what_they_did]

- name: hook-stays-inside-a-registering-decorator
  file: patchkit/runtime/wrap_replace/decorators.py
  find: " and not heap.is_held_elsewhere(pair, known)"
  replace: ""
  tests: ["tests/rewrites/test_decorators.py::test_every_route_gets_the_patch_once_and_nothing_else_changes[wrapped]"]

- name: late-successor-refuses-an-instance
  file: patchkit/runtime/wrap_replace/import_cycles.py
  find: "if succession.out_of_reach:"
  replace: "if False:"
  tests: [tests/runtime/test_class_swaps.py::test_instance_made_at_import_is_the_successors_or_the_import_fails]

- name: two-replacements-in-force-are-refused
  file: patchkit/runtime/wrap_replace/conditions.py
  find: "if len(holding) > 1:"
  replace: "if False:"
  tests: [tests/rewrites/test_only_if.py::test_replacements_under_different_predicates_stand_together_until_both_hold]

- name: cache-key-asks-each-predicate
  file: patchkit/hook/predicates.py
  find: "_answers.get(reference, f\"{_RANDOM}-{os.getpid()}\")"
  replace: "True"
  tests: [tests/rewrites/test_only_if.py::test_caches_tag_follows_the_answer_and_the_predicates_code]
