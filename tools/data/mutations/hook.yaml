- name: cache-owner
  file: patchkit/hook/cache.py
  find: "if status.st_uid not in owners:"
  replace: "if False:"
  tests: [tests/hook/test_cache.py::test_folder_of_another_user_is_not_used]

- name: cache-mode
  file: patchkit/hook/cache.py
  find: return f"other users can write to {path}"
  replace: pass
  tests: [tests/hook/test_cache.py::test_folder_that_others_can_write_is_not_used]

- name: other-copy-in-memory
  file: patchkit/finder.py
  find: upstream.require_origin(spec, plan, module["path"])
  replace: pass
  tests: [tests/hook/test_overlay_mending.py::test_another_copy_that_the_packages_path_selects_is_refused]

- name: other-copy-of-a-module
  file: patchkit/hook/overlay/importing.py
  find: upstream.require_origin(original, plan, module["path"])
  replace: pass
  tests: [tests/hook/test_overlay_mending.py::test_another_copy_that_the_packages_path_selects_is_refused]

- name: other-copy-of-the-package
  file: patchkit/hook/overlay/importing.py
  find: upstream.require_origin(original, plan, path)
  replace: pass
  tests: [tests/hook/test_overlay_mending.py::test_another_copy_of_the_package_put_on_the_path_later_is_refused]

- name: overlay-is-not-upstream
  file: patchkit/hook/upstream.py
  find: return os.path.join(record["base"], inside) if record else path
  replace: return path
  tests: [tests/hook/test_overlay_mending.py::test_a_child_whose_path_leads_into_the_overlay_is_patched_once]

- name: overlay-links-are-checked
  file: patchkit/hook/overlay/making.py
  find: facts.probe("entries", os.path.join(root, path))
  replace: pass
  tests: [tests/hook/test_overlay_mending.py::test_a_link_that_was_pointed_elsewhere_is_restored]

- name: overlay-copies-follow-upstream
  file: patchkit/hook/overlay/making.py
  find: facts.probe("read", source)
  replace: disk.read(source)
  tests: [tests/hook/test_overlay_mending.py::test_an_edit_of_upstream_in_place_reaches_the_copy]

- name: overlay-copies-are-checked
  file: patchkit/hook/overlay/making.py
  find: "for path in layout.copies:\n        facts"
  replace: "for path in []:\n        facts"
  tests: [tests/hook/test_overlay_mending.py::test_a_copy_that_was_edited_in_place_is_restored]

- name: strays-go-once-the-overlay-is-idle
  file: patchkit/hook/overlay/making.py
  find: '"has_strays": bool(strays)'
  replace: '"has_strays": False'
  tests: [tests/hook/test_overlay_mending.py::test_what_a_package_writes_beside_itself_lasts_while_it_runs_and_is_then_reported]

- name: lost-overlay
  file: patchkit/hook/overlay/guard.py
  find: "if not os.path.isdir(folder):"
  replace: "if False:"
  tests: [tests/hook/test_overlay_mending.py::test_loss_of_the_overlay_under_a_process_is_a_patch_error]

- name: overwritten-patched-file
  file: patchkit/hook/overlay/guard.py
  find: if module and is_recent and
  replace: if False and
  tests: [tests/hook/test_overlay_mending.py::test_a_file_overwritten_under_a_process_is_a_patch_error]

- name: overwritten-unpatched-file
  file: patchkit/hook/overlay/guard.py
  find: "if not original.origin or content == disk.read(original.origin):"
  replace: "if True:"
  tests: [tests/hook/test_overlay_mending.py::test_a_file_overwritten_under_a_process_is_a_patch_error]

- name: tag-covers-hooks
  file: patchkit/hook/other_caches/cache_tag.py
  find: digest_of((patched, _digests_of_used_code(list(active.values()))))
  replace: digest_of(patched)
  tests: [tests/hook/test_other_caches.py::test_an_installed_plugins_hook_counts_too]

