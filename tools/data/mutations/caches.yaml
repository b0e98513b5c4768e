- name: plan-follows-the-planners-code
  file: patchkit/planner.py
  find: "[*loaded, *storing]"
  replace: "[*storing]"
  tests: [tests/test_cache.py::test_upgraded_patchkit_plans_again]

- name: plan-follows-the-storing-code
  file: patchkit/planner.py
  find: "[*loaded, *storing]"
  replace: "[*loaded]"
  tests: [tests/test_cache.py::test_upgraded_patchkit_plans_again]

- name: cache-owner
  file: patchkit/cache.py
  find: "if stat.st_uid not in owners:"
  replace: "if False:"
  tests: [tests/test_cache.py::test_folder_of_another_user_is_not_used]

- name: cache-mode
  file: patchkit/cache.py
  find: return f"other users can write to {path}"
  replace: pass
  tests: [tests/test_cache.py::test_folder_that_others_can_write_is_not_used]

- name: other-copy-in-memory
  file: patchkit/finder.py
  find: _require_origin(spec, plan, module["path"])
  replace: pass
  tests: [tests/test_overlay_mending.py::test_another_copy_that_the_packages_path_selects_is_refused]

- name: other-copy-of-a-module
  file: patchkit/finder.py
  find: _require_origin(theirs, plan, module["path"])
  replace: pass
  tests: [tests/test_overlay_mending.py::test_another_copy_that_the_packages_path_selects_is_refused]

- name: other-copy-of-the-package
  file: patchkit/finder.py
  find: _require_origin(theirs, plan, path)
  replace: pass
  tests: [tests/test_overlay_mending.py::test_another_copy_of_the_package_put_on_the_path_later_is_refused]

- name: overlay-is-not-upstream
  file: patchkit/witness.py
  find: return os.path.join(record["base"], inside)
  replace: pass
  tests: [tests/test_overlay_mending.py::test_a_child_whose_path_leads_into_the_overlay_is_patched_once]

- name: overlay-links-are-checked
  file: patchkit/overlay.py
  find: witness("entries", os.path.join(root, path))
  replace: pass
  tests: [tests/test_overlay_mending.py::test_a_link_that_was_pointed_elsewhere_is_restored]

- name: overlay-copies-follow-upstream
  file: patchkit/overlay.py
  find: witness("read", source)
  replace: read(source)
  tests: [tests/test_overlay_mending.py::test_an_edit_of_upstream_in_place_reaches_the_copy]

- name: overlay-copies-are-checked
  file: patchkit/overlay.py
  find: "for path in layout.copies:\n        witness"
  replace: "for path in []:\n        witness"
  tests: [tests/test_overlay_mending.py::test_a_copy_that_was_edited_in_place_is_restored]

- name: strays-go-once-the-overlay-is-idle
  file: patchkit/overlay.py
  find: '"has_strays": bool(strays)'
  replace: '"has_strays": False'
  tests: [tests/test_overlay_mending.py::test_what_a_package_writes_beside_itself_lasts_while_it_runs_and_is_then_reported]

- name: lost-overlay
  file: patchkit/hook/overlay_guard.py
  find: "if not os.path.isdir(folder):"
  replace: "if False:"
  tests: [tests/test_overlay_mending.py::test_loss_of_the_overlay_under_a_process_is_a_patch_error]

- name: overwritten-patched-file
  file: patchkit/hook/overlay_guard.py
  find: if module and is_recent and
  replace: if False and
  tests: [tests/test_overlay_mending.py::test_a_file_overwritten_under_a_process_is_a_patch_error]

- name: overwritten-unpatched-file
  file: patchkit/hook/overlay_guard.py
  find: "if not theirs.origin or content == read(theirs.origin):"
  replace: "if True:"
  tests: [tests/test_overlay_mending.py::test_a_file_overwritten_under_a_process_is_a_patch_error]

- name: tag-covers-hooks
  file: patchkit/hook/cache_tag.py
  find: witness.digest_of((patched, found))
  replace: witness.digest_of(patched)
  tests: [tests/test_other_caches.py::test_an_installed_plugins_hook_counts_too]

- name: tag-covers-late-patches
  file: patchkit/hook/cache_tag.py
  find: plan["digest"], _broken(plan))
  replace: plan["digest"])
  tests: [tests/test_other_caches.py::test_a_patch_that_came_too_late_does_not_fill_the_cache_of_those_that_run_it]

- name: separate-folders-where-no-rule-fits
  file: patchkit/hook/cache_hooks.py
  find: os.environ[variable] = folder(base)
  replace: os.environ[variable] = base
  tests: [tests/test_other_caches.py::test_a_release_that_the_rules_do_not_fit_gets_separate_folders]
