patchkit: 1
patches:
  package-is-absent:
    add: transformers.utils.import_utils:_Absent
    when: transformers>=5.3
    code: |
      class _Absent(tuple):
          """The pair (False, None), which is itself false."""

          def __bool__(self):
              return False
  package-available:
    wrap: transformers.utils.import_utils:_is_package_available
    when: transformers>=5.3
    code: |
      def false_if_absent(original, *args, **kwargs):
          answer = original(*args, **kwargs)
          return _Absent(answer) if answer == (False, None) else answer
    why: It gave a truth value, and now gives a pair, which old code takes for True whatever is installed.
