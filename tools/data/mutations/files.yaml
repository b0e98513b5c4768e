- name: writer-keeps-mode
  file: patchkit/hook/files.py
  find: os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
  replace: pass
  tests: [tests/test_files.py::test_mode_and_owner_are_kept]

- name: writer-refuses-read-only
  file: patchkit/hook/files.py
  find: os.close(os.open(path, os.O_WRONLY))
  replace: pass
  tests: [tests/test_files.py::test_what_is_read_only_is_refused]

- name: writer-restores-earlier-files
  file: patchkit/hook/files.py
  find: replacement.undo()
  replace: pass
  tests: [tests/test_files.py::test_earlier_files_are_restored_if_a_later_rename_fails]

- name: prune-knows-a-plan-by-its-content
  file: patchkit/pruning/ownership.py
  find: return bool(_PLAN.match(head)) or
  replace: return True or
  tests: [tests/test_prune.py::test_a_users_files_stay_beside_and_inside_entries]

- name: prune-follows-no-link
  file: patchkit/pruning/ownership.py
  find: if entry.is_symlink() or not re.fullmatch
  replace: if not re.fullmatch
  tests: [tests/test_prune.py::test_a_link_to_an_entry_is_no_entry]

- name: prune-spares-a-changed-copy
  file: patchkit/pruning/ownership.py
  find: ' and digest(read(str(path)) or b"") == files[name]'
  replace: ""
  tests: [tests/test_prune.py::test_a_patched_copy_that_somebody_changed_stays]
