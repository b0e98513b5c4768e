patchkit: 1
patches:
  adamw:
    add: transformers.optimization:AdamW
    code: |
      class AdamW(Optimizer):
          """Unlike torch's, it adds eps before it corrects the bias, and decays after the step."""

          def __init__(
              self,
              params,
              lr=1e-3,
              betas=(0.9, 0.999),
              eps=1e-6,
              weight_decay=0.0,
              correct_bias=True,
              no_deprecation_warning=False,
          ):
              if lr < 0 or eps < 0 or not all(0 <= beta < 1 for beta in betas):
                  raise ValueError(f"AdamW cannot take lr={lr}, betas={betas} and eps={eps}")
              options = {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay}
              super().__init__(params, options | {"correct_bias": correct_bias})

          def step(self, closure=None):
              loss = closure() if closure else None
              with torch.no_grad():
                  for group in self.param_groups:
                      for weight in group["params"]:
                          if weight.grad is not None:
                              self._update(weight, self.state[weight], group)
              return loss

          def _update(self, weight, state, group):
              if not state:
                  zeros = torch.zeros_like(weight)
                  state.update(step=0, exp_avg=zeros, exp_avg_sq=zeros.clone())
              state["step"] += 1
              (first, second), gradient, rate = group["betas"], weight.grad, group["lr"]
              mean, square = state["exp_avg"], state["exp_avg_sq"]
              mean.mul_(first).add_(gradient, alpha=1 - first)
              square.mul_(second).addcmul_(gradient, gradient, value=1 - second)
              if group["correct_bias"]:
                  rate = rate * math.sqrt(1 - second ** state["step"]) / (1 - first ** state["step"])
              weight.addcdiv_(mean, square.sqrt() + group["eps"], value=-rate)
              if group["weight_decay"] > 0:
                  weight.add_(weight, alpha=-group["lr"] * group["weight_decay"])
  top-level-adamw:
    add: transformers:AdamW
    code: |
      class _AdamWOnDemand:
          """Stands for the class above, so that `import transformers` need not import torch."""

          def _loaded(self):
              from transformers.optimization import AdamW

              return AdamW

          def __call__(self, *args, **kwargs):
              return self._loaded()(*args, **kwargs)

          def __mro_entries__(self, bases):
              return (self._loaded(),)

          def __instancecheck__(self, instance):
              return isinstance(instance, self._loaded())

      AdamW = _AdamWOnDemand()
