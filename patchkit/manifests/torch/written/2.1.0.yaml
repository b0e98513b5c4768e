patchkit: 1
patches:
  optimizer-state-hooks:
    wrap: torch.optim.optimizer:Optimizer.state_dict
    when: torch>=2.1
    code: |
      def _with_state_hooks(original, self, *args, **kwargs):
          for name in ("_optimizer_state_dict_pre_hooks", "_optimizer_state_dict_post_hooks"):
              if not hasattr(self, name):
                  setattr(self, name, OrderedDict())
          return original(self, *args, **kwargs)
    why: &why A wrapper such as Lookahead never calls Optimizer.__init__, which now makes the tables of hooks.
  optimizer-load-hooks:
    wrap: torch.optim.optimizer:Optimizer.load_state_dict
    when: torch>=2.1
    code: |
      def _with_load_hooks(original, self, *args, **kwargs):
          for name in ("_optimizer_load_state_dict_pre_hooks", "_optimizer_load_state_dict_post_hooks", "defaults"):
              if not hasattr(self, name):
                  setattr(self, name, OrderedDict())
          return original(self, *args, **kwargs)
    why: *why
