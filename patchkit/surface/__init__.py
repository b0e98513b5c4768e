"""A lazy, static model of source trees: which names exist, what they are and what they take.

It never imports what it reads. Start at `model.Surface`, which answers with a `Found`.

- Where code lies: world, tree, patched, module, targets, module_names.
- Which version it is: versions, repositories.
- What one file says: scope, truth, exports, module_getattr, reflection, computed_names, literals,
  instance_attributes, writes, retired; skimming and collector make the parsing cheap.
- What files say together: model, answers, name_lookup, member_lookup, lineage.
- What a callable takes: parameters, fields, binding, overrides.

Layer: engine
"""
