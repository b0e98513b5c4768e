- name: raising-helper-is-no-stub
  file: patchkit/surface/retired.py
  find: " and not _is_helper(function, module)"
  replace: ""
  tests: [tests/rewrites/test_moved.py::test_helper_whose_job_is_to_raise_is_no_stub]

- name: lint-finds-missing-names
  file: patchkit/lint/grid.py
  find: '    if missing:'
  replace: '    if False:'
  tests:
  - tests/lint/test_lint_names.py::test_missing_name_is_named

- name: git-ignores-a-hooks-repository
  file: patchkit/surface/repositories.py
  find: env.pop(name, None)
  replace: pass
  tests: [tests/releases/test_git.py::test_a_commit_hook_does_not_lend_its_repository]

- name: git-never-fetches-unasked
  file: patchkit/surface/repositories.py
  find: env |= _NO_FETCHING
  replace: pass
  tests: [tests/releases/test_git.py::test_a_partial_clone_fetches_in_one_batch_and_never_offline]

- name: plan-watches-the-branch
  file: patchkit/surface/repositories.py
  find: while head and head.startswith
  replace: while False and head.startswith
  tests: [tests/releases/test_git.py::test_a_stored_plan_notices_head_and_tags_moving]

- name: plan-watches-loose-tags
  file: patchkit/surface/repositories.py
  find: facts.probe("read", os.path.join(tags, name))
  replace: pass
  tests: [tests/releases/test_git.py::test_a_stored_plan_notices_head_and_tags_moving]

- name: plan-watches-packed-tags
  file: patchkit/surface/repositories.py
  find: ("packed-refs", "shallow")
  replace: ("shallow",)
  tests: [tests/releases/test_git.py::test_a_packed_tag_that_is_deleted_is_noticed]

- name: version-of-another-project
  file: patchkit/surface/versions.py
  find: "        self._refuse_another_project()\n"
  replace: ""
  tests: [tests/releases/test_git.py::test_a_copy_inside_another_project_does_not_take_its_version]

- name: version-of-an-untracked-package
  file: patchkit/surface/versions.py
  find: if not is_tracked and
  replace: if False and
  tests: [tests/releases/test_git.py::test_an_untracked_package_and_a_false_dot_git_take_no_tag]
