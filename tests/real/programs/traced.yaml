patchkit: 1
patches:
  edited: {edit: "traced.lib:edited", find: x + 1, with: x + 10}
  replaced: {replace: "traced.lib:replaced", with: "traced_hooks:add_ten"}
  replaced-inline:
    replace: traced.lib:replaced_inline
    code: |
      def replaced_inline(x):
          return x + 10
  wrapped: {wrap: "traced.lib:wrapped", with: "traced_hooks:tenfold"}
  wrapped-inline:
    wrap: traced.lib:wrapped_inline
    code: &tenfold |
      def tenfold(original, *args, **kwargs):
          return original(*args, **kwargs) * 10
  wrapped-once: {wrap: "traced.lib:wrapped_twice", with: "traced_hooks:tenfold"}
  wrapped-twice: {wrap: "traced.lib:wrapped_twice", code: *tenfold}
  edited-method: {edit: "traced.lib:Methods.edited", find: x + 1, with: x + 10}
  replaced-method: {replace: "traced.lib:Methods.replaced", with: "traced_hooks:method_add_ten"}
  wrapped-method: {wrap: "traced.lib:Methods.wrapped", with: "traced_hooks:tenfold"}
  wrapped-static: {wrap: "traced.lib:Methods.static", with: "traced_hooks:tenfold"}
  wrapped-of-class: {wrap: "traced.lib:Methods.of_class", code: *tenfold}
  wrapped-property: {wrap: "traced.lib:Methods.step", with: "traced_hooks:tenfold"}
  edited-forward: {edit: "traced.lib:Edited.forward", find: x + 1, with: x + 10}
  replaced-forward: {replace: "traced.lib:Replaced.forward", with: "traced_hooks:method_add_ten"}
  wrapped-forward: {wrap: "traced.lib:Wrapped.forward", with: "traced_hooks:tenfold"}
  wrapped-forward-inline: {wrap: "traced.lib:WrappedInline.forward", code: *tenfold}
  wrapped-import: {wrap: "traced.names:imported", with: "traced_hooks:tenfold"}
  resigned:
    signature: traced.lib:resigned
    old: (x, step)
    to_new: &to-new
      steps: |
        {"default": step}
    old_call_if: not isinstance(step, dict)
  resigned-method:
    signature: traced.lib:Model.advance
    old: (self, x, step)
    to_new: *to-new
    to_old:
      step: steps["default"]
    old_call_if: not isinstance(step, dict)
    callers: [traced.lib]
  old-name: {moved: "traced.names:old_name", to: "traced.lib:current_name"}
  old-module: {moved: traced.old, to: traced.lib}
  old-method: {moved: "traced.lib:Methods.lookup", to: "traced.lib:Methods.embed"}
  old-module-method: {moved: "traced.lib:Model.lookup", to: "traced.lib:Model.embed"}
  old-field: {moved: "traced.lib:Model.width", to: "traced.lib:Model.size"}
  edited-kernel: {edit: "traced.kernels:shift", find: x + 1, with: x + 10}
  wrapped-before-triton: {wrap: "traced.kernels:compiled_later", with: "traced_hooks:tenfold"}
