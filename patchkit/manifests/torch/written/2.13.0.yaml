patchkit: 1
patches:
  # Named tensors are gone. What these members did with a tensor that had no names, they still do. A name is refused.
  dimension-names:
    add: torch._tensor:Tensor.names
    when: &unnamed torch>=2.13
    code: |
      @_patchkit.unless_probed
      @property
      def names(self):
          return (None,) * self.dim()
    why: &named Named tensors were removed.
  has-names:
    add: torch._tensor:Tensor.has_names
    when: *unnamed
    code: |
      @_patchkit.unless_probed
      def has_names(self):
          return False
    why: *named
  refuse-names:
    add: torch._tensor:_refuse_names
    when: *unnamed
    code: |
      def _refuse_names(method, names):
          if any(name not in (None, ..., "...") for name in names):
              raise RuntimeError(
                  f"Tensor.{method} needs named tensors, which torch 2.13 removed: "
                  "refer to dimensions by number, or install torch<2.13"
              )
    why: *named
  rename:
    add: torch._tensor:Tensor.rename
    when: *unnamed
    code: |
      @_patchkit.unless_probed
      def rename(self, *names, **rename_map):
          _refuse_names("rename", [*names, *rename_map])
          return self.view_as(self)
    why: *named
  rename-in-place:
    add: torch._tensor:Tensor.rename_
    when: *unnamed
    code: |
      @_patchkit.unless_probed
      def rename_(self, *names, **rename_map):
          _refuse_names("rename_", [*names, *rename_map])
          return self
    why: *named
  refine-names:
    add: torch._tensor:Tensor.refine_names
    when: *unnamed
    code: |
      @_patchkit.unless_probed
      def refine_names(self, *names):
          _refuse_names("refine_names", names)
          return self.view_as(self)
    why: *named
  align-to:
    add: torch._tensor:Tensor.align_to
    when: *unnamed
    code: |
      @_patchkit.unless_probed
      def align_to(self, *names):
          _refuse_names("align_to", ["always"])
    why: &align It always raised for a tensor without names. Libraries list it in their tables of torch's methods.
  align-as:
    add: torch._tensor:Tensor.align_as
    when: *unnamed
    code: |
      @_patchkit.unless_probed
      def align_as(self, other):
          _refuse_names("align_as", ["always"])
    why: *align
  named-overload:
    add: torch._ops:_named_overload
    when: *unnamed
    code: |
      _LOST_OVERLOADS = """
          _sparse_log_softmax.Dimname _sparse_softmax.Dimname all.dimname all.dimname_out any.dimname
          any.dimname_out argsort.dimname cat.names cat.names_out concat.names concat.names_out concatenate.names
          concatenate.names_out cummax.dimname cummax.dimname_out cummin.dimname cummin.dimname_out cumprod.dimname
          cumprod.dimname_out cumprod_.dimname cumsum.dimname cumsum.dimname_out cumsum_.dimname diagonal.Dimname
          empty.names flatten.DimnameList flatten.named_out_dim flatten.using_names full.names gather.dimname
          gather.dimname_out index_add.dimname index_copy.dimname index_copy_.dimname index_fill.Dimname_Scalar
          index_fill.Dimname_Tensor index_fill_.Dimname_Scalar index_fill_.Dimname_Tensor index_select.dimname
          index_select.dimname_out kthvalue.dimname kthvalue.dimname_out log_softmax.Dimname logcumsumexp.dimname
          logcumsumexp.dimname_out logsumexp.names logsumexp.names_out max.names_dim max.names_dim_max
          mean.names_dim mean.names_out median.names_dim median.names_dim_values min.names_dim min.names_dim_min
          mode.dimname mode.dimname_out nanmedian.names_dim nanmedian.names_dim_values norm.names_ScalarOpt_dim
          norm.names_ScalarOpt_dim_dtype norm.names_dtype_out norm.names_out ones.names prod.Dimname_out
          prod.dim_Dimname rand.generator_with_names rand.names randn.generator_with_names randn.names
          scatter.dimname_src scatter.dimname_value scatter_add.dimname select.Dimname size.Dimname softmax.Dimname
          sort.dimname sort.dimname_stable sort.dimname_values sort.dimname_values_stable squeeze.dimname
          squeeze_.dimname std.correction_names std.correction_names_out std.names_dim std.names_out
          std_mean.correction_names std_mean.names_dim stride.Dimname sum.DimnameList_out sum.dim_DimnameList
          transpose.Dimname unbind.Dimname unflatten.Dimname var.correction_names var.correction_names_out
          var.names_dim var.names_out var_mean.correction_names var_mean.names_dim zeros.names
      """
      _lost_overloads = {}

      def _named_overload(operator, key):
          name = f"{operator}.{key}"
          if not name.startswith("aten.") or name.removeprefix("aten.") not in _LOST_OVERLOADS.split():
              return None

          def refuse(*args, **kwargs):
              raise RuntimeError(f"{name} needs named tensors, which torch 2.13 removed: give dimensions by number")

          refuse.__name__ = refuse.__qualname__ = name
          return _lost_overloads.setdefault(name, refuse)
    why: &overloads >
      Libraries list these overloads in their tables of operators. No call can reach one, since no tensor has names,
      so each is a key of its own that refuses to be called. Only code that spells it and catches nothing finds it.
  named-overload-lookup:
    edit: torch._ops:OpOverloadPacket.__getattr__
    when: *unnamed
    needs: [named-overload]
    prepend: |
      if "name" in key and not key.startswith("_"):
          if (lost := _named_overload(self, key)) and _patchkit.probes.is_bare_read(key):
              return lost
    why: *overloads
