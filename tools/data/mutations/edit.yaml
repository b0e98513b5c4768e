- name: edit-count-is-exact
  file: patchkit/rewrites/edit/verdicts.py
  find: 'if len(search.counted) == search.count:'
  replace: 'if search.counted:'
  tests:
  - tests/rewrites/test_edit.py::test_edit_that_would_do_something_else_is_refused

- name: edit-matches-overlap
  file: patchkit/rewrites/edit/search.py
  find: 'if taken.isdisjoint(match.nodes):'
  replace: 'if True:'
  tests:
  - tests/rewrites/test_edit.py::test_edit_that_would_do_something_else_is_refused

- name: edit-in-case-pattern
  file: patchkit/rewrites/edit/substitution.py
  find: 'if match.in_case:'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_edit.py::test_edit_that_would_do_something_else_is_refused

- name: merged-insertion
  file: patchkit/rewrites/edit/search.py
  find: if not self.in_results.issuperset(match.nodes)]
  replace: ']'
  tests:
  - tests/rewrites/test_merged.py::test_edit_applies_once_and_is_then_obsolete

- name: merged-has-no-rival
  file: patchkit/rewrites/edit/verdicts.py
  find: 'if rival := self._rival(search):'
  replace: 'if rival := None:'
  tests:
  - tests/rewrites/test_merged.py::test_patch_that_may_still_be_needed_is_broken

- name: merged-is-not-commonplace
  file: patchkit/rewrites/edit/verdicts.py
  find: 'if _is_too_common(search):'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_merged.py::test_patch_that_may_still_be_needed_is_broken

- name: deletion-leaves-nothing-alike
  file: patchkit/rewrites/edit/verdicts.py
  find: 'if likeness.may_have_become(line, node, wanted):'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_merged.py::test_patch_that_may_still_be_needed_is_broken

- name: deletion-has-not-moved
  file: patchkit/rewrites/edit/verdicts.py
  find: search.region if is_local else self._module
  replace: search.region
  tests:
  - tests/rewrites/test_merged.py::test_deletion_of_code_that_moved_to_another_function_is_broken

- name: merged-in-another-form
  file: patchkit/rewrites/edit/verdicts.py
  find: '        if trace:'
  replace: '        if False:'
  tests:
  - tests/rewrites/test_merged.py::test_adopted_insertion_on_a_later_release

- name: adopt-widens-until-recognised
  file: patchkit/adopt/structural.py
  find: 'if not unfit and not unseen:'
  replace: 'if not unfit:'
  tests:
  - tests/rewrites/test_merged.py::test_any_adopted_change_applies_before_and_is_obsolete_after

- name: replace-needs-its-helpers
  file: patchkit/rewrites/replace/merged.py
  find: if helper != name and
  replace: if False and
  tests:
  - tests/rewrites/test_merged.py::test_inline_replace_is_obsolete_only_if_upstream_has_all_its_code

- name: blanks-that-libcst-drops-come-back
  file: patchkit/syntax/concrete/round_trip.py
  find: 'if not self._blanks:'
  replace: 'if True:'
  tests:
  - tests/syntax/test_rewriting.py::test_every_other_byte_stays

- name: untouched-statements-are-folded
  file: patchkit/syntax/pieces.py
  find: 'for index in self._touched_in(block):'
  replace: 'for index in range(len(block)):'
  tests:
  - tests/syntax/test_rewriting.py::test_libcst_is_given_only_the_changed_statement_and_the_headers_around_it

- name: change-in-removed-code-is-refused
  file: patchkit/syntax/rewriting.py
  find: 'elif not change.shared:'
  replace: 'elif False:'
  tests:
  - tests/syntax/test_rewriting.py::test_change_is_never_lost_without_a_word

- name: insertion-takes-effect
  file: patchkit/rewrites/edit/insertion.py
  find: 'if last := flow.leaving_statement(place.row, place.index):'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_insertions.py::test_an_insertion_that_cannot_take_effect_is_broken

- name: insertion-has-no-namesake
  file: patchkit/rewrites/edit/presence.py
  find: 'if own and not isinstance(node, likeness.IMPORTS):'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_insertions.py::test_what_upstream_has_is_not_inserted_twice

- name: run-has-one-reading
  file: patchkit/rewrites/edit/__init__.py
  find: 'if match.is_ambiguous:'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_runs.py::test_what_cannot_be_told_or_written_is_broken

- name: run-keeps-its-meaning
  file: patchkit/rewrites/edit/filling.py
  find: 'if not any(readings(new.nodes, written, known)):'
  replace: 'if False:'
  tests:
  - tests/rewrites/test_runs.py::test_what_cannot_be_told_or_written_is_broken
