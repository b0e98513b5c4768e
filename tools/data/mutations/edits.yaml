- name: conflict-same-code
  file: patchkit/conflicts.py
  find: 'in _overlaps(claimed):'
  replace: 'in ():'
  tests:
  - tests/test_conflicts.py::test_edits_of_the_same_code
  - tests/test_conflicts.py::test_replacement_of_an_edited_function

- name: conflict-code-removed
  file: patchkit/conflicts.py
  find: 'in _swallowed(claimed, insertions.get(module, [])):'
  replace: 'in ():'
  tests:
  - tests/test_conflicts.py::test_code_put_where_another_patch_removes

- name: conflict-claims
  file: patchkit/conflicts.py
  find: 'if theirs != value:'
  replace: 'if False:'
  tests:
  - tests/test_conflicts.py::test_name_added_in_two_ways
  - tests/test_conflicts.py::test_name_moved_in_two_ways
  - tests/test_conflicts.py::test_imported_name_replaced_twice

- name: conflict-after-cycle
  file: patchkit/engine.py
  find: ', *cycles])'
  replace: '])'
  tests:
  - tests/test_conflicts.py::test_order_that_goes_in_a_circle

- name: conflict-compile-only-apart
  file: patchkit/engine.py
  find: _settle(result, [(patches[index - 1], patch, reason) for index, patch in enumerate(patches)])
  replace: del result.rewrites[patches[0]]
  tests:
  - tests/test_conflicts.py::test_edits_that_compile_only_apart

- name: conflict-optional-gives-way
  file: patchkit/engine.py
  find: ' and (other.entry.required or not patch.entry.required):'
  replace: ':'
  tests:
  - tests/test_conflicts.py::test_optional_patch_gives_way

- name: conflict-two-optional
  file: patchkit/engine.py
  find: (other.entry.required or not patch.entry.required)
  replace: other.entry.required
  tests:
  - tests/test_conflicts.py::test_two_optional_patches_both_step_back

- name: identical-patches-merge
  file: patchkit/engine.py
  find: firsts.setdefault(each.essence, each)
  replace: each
  tests:
  - tests/test_conflicts.py::test_identical_patches_merge

- name: required-copy-stands-for-the-rest
  file: patchkit/engine.py
  find: not p.entry.required
  replace: '0'
  tests:
  - tests/test_conflicts.py::test_optional_copy_of_a_required_patch_does_not_give_way

- name: edit-count-is-exact
  file: patchkit/rewrites/merged.py
  find: 'if len(search.found) == search.count:'
  replace: 'if search.found:'
  tests:
  - tests/test_edit.py::test_edit_that_would_do_something_else_is_refused

- name: edit-matches-overlap
  file: patchkit/rewrites/search.py
  find: 'if taken.isdisjoint(match.nodes):'
  replace: 'if True:'
  tests:
  - tests/test_edit.py::test_edit_that_would_do_something_else_is_refused

- name: edit-in-case-pattern
  file: patchkit/rewrites/substitution.py
  find: 'if match.in_case:'
  replace: 'if False:'
  tests:
  - tests/test_edit.py::test_edit_that_would_do_something_else_is_refused

- name: merged-insertion
  file: patchkit/rewrites/search.py
  find: if not self.in_results.issuperset(match.nodes)]
  replace: ']'
  tests:
  - tests/test_merged.py::test_edit_applies_once_and_is_then_obsolete

- name: merged-has-no-rival
  file: patchkit/rewrites/merged.py
  find: 'if rival := self._rival(search):'
  replace: 'if rival := None:'
  tests:
  - tests/test_merged.py::test_patch_that_may_still_be_needed_is_broken

- name: merged-is-not-commonplace
  file: patchkit/rewrites/merged.py
  find: 'if self._proves_nothing(search):'
  replace: 'if False:'
  tests:
  - tests/test_merged.py::test_patch_that_may_still_be_needed_is_broken

- name: deletion-leaves-nothing-alike
  file: patchkit/rewrites/merged.py
  find: 'if likeness.may_have_become(line, node, wanted):'
  replace: 'if False:'
  tests:
  - tests/test_merged.py::test_patch_that_may_still_be_needed_is_broken

- name: deletion-has-not-moved
  file: patchkit/rewrites/merged.py
  find: search.region if search.difference.kept else self._module
  replace: search.region
  tests:
  - tests/test_merged.py::test_deletion_of_code_that_moved_to_another_function_is_broken

- name: merged-in-another-form
  file: patchkit/rewrites/merged.py
  find: '        if trace:'
  replace: '        if False:'
  tests:
  - tests/test_merged.py::test_adopted_insertion_on_a_later_release

- name: adopt-widens-until-recognised
  file: patchkit/authoring/structural.py
  find: 'if not unfit and not unseen:'
  replace: 'if not unfit:'
  tests:
  - tests/test_merged.py::test_any_adopted_change_applies_before_and_is_obsolete_after

- name: replace-needs-its-helpers
  file: patchkit/rewrites/merged_replacement.py
  find: if helper != name and
  replace: if False and
  tests:
  - tests/test_merged.py::test_inline_replace_is_obsolete_only_if_upstream_has_all_its_code

- name: lint-finds-missing-names
  file: patchkit/linting/grid.py
  find: '    if missing:'
  replace: '    if False:'
  tests:
  - tests/test_lint_names.py::test_missing_name_is_named

- name: condition-has-no-alternatives
  file: patchkit/manifests/conditions.py
  find: return _switch(text, match[1], match[2])
  replace: return Switch(text, match[1], match[2])
  tests:
  - tests/test_conditions.py::test_alternatives_stop_the_program_and_are_not_skipped_in_silence
