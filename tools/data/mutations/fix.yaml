# Every refusal of `fix`: an exception that is made but not raised, or a place that is not listed.

- name: fix-codemod-other-verb
  file: patchkit/fix/codemod.py
  find: raise Unsafe(f"`{verb}` changes
  replace: Unsafe(f"`{verb}` changes
  tests: ["tests/fix/test_refusals.py::test_with_a_release[other verb]"]

- name: fix-destinations-neither-name
  file: patchkit/fix/destinations.py
  find: raise Unsafe(f"{self.label(target
  replace: Unsafe(f"{self.label(target
  tests: ["tests/fix/test_refusals.py::test_with_a_release[neither name]"]

- name: fix-destinations-two-ways
  file: patchkit/fix/destinations.py
  find: raise Unsafe(f"only a release
  replace: Unsafe(f"only a release
  tests: ["tests/fix/test_refusals.py::test_without_a_release[two ways]"]

- name: fix-placing-lazy-in-a-lambda
  file: patchkit/fix/importing/placing.py
  find: "raise Unsafe(\n            f\"{module} would"
  replace: "Unsafe(\n            f\"{module} would"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[lazy in a lambda]"]

- name: fix-moved-module-in-a-variable
  file: patchkit/fix/moves/__init__.py
  find: file.leave(node, cause
  replace: (node, cause
  tests: ["tests/fix/test_refusals.py::test_with_a_release[module in a variable]"]

- name: fix-moved-path-in-a-string
  file: patchkit/fix/moves/accesses.py
  find: raise Unsafe(f"the member
  replace: Unsafe(f"the member
  tests: ["tests/fix/test_refusals.py::test_with_a_release[path in a string]"]

- name: fix-moved-top-level-package
  file: patchkit/fix/moves/attributes.py
  find: raise Unsafe(f"{old} is now the package {new
  replace: Unsafe(f"{old} is now the package {new
  tests: ["tests/fix/test_refusals.py::test_with_a_release[top-level package]"]

- name: fix-moved-module-in-a-variable-too
  file: patchkit/fix/moves/attributes.py
  find: raise Unsafe(f"{old} is now {new}, and its
  replace: Unsafe(f"{old} is now {new}, and its
  tests: ["tests/fix/test_refusals.py::test_with_a_release[module in a variable]"]

- name: fix-moved-field-passed-on
  file: patchkit/fix/moves/fields.py
  find: raise Unsafe(f"the field `{name}` has a new
  replace: Unsafe(f"the field `{name}` has a new
  tests: ["tests/fix/test_contract.py::test_what_is_listed[field passed on]"]

- name: fix-moved-field-twice
  file: patchkit/fix/moves/fields.py
  find: raise Unsafe(f"the field `{name}` cannot be passed
  replace: Unsafe(f"the field `{name}` cannot be passed
  tests: ["tests/fix/test_refusals.py::test_with_a_release[field twice]"]

- name: fix-imports-neither-name
  file: patchkit/fix/moves/imports.py
  find: self.file.leave(alias, cause
  replace: (alias, cause
  tests: ["tests/fix/test_refusals.py::test_with_a_release[neither name]"]

- name: fix-imports-packages-name
  file: patchkit/fix/moves/imports.py
  find: "raise Unsafe(\n                    f\"{old} is"
  replace: "Unsafe(\n                    f\"{old} is"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[package's name]"]

- name: fix-indirect-modules-in-a-loop
  file: patchkit/fix/moves/indirect.py
  find: "file.leave(\n                node"
  replace: "(\n                node"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[modules in a loop]"]

- name: fix-indirect-fields-in-a-dict
  file: patchkit/fix/moves/indirect.py
  find: "file.leave(\n                    node, f\"`{name"
  replace: "(\n                    node, f\"`{name"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[fields in a dict]"]

- name: fix-moved-outside-its-class
  file: patchkit/fix/moves/members.py
  find: raise Unsafe(f"`{access.name}` is
  replace: return Unsafe(f"`{access.name}` is
  tests: ["tests/fix/test_refusals.py::test_with_a_release[outside its class]"]

- name: fix-moved-would-call-itself
  file: patchkit/fix/moves/members.py
  find: "raise Unsafe(\n                f\"`{access.name}` is now `{new}`, so this method"
  replace: "Unsafe(\n                f\"`{access.name}` is now `{new}`, so this method"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[would call itself]"]

- name: fix-moved-a-stand-in
  file: patchkit/fix/moves/members.py
  find: "raise Unsafe(\n                f\"`{access.name}` is now `{new}`, but this object"
  replace: "Unsafe(\n                f\"`{access.name}` is now `{new}`, but this object"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[a stand-in]"]

- name: fix-moved-renamed-and-fits-both
  file: patchkit/fix/moves/members.py
  find: "raise Unsafe(\n                    f\"`{access.name"
  replace: "Unsafe(\n                    f\"`{access.name"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[renamed, and fits both]"]

- name: fix-moved-mixins-member
  file: patchkit/fix/moves/members.py
  find: file.leave(place, cause
  replace: (place, cause
  tests: ["tests/fix/test_contract.py::test_what_is_listed[mixin's member]"]

- name: fix-moved-path-overridden
  file: patchkit/fix/moves/members.py
  find: raise Unsafe(f"`{name}` overrides what
  replace: Unsafe(f"`{name}` overrides what
  tests: ["tests/fix/test_refusals.py::test_with_a_release[path overridden]"]

- name: fix-monkeypatches-importers-copy
  file: patchkit/fix/moves/monkeypatches.py
  find: "raise Unsafe(\n                f\"{old} is now {new}, and {module} keeps"
  replace: "Unsafe(\n                f\"{old} is now {new}, and {module} keeps"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[importer's copy]"]

- name: fix-monkeypatches-two-assignments-become-one
  file: patchkit/fix/moves/monkeypatches.py
  find: "raise Unsafe(\n                f\"{old} is now {new}, which the plugin"
  replace: "Unsafe(\n                f\"{old} is now {new}, which the plugin"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[two assignments become one]"]

- name: fix-guards-another-fallback
  file: patchkit/fix/moves/probes.py
  find: "file.leave(\n                    node"
  replace: "(\n                    node"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[another fallback]"]

- name: fix-guards-test-of-the-release
  file: patchkit/fix/moves/probes.py
  find: "raise Unsafe(\n                f\"this test"
  replace: "Unsafe(\n                f\"this test"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[test of the release]"]

- name: fix-imports-into-a-class
  file: patchkit/fix/moves/spelling.py
  find: raise Unsafe(f"`{local}` is
  replace: Unsafe(f"`{local}` is
  tests: ["tests/fix/test_refusals.py::test_with_a_release[into a class]"]

- name: fix-imports-a-module-behind-a-function
  file: patchkit/fix/moves/spelling.py
  find: "raise Unsafe(\n                f\"this is"
  replace: "Unsafe(\n                f\"this is"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[a module behind a function]"]

- name: fix-moved-modules-name
  file: patchkit/fix/moves/strings.py
  find: raise Unsafe(f"this string may name the module
  replace: Unsafe(f"this string may name the module
  tests: ["tests/fix/test_refusals.py::test_with_a_release[module's name]"]

- name: fix-moved-computed-module
  file: patchkit/fix/moves/strings.py
  find: raise Unsafe(f"this string may be part of
  replace: Unsafe(f"this string may be part of
  tests: ["tests/fix/test_contract.py::test_what_is_listed[computed module]"]

- name: fix-moved-string-through-the-plugin
  file: patchkit/fix/moves/strings.py
  find: "raise Unsafe(\n            f\"this string"
  replace: "Unsafe(\n            f\"this string"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[string through the plugin]"]

- name: fix-members-mixins-use
  file: patchkit/fix/moves/successors.py
  find: raise Unsafe(f"`{name}` may be {lost
  replace: Unsafe(f"`{name}` may be {lost
  tests: ["tests/fix/test_contract.py::test_what_is_listed[mixin's use]"]

- name: fix-members-mixins-member
  file: patchkit/fix/moves/successors.py
  find: raise Unsafe(f"`{name}` is now `{new}`, but it comes from
  replace: Unsafe(f"`{name}` is now `{new}`, but it comes from
  tests: ["tests/fix/test_contract.py::test_what_is_listed[mixin's member]"]

- name: fix-members-a-use-stays-with-its-definition-in-a-file-that-was-not-given
  file: patchkit/fix/moves/successors.py
  find: "raise Unsafe(\n                f\"`{name}` is"
  replace: "Unsafe(\n                f\"`{name}` is"
  tests: ["tests/fix/test_contract.py::test_a_use_stays_with_its_definition_in_a_file_that_was_not_given"]

- name: fix-members-both-names-in-the-family
  file: patchkit/fix/moves/successors.py
  find: raise Unsafe(f"`{name}` is now `{new}`, but {keepers[0].node
  replace: Unsafe(f"`{name}` is now `{new}`, but {keepers[0].node
  tests: ["tests/fix/test_contract.py::test_what_is_listed[both names in the family]"]

- name: fix-outside-a-file-that-was-not-given-is-listed-if-it-needs-an-old-method
  file: patchkit/fix/outside.py
  find: "file.leave(\n                    node"
  replace: "(\n                    node"
  tests: ["tests/fix/test_contract.py::test_a_file_that_was_not_given_is_listed_if_it_needs_an_old_method"]

- name: fix-signature-unpacks
  file: patchkit/fix/signatures/__init__.py
  find: file.leave(node, cause
  replace: (node, cause
  tests: ["tests/fix/test_refusals.py::test_with_a_release[unpacks]"]

- name: fix-signature-old-override
  file: patchkit/fix/signatures/__init__.py
  find: file.leave(node, f"this override
  replace: (node, f"this override
  tests: ["tests/fix/test_refusals.py::test_with_a_release[decorator]"]

- name: fix-signature-old-monkeypatch
  file: patchkit/fix/signatures/__init__.py
  find: raise Unsafe(f"this is
  replace: Unsafe(f"this is
  tests: ["tests/fix/test_contract.py::test_what_is_listed[old monkeypatch]"]

- name: fix-signature-callers
  file: patchkit/fix/signatures/__init__.py
  find: file.leave(method, f"this
  replace: (method, f"this
  tests: ["tests/fix/test_refusals.py::test_with_a_release[callers]"]

- name: fix-signature-old-parent
  file: patchkit/fix/signatures/__init__.py
  find: raise Unsafe("it calls an
  replace: return Unsafe("it calls an
  tests: ["tests/fix/test_refusals.py::test_with_a_release[old parent]"]

- name: fix-calls-order
  file: patchkit/fix/signatures/arguments.py
  find: "raise Unsafe(\n            \"the arguments would"
  replace: "Unsafe(\n            \"the arguments would"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[order]"]

- name: fix-calls-both-names
  file: patchkit/fix/signatures/arguments.py
  find: raise Unsafe(f"this call gives
  replace: Unsafe(f"this call gives
  tests: ["tests/fix/test_refusals.py::test_with_a_release[both names]"]

- name: fix-calls-no-place
  file: patchkit/fix/signatures/arguments.py
  find: "raise Unsafe(\n                f\"the argument"
  replace: "Unsafe(\n                f\"the argument"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[no place]"]

- name: fix-calls-positional
  file: patchkit/fix/signatures/arguments.py
  find: raise Unsafe("an argument that
  replace: Unsafe("an argument that
  tests: ["tests/fix/test_refusals.py::test_with_a_release[positional]"]

- name: fix-calls-not-current
  file: patchkit/fix/signatures/arguments.py
  find: raise Unsafe(f"the mappings do
  replace: Unsafe(f"the mappings do
  tests: ["tests/fix/test_refusals.py::test_with_a_release[not current]"]

- name: fix-calls-still-old
  file: patchkit/fix/signatures/arguments.py
  find: raise Unsafe(f"rewritten, this call
  replace: Unsafe(f"rewritten, this call
  tests: ["tests/fix/test_refusals.py::test_with_a_release[still old]"]

- name: fix-signature-mixins-old-call
  file: patchkit/fix/signatures/callees.py
  find: raise Unsafe(f"this may
  replace: Unsafe(f"this may
  tests: ["tests/fix/test_contract.py::test_what_is_listed[mixin's old call]"]

- name: fix-calls-unpacks
  file: patchkit/fix/signatures/calls.py
  find: raise Unsafe(f"this call
  replace: Unsafe(f"this call
  tests: ["tests/fix/test_refusals.py::test_with_a_release[unpacks]"]

- name: fix-calls-fits-neither
  file: patchkit/fix/signatures/calls.py
  find: "raise Unsafe(\n                f\"this call fits"
  replace: "Unsafe(\n                f\"this call fits"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[fits neither]"]

- name: fix-calls-undecided
  file: patchkit/fix/signatures/calls.py
  find: "raise Unsafe(\n                f\"only a run"
  replace: "Unsafe(\n                f\"only a run"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[undecided]"]

- name: fix-calls-positional-call
  file: patchkit/fix/signatures/calls.py
  find: "raise Unsafe(\n            f\"only the"
  replace: "Unsafe(\n            f\"only the"
  tests: ["tests/fix/test_refusals.py::test_without_a_release[positional call]"]

- name: fix-unreached-old-monkeypatch
  file: patchkit/fix/signatures/indirect.py
  find: "file.leave(\n                    node, f\"this"
  replace: "(\n                    node, f\"this"
  tests: ["tests/fix/test_contract.py::test_what_is_listed[old monkeypatch]"]

- name: fix-unreached-partial
  file: patchkit/fix/signatures/indirect.py
  find: file.leave(node, f"{change
  replace: (node, f"{change
  tests: ["tests/fix/test_contract.py::test_what_is_listed[partial]"]

- name: fix-calls-mappings-name
  file: patchkit/fix/signatures/mapping_names.py
  find: "raise Unsafe(\n                f\"the mapping"
  replace: "return [] and Unsafe(\n                f\"the mapping"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[mapping's name]"]

- name: fix-mappings-captured
  file: patchkit/fix/signatures/mappings.py
  find: raise Unsafe(f"`{code.strip
  replace: Unsafe(f"`{code.strip
  tests: ["tests/fix/test_refusals.py::test_with_a_release[captured]"]

- name: fix-overrides-override
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe("the current parameters
  replace: return [] and Unsafe("the current parameters
  tests: ["tests/fix/test_refusals.py::test_without_a_release[override]"]

- name: fix-overrides-decorator
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe("a decorator may
  replace: Unsafe("a decorator may
  tests: ["tests/fix/test_refusals.py::test_with_a_release[decorator]"]

- name: fix-overrides-own-variadics
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe("its *args or **kwargs
  replace: Unsafe("its *args or **kwargs
  tests: ["tests/fix/test_refusals.py::test_with_a_release[own variadics]"]

- name: fix-overrides-upstreams-variadics
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe("upstream takes *args
  replace: Unsafe("upstream takes *args
  tests: ["tests/fix/test_refusals.py::test_with_a_release[upstream's variadics]"]

- name: fix-overrides-own-parameter
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe(f"it has a parameter
  replace: Unsafe(f"it has a parameter
  tests: ["tests/fix/test_refusals.py::test_with_a_release[own parameter]"]

- name: fix-overrides-own-default
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe(f"its own default for
  replace: Unsafe(f"its own default for
  tests: ["tests/fix/test_refusals.py::test_with_a_release[own default]"]

- name: fix-overrides-no-source
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe(f"`to_old` does not
  replace: return {} and Unsafe(f"`to_old` does not
  tests: ["tests/fix/test_refusals.py::test_with_a_release[no source]"]

- name: fix-overrides-name-in-use
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe(f"its body already uses
  replace: Unsafe(f"its body already uses
  tests: ["tests/fix/test_refusals.py::test_with_a_release[name in use]"]

- name: fix-overrides-ignored
  file: patchkit/fix/signatures/overrides.py
  find: "raise Unsafe(\n                    f\"it would"
  replace: "Unsafe(\n                    f\"it would"
  tests: ["tests/fix/test_refusals.py::test_with_a_release[ignored]"]

- name: fix-overrides-order-of-defaults
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe("its defaults do not
  replace: Unsafe("its defaults do not
  tests: ["tests/fix/test_refusals.py::test_with_a_release[order of defaults]"]

- name: fix-overrides-computed-default
  file: patchkit/fix/signatures/overrides.py
  find: raise Unsafe(f"the default of
  replace: Unsafe(f"the default of
  tests: ["tests/fix/test_refusals.py::test_with_a_release[computed default]"]

- name: fix-syntax-that-libcst-does-not-know
  file: patchkit/fix/codemod.py
  find: "self._give_up(file, f\"the file cannot be rewritten: {error.msg}\")"
  replace: return False
  tests: ["tests/fix/test_refusals.py::test_syntax_that_libcst_does_not_know"]

- name: fix-unreadable-file
  file: patchkit/fix/codemod.py
  find: report.left.append(Leftover(path, 0,
  replace: (Leftover(path, 0,
  tests: ["tests/fix/test_refusals.py::test_a_file_that_cannot_be_read"]

- name: fix-syntax-error
  file: patchkit/fix/codemod.py
  find: report.left.append(Leftover(path, problem
  replace: (Leftover(path, problem
  tests: ["tests/fix/test_refusals.py::test_with_a_release[syntax]"]

- name: fix-would-not-compile
  file: patchkit/fix/workspace.py
  find: source.encode(self.model.encoding)
  replace: source.encode(self.model.encoding, "ignore")
  tests: ["tests/fix/test_refusals.py::test_with_a_release[encoding]"]

- name: fix-endless-rounds
  file: patchkit/fix/codemod.py
  find: "self._give_up(file, _ENDLESS)\n        return True"
  replace: "pass\n        return False"
  tests: ["tests/fix/test_refusals.py::test_without_a_release[endless]"]

- name: fix-undecided-condition
  file: patchkit/fix/codemod.py
  find: "report.left.append(Leftover(patch.file, patch.line, f\"{patch.id}: {error}\"))"
  replace: pass
  tests: ["tests/fix/test_refusals.py::test_with_a_release[undecided condition]"]

- name: fix-too-deep
  file: patchkit/fix/workspace.py
  find: "{(1, \"the code is nested too deeply\")}"
  replace: set()
  tests: ["tests/fix/test_refusals.py::test_with_a_release[depth]"]

- name: fix-check-has-its-say
  file: patchkit/fix/codemod.py
  find: verifying.list_findings(workspace)
  replace: pass
  tests: ["tests/fix/test_contract.py::test_what_is_listed[bad call]"]

- name: fix-reads-neighbours
  file: patchkit/fix/workspace.py
  find: plugin.add_project()
  replace: pass
  tests: ["tests/fix/test_contract.py::test_a_class_is_followed_through_folders_without_init_files"]

- name: fix-keeps-shared-names
  file: patchkit/fix/importing/sharing.py
  find: " or is_shared(file, name)"
  replace: ""
  tests: ["tests/fix/test_contract.py::test_a_file_that_does_not_parse_keeps_the_names_that_it_may_import"]

- name: fix-keeps-lazy-imports-lazy
  file: patchkit/fix/importing/placing.py
  find: "return is_next or "
  replace: "return True or "
  tests: ["tests/fix/test_contract.py::test_what_is_mended[lazy stays lazy]"]

- name: fix-keeps-imports-with-effects
  file: patchkit/fix/importing/effects.py
  find: return module is not None and any(
  replace: return False and any(
  tests: ["tests/fix/test_contract.py::test_what_is_mended[the old module registers]"]

- name: fix-keeps-a-way-into-a-cycle
  file: patchkit/fix/importing/effects.py
  find: "return not is_nested and "
  replace: "return False and "
  tests: ["tests/fix/test_contract.py::test_what_is_mended[a cycle with one way in]"]

- name: fix-avoids-names-of-stars
  file: patchkit/fix/importing/sharing.py
  find: return not any(_may_bind(file, star, name) for star in file.scopes.stars)
  replace: return True
  tests: ["tests/fix/test_contract.py::test_what_is_mended[a later star has the new name]"]

- name: fix-avoids-names-of-submodules
  file: patchkit/fix/importing/sharing.py
  find: "if _is_submodule(file, name) or "
  replace: "if "
  tests: ["tests/fix/test_contract.py::test_what_is_mended[a submodule has the new name]"]

- name: fix-spares-other-releases
  file: patchkit/fix/codemod.py
  find: verifying.mark_dead_lines(workspace)
  replace: pass
  tests: ["tests/fix/test_command.py::test_what_must_be_left_alone"]

- name: fix-copy-keeps-code-in-its-place
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change brings'
  replace: 'Unsafe(f"the change brings'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`super().top`]"]

- name: fix-copy-spares-own-callers
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change is to its'
  replace: 'Unsafe(f"the change is to its'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[its parameters or its result]"]

- name: fix-copy-spares-own-assignments
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"merging would change'
  replace: 'Unsafe(f"merging would change'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`self.mine`, which is yours alone]"]

- name: fix-copy-needs-fields
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change reads `.{name}'
  replace: 'Unsafe(f"the change reads `.{name}'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`.bias` of an object that may be yours]"]

- name: fix-copy-spares-own-callees
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change passes'
  replace: 'Unsafe(f"the change passes'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[other arguments to your own `top`]"]

- name: fix-copy-keeps-read-members
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change stops'
  replace: 'Unsafe(f"the change stops'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[stops setting `self.seen`]"]

- name: fix-copy-needs-inherited-members
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change reads `{merged.receiver}.{name}`, which may'
  replace: 'Unsafe(f"the change reads `{merged.receiver}.{name}`, which may'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`self.offset`, which may not be here]"]

- name: fix-copy-needs-set-members
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change reads `{merged.receiver}.{name}`, which you'
  replace: 'Unsafe(f"the change reads `{merged.receiver}.{name}`, which you'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`self.offset`, which you do not set]"]

- name: fix-copy-needs-one-original
  file: patchkit/fix/copies/merges.py
  find: 'raise Unsafe(f"it may as well'
  replace: 'Unsafe(f"it may as well'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[may as well be one of]"]

- name: fix-copy-needs-more-than-a-likeness
  file: patchkit/fix/copies/merges.py
  find: 'raise Unsafe("the likeness may'
  replace: 'Unsafe("the likeness may'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[may be by chance]"]

- name: fix-copy-keeps-what-own-callees-get
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change alters'
  replace: 'Unsafe(f"the change alters'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[alters argument 1 of your own `top`]"]

- name: fix-copy-uses-own-objects-as-before
  file: patchkit/fix/copies/fitting.py
  find: 'raise Unsafe(f"the change needs `{holder}'
  replace: 'Unsafe(f"the change needs `{holder}'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`self.seen.add`, and you set `self.seen` yourself]"]

- name: fix-copy-leaves-conflicts
  file: patchkit/fix/copies/merges.py
  find: 'raise Unsafe(f"upstream''s change conflicts'
  replace: 'Unsafe(f"upstream''s change conflicts'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[conflicts with yours]"]

- name: fix-copy-needs-all-of-the-change
  file: patchkit/fix/copies/merges.py
  find: 'raise Unsafe("merging would not give'
  replace: 'Unsafe("merging would not give'
  tests: ["tests/fix/test_copies.py::test_a_faulty_merge_is_not_written[all of upstream's change]"]

- name: fix-copy-needs-a-line-for-imports
  file: patchkit/fix/copies/merges.py
  find: 'raise Unsafe("it has no line'
  replace: 'Unsafe("it has no line'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[no line for the imports]"]

- name: fix-copy-needs-its-locals
  file: patchkit/fix/copies/names.py
  find: 'raise Unsafe(f"the merged code would read'
  replace: 'Unsafe(f"the merged code would read'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`digits`, which nothing sets]"]

- name: fix-copy-spares-own-names
  file: patchkit/fix/copies/names.py
  find: 'raise Unsafe(f"the change needs upstream'
  replace: 'Unsafe(f"the change needs upstream'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[upstream's `top`, which may be something else]"]

- name: fix-copy-needs-names-in-its-header
  file: patchkit/fix/copies/names.py
  find: 'raise Unsafe(f"the change needs `{clause}'
  replace: 'Unsafe(f"the change needs `{clause}'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[add that where it is safe]"]

- name: fix-copy-needs-certain-names
  file: patchkit/fix/copies/names.py
  find: 'raise Unsafe(f"the change needs `{name}`, which {module.name} does'
  replace: 'Unsafe(f"the change needs `{name}`, which {module.name} does'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[`top`, which lib.ops does not always have]"]

- name: fix-copy-needs-fixed-names
  file: patchkit/fix/copies/names.py
  find: 'raise Unsafe(f"the change needs `{name}`, which {module.name} sets'
  replace: 'Unsafe(f"the change needs `{name}`, which {module.name} sets'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[sets anew as it runs]"]

- name: fix-copy-names-what-would-not-compile
  file: patchkit/fix/copies/merges.py
  find: 'raise Unsafe(f"the merged code would not compile: {error.msg}")'
  replace: 'raise Unsafe("")'
  tests: ["tests/fix/test_copies.py::test_a_faulty_merge_is_not_written[would not compile]"]

- name: fix-copy-is-listed-when-left
  file: patchkit/fix/copies/merges.py
  find: 'file.leave(copy.node,'
  replace: '(copy.node,'
  tests: ["tests/fix/test_copies.py::test_a_copy_that_cannot_be_merged_safely_is_left_and_listed[conflicts with yours]"]