- name: tag-covers-late-patches
  file: patchkit/hook/other_caches/cache_tag.py
  find: plan["digest"], _broken_patches(plan))
  replace: plan["digest"])
  tests: [tests/hook/test_other_caches.py::test_a_patch_that_came_too_late_does_not_fill_the_cache_of_those_that_run_it]

- name: separate-folders-where-no-rule-fits
  file: patchkit/hook/other_caches/applying.py
  find: os.environ[variable] = _tagged_folder(base, may_ask=False)
  replace: os.environ[variable] = base
  tests: [tests/hook/test_other_caches.py::test_a_release_that_the_rules_do_not_fit_gets_separate_folders]

- name: writer-keeps-mode
  file: patchkit/user_files.py
  find: os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
  replace: pass
  tests: [tests/test_user_files.py::test_mode_and_owner_are_kept]

- name: writer-refuses-read-only
  file: patchkit/user_files.py
  find: os.close(os.open(path, os.O_WRONLY))
  replace: pass
  tests: [tests/test_user_files.py::test_what_is_read_only_is_refused]

- name: writer-restores-earlier-files
  file: patchkit/user_files.py
  find: pending.undo()
  replace: pass
  tests: [tests/test_user_files.py::test_earlier_files_are_restored_if_a_later_rename_fails]

- name: prune-knows-a-plan-by-its-content
  file: patchkit/prune/ownership.py
  find: is_own = _PLAN_HEAD.match(head_of(file)) or
  replace: is_own = True or
  tests: [tests/prune/test_prune.py::test_a_users_files_stay_beside_and_inside_entries]

- name: prune-follows-no-link
  file: patchkit/prune/ownership.py
  find: is_folder(entry) if rule.is_folder else is_file(entry)
  replace: entry.is_dir() if rule.is_folder else entry.is_file()
  tests: [tests/prune/test_prune.py::test_a_link_to_an_entry_is_no_entry]

- name: prune-spares-a-changed-copy
  file: patchkit/prune/overlays.py
  find: " and digest(content_of(path)) == files[name]"
  replace: ""
  tests: [tests/prune/test_prune.py::test_a_patched_copy_that_somebody_changed_stays]

- name: ray-gets-the-patches
  file: patchkit/hook/ray/runtime_envs.py
  find: variables |= _packed.variables
  replace: pass
  tests: [tests/hook/test_ray.py::test_workers_are_patched_with_no_call_in_the_program]

- name: ray-untouched-with-no-patch-active
  file: patchkit/hook/ray/runtime_envs.py
  find: "        if _packed.is_needed:"
  replace: "        if True:"
  tests: [tests/hook/test_ray.py::test_with_no_patch_active_ray_is_given_what_the_program_gave]

- name: ray-dashboard-left-alone
  file: patchkit/hook/ray/runtime_envs.py
  find: not is_rays_own and
  replace: ""
  tests: [tests/hook/test_ray.py::test_rays_own_connections_are_left_alone]

- name: ray-late-install
  file: patchkit/hook/ray/intercepting.py
  find: runtime_envs.patches_changed()
  replace: pass
  tests: [tests/hook/test_ray.py::test_install_after_init_reaches_later_tasks]

- name: ray-late-switch
  file: patchkit/hook/activation/__init__.py
  find: runtime_envs.package_settled(package, plan["digest"])
  replace: pass
  tests: [tests/hook/test_ray.py::test_a_switch_set_after_init_reaches_the_driver_and_later_tasks]

- name: ray-stale-runtime-env
  file: patchkit/hook/ray/runtime_envs.py
  find: _packed is not None and variables.get(BUNDLE) == _packed.variables[BUNDLE]
  replace: BUNDLE in variables
  tests: [tests/hook/test_ray.py::test_a_runtime_env_made_before_the_last_install_is_renewed]

- name: ray-worker-compares-with-driver
  file: patchkit/hook/ray/worker.py
  find: 'if drivers is None or drivers["digest"] == own["digest"]:'
  replace: "if True:"
  tests: [tests/hook/test_ray.py::test_a_worker_that_would_run_other_code_stops]

