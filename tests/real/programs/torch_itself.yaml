patchkit: 1
patches:
  message:
    edit: torch.nn.functional:dropout
    find: raise ValueError($MESSAGE)
    with: raise ValueError("no such probability")
  tenfold:
    wrap: torch.nn.modules.activation:Softsign.forward
    with: traced_hooks:tenfold
  add-ten:
    replace: torch.nn.functional:softsign
    with: traced_hooks:add_ten
  # This changes what Inductor makes of a graph and not the graph, so only torch's own key can tell the two apart.
  swap-factors:
    wrap: torch._inductor.fx_passes.post_grad:post_grad_passes
    code: |
      def swap_factors(original, module, *args, **kwargs):
          for node in module.graph.find_nodes(op="call_function", target=torch.ops.aten.mm.default):
              node.args = node.args[::-1]
          return original(module, *args, **kwargs)
