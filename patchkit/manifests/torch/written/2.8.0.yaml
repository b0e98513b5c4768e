patchkit: 1
patches:
  definitely-true:
    moved: torch.fx.experimental.symbolic_shapes:definitely_true
    to: torch.fx.experimental.symbolic_shapes:guard_or_false
    why: Both answer as a guard would, and give False where that depends on data.
  definitely-false:
    add: torch.fx.experimental.symbolic_shapes:definitely_false
    code: |
      def definitely_false(a):
          return not guard_or_true(a)
    why: It gave way to guard_or_true, which answers the opposite question.
