- name: diagnostics-start-no-command
  file: patchkit/errors.py
  find: return defused(visible(text))
  replace: return visible(text)
  tests: [tests/output/test_reports.py::test_no_text_in_the_error_of_an_import_starts_a_command]

- name: streams-start-no-command
  file: patchkit/output/streams.py
  find: line = defused(self._line + text)
  replace: line = self._line + text
  tests:
    - tests/output/test_reports.py::test_no_text_in_a_report_starts_a_command
    - tests/output/test_reports.py::test_a_marker_that_comes_in_pieces_is_defused

- name: diffs-start-no-command
  file: patchkit/output/streams.py
  find: if os.environ.get("GITHUB_ACTIONS") and
  replace: if False and
  tests: [tests/output/test_reports.py::test_a_diff_stays_exact_and_starts_no_command]