- name: ray-worker-disabled
  file: patchkit/hook/ray/worker.py
  find: sys.meta_path.insert(0, _DisabledNodeFinder(patched))
  replace: pass
  tests: [tests/hook/test_ray.py::test_a_worker_on_which_patchkit_is_disabled_stops]

- name: ray-unknown-release-connected
  file: patchkit/hook/ray/runtime_envs.py
  find: "if is_unknown_ray and _is_wanted() and is_connected():"
  replace: "if False:"
  tests: [tests/hook/test_ray.py::test_an_unknown_ray_is_served_through_init_or_refused]

- name: child-compares-with-parent
  file: patchkit/workers.py
  find: 'if parents_digest not in (None, plan["digest"]):'
  replace: "if False:"
  tests: [tests/hook/test_workers.py::test_both_commands_of_a_fork_server_are_known_for_workers]

- name: stale-fork-server
  file: patchkit/workers.py
  find: server._forkserver_pid = None
  replace: pass
  tests: [tests/hook/test_workers.py::test_a_fork_server_that_is_already_running_is_replaced]

- name: record-of-a-lower-layer
  file: patchkit/hook/switched_on.py
  find: candidates += filter(None, map(_prefix_of, sys.path))
  replace: pass
  tests: [tests/enable/test_environments.py::test_a_layer_with_its_own_patchkit_and_a_plain_path]

- name: record-of-a-stranger
  file: patchkit/hook/switched_on.py
  find: " and not _is_planted(prefix)"
  replace: ""
  tests: [tests/enable/test_environments.py::test_a_strangers_record_in_a_public_prefix_is_not_used]

- name: record-unreadable
  file: patchkit/hook/switched_on.py
  find: "if not os.path.lexists(path):"
  replace: "if True:"
  tests: [tests/enable/test_other_users.py::test_an_unreadable_record_stops_the_import]

- name: record-readable-whatever-the-umask
  file: patchkit/enable/switching.py
  find: os.chmod(path, mode | 0o444)
  replace: pass
  tests: [tests/enable/test_other_users.py::test_what_enable_and_build_write_is_readable_whatever_the_umask]

- name: disable-keeps-the-users-file
  file: patchkit/enable/start_block.py
  find: "    if _was_made_by_enable(file, content):"
  replace: '    if not _BLOCK.sub(b"", content):'
  tests: [tests/enable/test_other_users.py::test_the_users_sitecustomize_keeps_its_mode_and_outlives_disable]

- name: survey-watches-new-packages
  file: patchkit/hook/survey.py
  find: _watcher.packages.update(new_packages)
  replace: pass
  tests: [tests/hook/test_survey.py::test_a_plugins_patch_of_another_package_needs_no_enable]

- name: survey-defers-to-the-parser
  file: patchkit/hook/survey.py
  find: return packages | _ask_planner()
  replace: continue
  tests: [tests/hook/test_survey.py::test_an_enabled_manifest_or_folder_gains_a_package]

- name: late-patch-is-an-error
  file: patchkit/hook/activation/late.py
  find: raise PatchError("\n".join(errors))
  replace: pass
  tests: [tests/hook/test_activation.py::test_late_install_appends_names_and_raises_for_the_rest]

- name: enable-in-a-temporary-environment
  file: patchkit/commands/enable.py
  find: switching.refuse_if_temporary()
  replace: pass
  tests: [tests/enable/test_environments.py::test_uv_run_with_is_patched_and_refuses_to_enable]

- name: report-overwrites-nothing-else
  file: patchkit/commands/run.py
  find: and not _is_report(path)
  replace: and False
  tests: [tests/enable/test_run.py::test_run_empties_only_an_earlier_report]

- name: plan-follows-the-storing-code
  file: patchkit/hook/plans/building.py
  find: facts.depend_on_files(_STORING_FILES)
  replace: pass
  tests: [tests/hook/test_cache.py::test_upgraded_patchkit_plans_again]

- name: absent-file-is-looked-for
  file: patchkit/hook/file_facts.py
  find: " and not os.path.exists(argument)"
  replace: ""
  tests: [tests/hook/test_cache.py::test_a_file_that_was_absent_counts_once_it_is_there]
