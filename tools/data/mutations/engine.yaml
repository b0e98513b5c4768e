- name: plan-follows-the-planners-code
  file: patchkit/engine/child.py
  find: 'facts.depend_on_files(module.__file__ for module in own if module.__file__)'
  replace: pass
  tests: [tests/hook/test_cache.py::test_upgraded_patchkit_plans_again]

- name: conflict-same-code
  file: patchkit/engine/conflicts.py
  find: 'in _overlaps(claimed):'
  replace: 'in ():'
  tests:
  - tests/engine/test_conflicts.py::test_edits_of_the_same_code
  - tests/engine/test_conflicts.py::test_replacement_of_an_edited_function

- name: conflict-code-removed
  file: patchkit/engine/conflicts.py
  find: 'in _swallowed(claimed, insertions[module]):'
  replace: 'in ():'
  tests:
  - tests/engine/test_conflicts.py::test_code_put_where_another_patch_removes

- name: conflict-claims
  file: patchkit/engine/conflicts.py
  find: 'if their_value != value:'
  replace: 'if False:'
  tests:
  - tests/engine/test_conflicts.py::test_name_added_in_two_ways
  - tests/engine/test_conflicts.py::test_name_moved_in_two_ways
  - tests/engine/test_conflicts.py::test_imported_name_replaced_twice

- name: conflict-after-cycle
  file: patchkit/engine/running.py
  find: ', *cycles])'
  replace: '])'
  tests:
  - tests/engine/test_conflicts.py::test_order_that_goes_in_a_circle

- name: conflict-compile-only-apart
  file: patchkit/engine/assembly.py
  find: conflicts.settle(result, ring)
  replace: del result.rewrites[patches[0]]
  tests:
  - tests/engine/test_conflicts.py::test_edits_that_compile_only_apart

- name: conflict-optional-gives-way
  file: patchkit/engine/conflicts.py
  find: ' and not prevails:'
  replace: ':'
  tests:
  - tests/engine/test_conflicts.py::test_optional_patch_gives_way

- name: conflict-two-optional
  file: patchkit/engine/conflicts.py
  find: patch.entry.required and not other.entry.required
  replace: (patch.entry.required or patch is first) and not other.entry.required
  tests:
  - tests/engine/test_conflicts.py::test_two_optional_patches_both_step_back

- name: identical-patches-merge
  file: patchkit/engine/running.py
  find: by_identity.setdefault(patch.identity, patch)
  replace: patch
  tests:
  - tests/engine/test_conflicts.py::test_identical_patches_merge

- name: required-copy-stands-for-the-rest
  file: patchkit/engine/running.py
  find: not patch.entry.required
  replace: '0'
  tests:
  - tests/engine/test_conflicts.py::test_optional_copy_of_a_required_patch_does_not_give_way

- name: condition-has-no-alternatives
  file: patchkit/patches/clause_syntax.py
  find: return _env_clause(
  replace: return EnvClause(
  tests:
  - tests/patches/test_conditions.py::test_alternatives_stop_the_program_and_are_not_skipped_in_silence

- name: misleading-yaml-is-refused
  file: patchkit/manifests/entries.py
  find: faulty |= misreadings.note(source, path, known, log)
  replace: pass
  tests: [tests/manifests/test_manifests.py::test_bad_manifest_is_refused_with_file_line_cause_and_remedy]

- name: file-stays-in-its-package
  file: patchkit/rewrites/file/entry.py
  find: 'if ".." in path.split("/"):'
  replace: "if False:"
  tests: [tests/rewrites/test_file.py::test_a_path_that_could_lead_astray_is_refused]

- name: carried-copy-overwrites-nothing
  file: patchkit/adopt/carrying.py
  find: return os.path.isfile(real) and read(real) == content
  replace: return True
  tests: [tests/adopt/test_series.py::test_nothing_of_the_users_is_overwritten]

- name: edit-notices-a-changed-manifest
  file: patchkit/adopt/saving.py
  find: self._require_unchanged()
  replace: pass
  tests: [tests/adopt/test_edit_command.py::test_work_is_kept_if_the_manifest_changes_meanwhile]
