- name: git-ignores-a-hooks-repository
  file: patchkit/surface/repositories.py
  find: " if name not in _OF_ANOTHER_REPOSITORY}"
  replace: "}"
  tests: [tests/test_git.py::test_a_commit_hook_does_not_lend_its_repository]

- name: git-never-fetches-unasked
  file: patchkit/surface/repositories.py
  find: env |= _NO_FETCHING
  replace: pass
  tests: [tests/test_git.py::test_a_partial_clone_fetches_in_one_batch_and_never_offline]

- name: git-never-fetches-offline
  file: patchkit/releases/git.py
  find: "if index_settings.load(self._offline).offline:"
  replace: "if False:"
  tests: [tests/test_git.py::test_a_partial_clone_fetches_in_one_batch_and_never_offline]

- name: plan-watches-the-branch
  file: patchkit/surface/repositories.py
  find: while head and head.startswith
  replace: while False and head.startswith
  tests: [tests/test_git.py::test_a_stored_plan_notices_head_and_tags_moving]

- name: plan-watches-loose-tags
  file: patchkit/surface/repositories.py
  find: witness("read", os.path.join(tags, name))
  replace: pass
  tests: [tests/test_git.py::test_a_stored_plan_notices_head_and_tags_moving]

- name: plan-watches-packed-tags
  file: patchkit/surface/repositories.py
  find: ("packed-refs", "shallow")
  replace: ("shallow",)
  tests: [tests/test_git.py::test_a_packed_tag_that_is_deleted_is_noticed]

- name: version-of-another-project
  file: patchkit/surface/versions.py
  find: "        self._refuse_another_project()\n"
  replace: ""
  tests: [tests/test_git.py::test_a_copy_inside_another_project_does_not_take_its_version]

- name: version-of-an-enclosing-repository
  file: patchkit/releases/git.py
  find: 'if repository.ask("rev-parse", "--show-prefix") not in layout.ROOTS:'
  replace: "if False:"
  tests: [tests/test_git.py::test_a_copy_inside_another_project_does_not_take_its_version]

- name: version-of-an-untracked-package
  file: patchkit/surface/versions.py
  find: if not is_tracked and
  replace: if False and
  tests: [tests/test_git.py::test_an_untracked_package_and_a_false_dot_git_take_no_tag]

- name: replaced-nightly-is-read-afresh
  file: patchkit/releases/published.py
  find: archive.forget()
  replace: pass
  tests: [tests/test_prereleases.py::test_a_nightly_that_is_rebuilt_under_its_name_is_read_afresh]

- name: wheel-matches-its-record
  file: patchkit/releases/wheels.py
  find: "if store.digest(data, algorithm) != expected:"
  replace: "if False:"
  tests: [tests/test_releases.py::test_a_fault_is_named_and_leaves_the_cache_sound]

- name: download-matches-its-hash
  file: patchkit/releases/remote.py
  find: 'if expected not in ("", checksum.hexdigest()):'
  replace: "if False:"
  tests: [tests/test_releases.py::test_a_download_is_taken_verbatim_and_checked_by_the_hash_that_is_given]

- name: credentials-stay-with-their-host
  file: patchkit/releases/network.py
  find: " if _may_learn(place.url, each.url)]"
  replace: "]"
  tests: [tests/test_releases.py::test_credentials_go_only_to_their_index]

- name: no-path-leads-out-of-an-archive
  file: patchkit/releases/sdists.py
  find: "if read and layout.is_plain(path):"
  replace: "if read:"
  tests: [tests/test_releases.py::test_an_sdist_is_read_and_never_unpacked]

- name: damaged-tar-header
  file: patchkit/releases/tars.py
  find: ", tarinfo=_Header"
  replace: ""
  tests: [tests/test_releases.py::test_a_damaged_header_does_not_end_a_tar_file_early]

- name: diagnostics-start-no-command
  file: patchkit/errors.py
  find: return defused(visible(text))
  replace: return visible(text)
  tests: [tests/test_reports.py::test_no_text_in_the_error_of_an_import_starts_a_command]

- name: streams-start-no-command
  file: patchkit/commands/streams.py
  find: line = defused(self._line + text)
  replace: line = self._line + text
  tests:
    - tests/test_reports.py::test_no_text_in_a_report_starts_a_command
    - tests/test_reports.py::test_a_marker_that_comes_in_pieces_is_defused

- name: diffs-start-no-command
  file: patchkit/commands/streams.py
  find: if os.environ.get("GITHUB_ACTIONS") and
  replace: if False and
  tests: [tests/test_reports.py::test_a_diff_stays_exact_and_starts_no_command]

- name: misleading-yaml-is-refused
  file: patchkit/manifests/loading.py
  find: misreadings.refuse(source, path, value)
  replace: pass
  tests: [tests/test_manifests.py::test_bad_manifest_is_refused_with_file_line_cause_and_remedy]
