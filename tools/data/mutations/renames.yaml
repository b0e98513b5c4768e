# The likeness that `infer` asks of a rename, with each bar lowered a little.

- name: rename-function-without-callers
  file: patchkit/inference/symbols.py
  find: (near or private) and alike >= 0.85
  replace: (near or private) and alike >= 0.8
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename[no callers-function]"]

- name: rename-function-with-callers
  file: patchkit/inference/symbols.py
  find: place.name) else 0.8)
  replace: place.name) else 0.75)
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename[callers followed-function]"]

- name: rename-function-to-a-kindred-name
  file: patchkit/inference/symbols.py
  find: alike >= (0.7 if definitions.akin
  replace: alike >= (0.65 if definitions.akin
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename[kindred name-function]"]

- name: rename-method-without-callers
  file: patchkit/inference/members.py
  find: large and alike >= 0.85
  replace: large and alike >= 0.8
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename[no callers-method]"]

- name: rename-method-with-callers
  file: patchkit/inference/members.py
  find: and akin else 0.8)
  replace: and akin else 0.75)
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename[callers followed-method]"]

- name: rename-method-to-a-kindred-name
  file: patchkit/inference/members.py
  find: (0.7 if large
  replace: (0.65 if large
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename[kindred name-method]"]

- name: rename-in-the-catalogue-without-callers
  file: patchkit/inference/caution.py
  find: alike >= 0.97
  replace: alike >= 0.93
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename_that_nobody_reviews[no callers]"]

- name: rename-in-the-catalogue-with-callers
  file: patchkit/inference/caution.py
  find: (alike >= 0.9 and
  replace: (alike >= 0.85 and
  tests: ["tests/test_infer_likeness.py::test_the_bar_of_a_rename_that_nobody_reviews[callers followed]"]
