patchkit: 1
patches:
  accumulate:
    add: torch._utils:_accumulate
    code: |
      def _accumulate(iterable, fn=None):
          from itertools import accumulate

          return accumulate(iterable, fn)
    why: Its successor is itertools.accumulate, which calls the second parameter func.
