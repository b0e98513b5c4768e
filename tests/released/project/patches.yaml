patchkit: 1
when: python>=3.10
patches:
  symbol: {moved: "lib:former", to: "lib:current", why: It was renamed., upstream: a pull request}
  module: {moved: lib.helpers, to: lib.tools}
  method: {moved: "lib:Base.lookup", to: "lib:Base.run"}
  field: {moved: "lib:Options.width", to: "lib:Options.size"}
  function-signature:
    signature: lib:current
    old: (minutes)
    to_new: {seconds: minutes * 60}
  method-signature:
    signature: lib:Base.embed
    old: (self, output)
    to_new: {outputs: dict(default=output)}
    to_old:
      output: outputs["default"]
    old_call_if: not isinstance(output, dict)
  name: {add: "lib:EXTRA", code: "3", when: [lacks lib:EXTRA]}
  member: {add: "lib:Base.extra", code: "def extra(self): return 4"}
  edit: {edit: "lib:edited", find: return $X, with: return $X + 1, count: 1}
  replace: {replace: "lib:replaced", with: "mine:replaced"}
  value: {replace: "lib:LIMIT", code: "5", required: false}
  wrap: {wrap: "lib:wrapped", with: "mine:tenfold"}
  second-wrap: {wrap: "lib:wrapped", code: "def hook(original): return original() + 1", after: [wrap]}
  once: {wrap: "lib:dispatched", code: "def hook(original, *args): return original(*args)"}
  value-wrap: {wrap: "lib.tools:NAME", code: "def hook(name): return name.upper()"}
