- name: check-evicts-only-its-own-files
  file: patchkit/check/cache/run_cache.py
  find: ' if ownership.own_paths("checks", entry)'
  replace: ""
  tests: [tests/check/test_run_cache.py::test_remembered_findings_evict_no_foreign_file]
