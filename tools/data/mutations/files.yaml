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
