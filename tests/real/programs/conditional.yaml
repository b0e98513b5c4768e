patchkit: 1
patches:
  replaced: {replace: "traced.chips:replaced", with: "traced_hooks:add_ten", only_if: &old "chip:is_old"}
  replaced-inline: {replace: "traced.chips:replaced_inline", code: "def replaced_inline(x): return x + 10", only_if: *old}
  imported: {replace: "traced.chips:imported", with: "traced_hooks:add_ten", only_if: *old}
  forward: {replace: "traced.chips:Layer.forward", code: "def forward(self, x): return x + 10", only_if: *old}
  wrapped: {wrap: "traced.chips:wrapped", with: &tenfold "traced_hooks:tenfold", only_if: *old}
  inherited: {wrap: "traced.chips:Child.forward", with: *tenfold, only_if: *old}
  inherited-inline:
    replace: traced.chips:Heir.forward
    code: "def forward(self, x): return super().forward(x) + 9"
    only_if: *old
  of-class: {wrap: "traced.chips:Child.of_class", with: *tenfold}
  static: {wrap: "traced.chips:Child.static", with: *tenfold}
  step: {wrap: "traced.chips:Child.step", with: *tenfold}
  added: {add: "traced.chips:Child.added", with: "traced_hooks:method_add_ten"}
  amount: {replace: "traced.launches:amount", code: "def amount(): return 10", only_if: "chip:is_small"}
  kernel: {replace: "traced.launches:fill", with: "own_kernels:fill", only_if: *old}
