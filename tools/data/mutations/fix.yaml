# Every refusal of `fix`: an exception that is made but not raised, or a place that is not listed.

- name: fix-calls-unpacks
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"this call of {target
  replace: Unsafe(f"this call of {target
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[unpacks]"]

- name: fix-calls-fits-neither
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"this call fits neither
  replace: Unsafe(f"this call fits neither
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[fits neither]"]

- name: fix-calls-undecided
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"only a run can tell
  replace: Unsafe(f"only a run can tell
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[undecided]"]

- name: fix-calls-positional-call
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"only the current parameters
  replace: Unsafe(f"only the current parameters
  tests: ["tests/fix/test_fix_refusals.py::test_without_a_release[positional call]"]

- name: fix-calls-mappings-name
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"the mapping reads {wanted
  replace: return [] and Unsafe(f"the mapping reads {wanted
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[mapping's name]"]

- name: fix-calls-both-names
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"this call gives both
  replace: Unsafe(f"this call gives both
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[both names]"]

- name: fix-calls-no-place
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"the argument `{name
  replace: Unsafe(f"the argument `{name
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[no place]"]

- name: fix-calls-order
  file: patchkit/fix/calls.py
  find: raise Unsafe("the arguments would not
  replace: Unsafe("the arguments would not
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[order]"]

- name: fix-calls-positional
  file: patchkit/fix/calls.py
  find: raise Unsafe("an argument that must
  replace: Unsafe("an argument that must
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[positional]"]

- name: fix-calls-not-current
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"the mappings do not
  replace: Unsafe(f"the mappings do not
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[not current]"]

- name: fix-calls-still-old
  file: patchkit/fix/calls.py
  find: raise Unsafe(f"rewritten, this call
  replace: Unsafe(f"rewritten, this call
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[still old]"]

- name: fix-codemod-other-verb
  file: patchkit/fix/codemod.py
  find: raise Unsafe(f"`{patch.verb}` changes
  replace: Unsafe(f"`{patch.verb}` changes
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[other verb]"]

- name: fix-destinations-neither-name
  file: patchkit/fix/destinations.py
  find: raise Unsafe(f"{self.context.label
  replace: Unsafe(f"{self.context.label
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[neither name]"]

- name: fix-destinations-two-ways
  file: patchkit/fix/destinations.py
  find: raise Unsafe(f"only a release can tell
  replace: Unsafe(f"only a release can tell
  tests: ["tests/fix/test_fix_refusals.py::test_without_a_release[two ways]"]

- name: fix-guards-another-fallback
  file: patchkit/fix/guards.py
  find: source.leave(node, f"{old} is now {new
  replace: (node, f"{old} is now {new
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[another fallback]"]

- name: fix-guards-test-of-the-release
  file: patchkit/fix/guards.py
  find: raise Unsafe(f"this test of `{old}
  replace: Unsafe(f"this test of `{old}
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[test of the release]"]

- name: fix-imports-a-module-behind-a-function
  file: patchkit/fix/imports.py
  find: raise Unsafe(f"this is now {target
  replace: Unsafe(f"this is now {target
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[a module behind a function]"]

- name: fix-imports-into-a-class
  file: patchkit/fix/imports.py
  find: raise Unsafe(f"`{local}` is now {target
  replace: Unsafe(f"`{local}` is now {target
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[into a class]"]

- name: fix-imports-packages-name
  file: patchkit/fix/imports.py
  find: raise Unsafe(f"{old} is now {new},
  replace: Unsafe(f"{old} is now {new},
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[package's name]"]

- name: fix-imports-neither-name
  file: patchkit/fix/imports.py
  find: 'self.source.leave(alias, cause)  # type'
  replace: '(alias, cause)  # type'
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[neither name]"]

- name: fix-indirect-modules-in-a-loop
  file: patchkit/fix/indirect.py
  find: source.leave(node, f"{cause}, and the
  replace: (node, f"{cause}, and the
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[modules in a loop]"]

- name: fix-indirect-fields-in-a-dict
  file: patchkit/fix/indirect.py
  find: 'source.leave(node, cause)  # type:'
  replace: '(node, cause)  # type:'
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[fields in a dict]"]

- name: fix-listings-parameters-that-are-not-found-in-their-header
  file: patchkit/fix/listings.py
  find: raise Unsafe("its parameters are laid
  replace: return Listing(source, start + 9, ["self", "output", "n=0"], [", ", ", ", ""]) or Unsafe("its parameters are laid
  tests: ["tests/fix/test_fix_refusals.py::test_parameters_that_are_not_found_in_their_header"]

- name: fix-listings-syntax-that-libcst-does-not-know
  file: patchkit/fix/listings.py
  find: 'raise Unsafe(f"libcst cannot read it: {error.message}") from None'
  replace: return [], []
  tests: ["tests/fix/test_fix_refusals.py::test_syntax_that_libcst_does_not_know"]

- name: fix-mappings-captured
  file: patchkit/fix/mappings.py
  find: raise Unsafe(f"`{code.strip()}` cannot
  replace: Unsafe(f"`{code.strip()}` cannot
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[captured]"]

- name: fix-members-mixins-use
  file: patchkit/fix/members.py
  find: raise Unsafe(f"`{name}` may be {lost
  replace: Unsafe(f"`{name}` may be {lost
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[mixin's use]"]

- name: fix-members-both-names-in-the-family
  file: patchkit/fix/members.py
  find: raise Unsafe(f"`{name}` is now `{new[0]}`, but {keepers
  replace: Unsafe(f"`{name}` is now `{new[0]}`, but {keepers
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[both names in the family]"]

- name: fix-members-mixins-member
  file: patchkit/fix/members.py
  find: raise Unsafe(f"`{name}` is now `{new[0]}`, but it
  replace: Unsafe(f"`{name}` is now `{new[0]}`, but it
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[mixin's member]"]

- name: fix-members-a-use-stays-with-its-definition-in-a-file-that-was-not-given
  file: patchkit/fix/members.py
  find: raise Unsafe(f"`{name}` is now `{new[0]}`, but {cls
  replace: Unsafe(f"`{name}` is now `{new[0]}`, but {cls
  tests: ["tests/fix/test_fix_contract.py::test_a_use_stays_with_its_definition_in_a_file_that_was_not_given"]

- name: fix-monkeypatches-importers-copy
  file: patchkit/fix/monkeypatches.py
  find: raise Unsafe(f"{old} is now {new},
  replace: Unsafe(f"{old} is now {new},
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[importer's copy]"]

- name: fix-monkeypatches-two-assignments-become-one
  file: patchkit/fix/monkeypatches.py
  find: "raise Unsafe(\n                f"
  replace: "Unsafe(\n                f"
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[two assignments become one]"]

- name: fix-moved-module-in-a-variable
  file: patchkit/fix/moved.py
  find: self.source.leave(node, cause)
  replace: (node, cause)
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[module in a variable]"]

- name: fix-moved-module-in-a-variable-too
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"{old} is now {new},
  replace: Unsafe(f"{old} is now {new},
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[module in a variable]"]

- name: fix-moved-top-level-package
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"{old} is now the package
  replace: Unsafe(f"{old} is now the package
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[top-level package]"]

- name: fix-moved-path-in-a-string
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"the member is now `{name
  replace: Unsafe(f"the member is now `{name
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[path in a string]"]

- name: fix-moved-outside-its-class
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"`{name}` is now {new
  replace: return Unsafe(f"`{name}` is now {new
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[outside its class]"]

- name: fix-moved-would-call-itself
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"`{name}` is now `{new
  replace: Unsafe(f"`{name}` is now `{new
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[would call itself]"]

- name: fix-moved-renamed-and-fits-both
  file: patchkit/fix/moved.py
  find: 'raise Unsafe(f"{cause}: name its arguments'
  replace: 'Unsafe(f"{cause}: name its arguments'
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[renamed, and fits both]"]

- name: fix-moved-mixins-member
  file: patchkit/fix/moved.py
  find: self.source.leave(self.scopes.statement(bindings[0]) if
  replace: (self.scopes.statement(bindings[0]) if
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[mixin's member]"]

- name: fix-moved-path-overridden
  file: patchkit/fix/moved.py
  find: self.source.leave(self.scopes.statement(bindings[0]),
  replace: (self.scopes.statement(bindings[0]),
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[path overridden]"]

- name: fix-moved-field-passed-on
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"the field `{keyword.arg}` has
  replace: Unsafe(f"the field `{keyword.arg}` has
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[field passed on]"]

- name: fix-moved-field-twice
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"the field `{keyword.arg}` cannot
  replace: Unsafe(f"the field `{keyword.arg}` cannot
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[field twice]"]

- name: fix-moved-modules-name
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"this string may name
  replace: Unsafe(f"this string may name
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[module's name]"]

- name: fix-moved-computed-module
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"this string may be part
  replace: Unsafe(f"this string may be part
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[computed module]"]

- name: fix-moved-string-through-the-plugin
  file: patchkit/fix/moved.py
  find: raise Unsafe(f"this string reaches
  replace: Unsafe(f"this string reaches
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[string through the plugin]"]

- name: fix-outside-a-file-that-was-not-given-is-listed-if-it-needs-an-old-method
  file: patchkit/fix/outside.py
  find: other.leave(node, cause)
  replace: (node, cause)
  tests: ["tests/fix/test_fix_contract.py::test_a_file_that_was_not_given_is_listed_if_it_needs_an_old_method"]

- name: fix-overrides-override
  file: patchkit/fix/overrides.py
  find: raise Unsafe("the current parameters
  replace: return [] and Unsafe("the current parameters
  tests: ["tests/fix/test_fix_refusals.py::test_without_a_release[override]"]

- name: fix-overrides-decorator
  file: patchkit/fix/overrides.py
  find: raise Unsafe("a decorator may depend
  replace: Unsafe("a decorator may depend
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[decorator]"]

- name: fix-overrides-own-variadics
  file: patchkit/fix/overrides.py
  find: raise Unsafe("its *args or **kwargs
  replace: Unsafe("its *args or **kwargs
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[own variadics]"]

- name: fix-overrides-upstreams-variadics
  file: patchkit/fix/overrides.py
  find: raise Unsafe("upstream takes *args
  replace: Unsafe("upstream takes *args
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[upstream's variadics]"]

- name: fix-overrides-own-parameter
  file: patchkit/fix/overrides.py
  find: raise Unsafe(f"it has a parameter of
  replace: Unsafe(f"it has a parameter of
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[own parameter]"]

- name: fix-overrides-own-default
  file: patchkit/fix/overrides.py
  find: raise Unsafe(f"its own default for
  replace: Unsafe(f"its own default for
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[own default]"]

- name: fix-overrides-no-source
  file: patchkit/fix/overrides.py
  find: raise Unsafe(f"`to_old` does not give
  replace: return [] and Unsafe(f"`to_old` does not give
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[no source]"]

- name: fix-overrides-name-in-use
  file: patchkit/fix/overrides.py
  find: raise Unsafe(f"its body already uses
  replace: Unsafe(f"its body already uses
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[name in use]"]

- name: fix-overrides-ignored
  file: patchkit/fix/overrides.py
  find: raise Unsafe(f"it would silently ignore
  replace: Unsafe(f"it would silently ignore
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[ignored]"]

- name: fix-overrides-computed-default
  file: patchkit/fix/overrides.py
  find: raise Unsafe(f"the default of `{each
  replace: Unsafe(f"the default of `{each
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[computed default]"]

- name: fix-overrides-order-of-defaults
  file: patchkit/fix/overrides.py
  find: raise Unsafe("its defaults do not fit the current order of the parameters") from None
  replace: return Edit(0, 0, "")
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[order of defaults]"]

- name: fix-placing-lazy-in-a-lambda
  file: patchkit/fix/placing.py
  find: raise Unsafe(f"{module} would be imported
  replace: Unsafe(f"{module} would be imported
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[lazy in a lambda]"]

- name: fix-signature-unpacks
  file: patchkit/fix/signature.py
  find: self.source.leave(node, f"{about}{cause
  replace: (node, f"{about}{cause
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[unpacks]"]

- name: fix-signature-callers
  file: patchkit/fix/signature.py
  find: source.leave(function, f"this may be
  replace: (function, f"this may be
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[callers]"]

- name: fix-signature-old-parent
  file: patchkit/fix/signature.py
  find: raise Unsafe("it calls an implementation
  replace: return Unsafe("it calls an implementation
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[old parent]"]

- name: fix-signature-old-monkeypatch
  file: patchkit/fix/signature.py
  find: raise Unsafe(f"this is an old call
  replace: Unsafe(f"this is an old call
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[old monkeypatch]"]

- name: fix-signature-mixins-old-call
  file: patchkit/fix/signature.py
  find: raise Unsafe(f"this may be an old call
  replace: Unsafe(f"this may be an old call
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[mixin's old call]"]

- name: fix-unreached-old-monkeypatch
  file: patchkit/fix/unreached.py
  find: source.leave(node, f"this replaces
  replace: (node, f"this replaces
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[old monkeypatch]"]

- name: fix-unreached-partial
  file: patchkit/fix/unreached.py
  find: source.leave(node, f"{change.patch
  replace: (node, f"{change.patch
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[partial]"]

- name: fix-unreadable-file
  file: patchkit/fix/codemod.py
  find: result.left.append(Left(path, 0,
  replace: (Left(path, 0,
  tests: ["tests/fix/test_fix_refusals.py::test_a_file_that_cannot_be_read"]

- name: fix-syntax-error
  file: patchkit/fix/codemod.py
  find: result.left.append(Left(path, getattr
  replace: (Left(path, getattr
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[syntax]"]

- name: fix-would-not-compile
  file: patchkit/fix/sources.py
  find: parsing.check_compiles(text.encode(self.encoding))
  replace: text = text.encode(self.encoding, "ignore").decode(self.encoding)
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[encoding]"]

- name: fix-endless-rounds
  file: patchkit/fix/codemod.py
  find: "self._give_up(changed, \"the patches undo or repeat each other in this file\")\n        return True"
  replace: return False
  tests: ["tests/fix/test_fix_refusals.py::test_without_a_release[endless]"]

- name: fix-undecided-condition
  file: patchkit/fix/codemod.py
  find: 'result.left.append(Left(patch.file, patch.line, f"{patch.id}: {error}"))'
  replace: pass
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[undecided condition]"]

- name: fix-too-deep
  file: patchkit/fix/sources.py
  find: '{(1, "the code is nested too deeply")}'
  replace: set()
  tests: ["tests/fix/test_fix_refusals.py::test_with_a_release[depth]"]

- name: fix-check-has-its-say
  file: patchkit/fix/codemod.py
  find: verifying.list_findings(self.project, self.destinations, self.changes)
  replace: pass
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[bad call]"]

- name: fix-reads-neighbours
  file: patchkit/fix/codemod.py
  find: project.add_neighbours()
  replace: pass
  tests: ["tests/fix/test_fix_contract.py::test_a_class_is_followed_through_folders_without_init_files"]

- name: fix-keeps-shared-names
  file: patchkit/fix/sharing.py
  find: ' or is_shared(source, values, name)'
  replace: ''
  tests: ["tests/fix/test_fix_contract.py::test_a_file_that_does_not_parse_keeps_the_names_that_it_may_import"]

- name: fix-keeps-lazy-imports-lazy
  file: patchkit/fix/placing.py
  find: 'return is_next or '
  replace: 'return True or '
  tests: ["tests/fix/test_fix_contract.py::test_what_is_mended[lazy stays lazy]"]

- name: fix-keeps-imports-with-effects
  file: patchkit/fix/loading.py
  find: return module is not None and any(
  replace: return False and any(
  tests: ["tests/fix/test_fix_contract.py::test_what_is_mended[the old module registers]"]

- name: fix-keeps-a-way-into-a-cycle
  file: patchkit/fix/loading.py
  find: 'return not is_nested and '
  replace: 'return False and '
  tests: ["tests/fix/test_fix_contract.py::test_what_is_mended[a cycle with one way in]"]

- name: fix-avoids-names-of-stars
  file: patchkit/fix/sharing.py
  find: return not any(values.may_export(source, star, name) for star in source.scopes.stars)
  replace: return True
  tests: ["tests/fix/test_fix_contract.py::test_what_is_mended[a later star has the new name]"]

- name: fix-avoids-names-of-submodules
  file: patchkit/fix/sharing.py
  find: 'if is_submodule or '
  replace: 'if '
  tests: ["tests/fix/test_fix_contract.py::test_what_is_mended[a submodule has the new name]"]

- name: fix-spares-other-releases
  file: patchkit/fix/codemod.py
  find: verifying.protect_other_releases(self.project, self.destinations)
  replace: pass
  tests: ["tests/fix/test_fix.py::test_what_must_be_left_alone"]

- name: fix-moved-a-stand-in
  file: patchkit/fix/moved.py
  find: "raise Unsafe(f\"{cause}, but this object"
  replace: "Unsafe(f\"{cause}, but this object"
  tests: ["tests/fix/test_fix_contract.py::test_what_is_listed[a stand-in]"]
