- name: git-never-fetches-offline
  file: patchkit/releases/git.py
  find: "if index_settings.load(self._offline).offline:"
  replace: "if False:"
  tests: [tests/releases/test_git.py::test_a_partial_clone_fetches_in_one_batch_and_never_offline]

- name: version-of-an-enclosing-repository
  file: patchkit/releases/git.py
  find: 'if repository.ask("rev-parse", "--show-prefix") not in layout.ROOTS:'
  replace: "if False:"
  tests: [tests/releases/test_git.py::test_a_copy_inside_another_project_does_not_take_its_version]

- name: replaced-nightly-is-read-afresh
  file: patchkit/releases/published.py
  find: archive.forget()
  replace: pass
  tests: [tests/releases/test_prereleases.py::test_a_nightly_that_is_rebuilt_under_its_name_is_read_afresh]

- name: wheel-matches-its-record
  file: patchkit/releases/wheels.py
  find: "if store.digest(data, algorithm) != expected:"
  replace: "if False:"
  tests: [tests/releases/test_releases.py::test_a_fault_is_named_and_leaves_the_cache_sound]

- name: download-matches-its-hash
  file: patchkit/releases/remote.py
  find: 'if expected not in ("", checksum.hexdigest()):'
  replace: "if False:"
  tests: [tests/releases/test_releases.py::test_a_download_is_taken_verbatim_and_checked_by_the_hash_that_is_given]

- name: credentials-stay-with-their-host
  file: patchkit/releases/network.py
  find: " and _may_learn(url, index.url)]"
  replace: "]"
  tests: [tests/releases/test_releases.py::test_credentials_go_only_to_their_index]

- name: no-path-leads-out-of-an-archive
  file: patchkit/releases/sdists.py
  find: "if not entry.read or not layout.is_plain(path):"
  replace: "if not entry.read:"
  tests: [tests/releases/test_releases.py::test_an_sdist_is_read_and_never_unpacked]

- name: damaged-tar-header
  file: patchkit/releases/tars.py
  find: ", tarinfo=_StrictHeader"
  replace: ""
  tests: [tests/releases/test_releases.py::test_a_damaged_header_does_not_end_a_tar_file_early]
