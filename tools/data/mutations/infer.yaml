- name: listed-class-gets-no-alias
  file: patchkit/catalogue/selection.py
  find: "return cls if lists_members(self.surface, cls) else None"
  replace: "return None"
  tests: [tests/catalogue/test_compat_harmless.py::test_member_of_a_class_that_lists_itself_gets_a_note_in_place_of_an_alias]

- name: rename-function-without-callers
  file: patchkit/infer/renames.py
  find: LIKENESS_ALONE = 0.85
  replace: LIKENESS_ALONE = 0.8
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename[no callers-function]"]

- name: rename-function-with-callers
  file: patchkit/infer/renames.py
  find: LIKENESS_IF_FOLLOWED = 0.8
  replace: LIKENESS_IF_FOLLOWED = 0.75
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename[callers followed-function]"]

- name: rename-function-to-a-kindred-name
  file: patchkit/infer/renames.py
  find: LIKENESS_IF_FOLLOWED_AND_AKIN = 0.7
  replace: LIKENESS_IF_FOLLOWED_AND_AKIN = 0.65
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename[kindred name-function]"]

- name: rename-method-without-callers
  file: patchkit/infer/renames.py
  find: LIKENESS_ALONE = 0.85
  replace: LIKENESS_ALONE = 0.8
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename[no callers-method]"]

- name: rename-method-with-callers
  file: patchkit/infer/renames.py
  find: LIKENESS_IF_FOLLOWED = 0.8
  replace: LIKENESS_IF_FOLLOWED = 0.75
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename[callers followed-method]"]

- name: rename-method-to-a-kindred-name
  file: patchkit/infer/renames.py
  find: LIKENESS_IF_FOLLOWED_AND_AKIN = 0.7
  replace: LIKENESS_IF_FOLLOWED_AND_AKIN = 0.65
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename[kindred name-method]"]

- name: rename-in-the-catalogue-without-callers
  file: patchkit/infer/caution.py
  find: LIKENESS_ALONE = 0.97
  replace: LIKENESS_ALONE = 0.93
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename_that_nobody_reviews[no callers]"]

- name: rename-in-the-catalogue-with-callers
  file: patchkit/infer/caution.py
  find: LIKENESS_IF_FOLLOWED = 0.9
  replace: LIKENESS_IF_FOLLOWED = 0.85
  tests: ["tests/infer/test_likeness.py::test_the_bar_of_a_rename_that_nobody_reviews[callers followed]"]
