- name: ray-gets-the-patches
  file: patchkit/hook/ray_envs.py
  find: variables |= _packed.variables
  replace: pass
  tests: [tests/test_ray.py::test_workers_are_patched_with_no_call_in_the_program]

- name: ray-untouched-with-no-patch-active
  file: patchkit/hook/ray_envs.py
  find: "        if _packed.is_needed:"
  replace: "        if True:"
  tests: [tests/test_ray.py::test_with_no_patch_active_ray_is_given_what_the_program_gave]

- name: ray-dashboard-left-alone
  file: patchkit/hook/ray_envs.py
  find: not is_rays_own and
  replace: ""
  tests: [tests/test_ray.py::test_rays_own_connections_are_left_alone]

- name: ray-late-install
  file: patchkit/hook/ray.py
  find: ray_envs.patches_changed()
  replace: pass
  tests: [tests/test_ray.py::test_install_after_init_reaches_later_tasks]

- name: ray-late-switch
  file: patchkit/activation.py
  find: ray_envs.package_settled(package, plan["digest"])
  replace: pass
  tests: [tests/test_ray.py::test_a_switch_set_after_init_reaches_the_driver_and_later_tasks]

- name: ray-stale-runtime-env
  file: patchkit/hook/ray_envs.py
  find: _packed is not None and variables.get(BUNDLE) == _packed.variables[BUNDLE]
  replace: BUNDLE in variables
  tests: [tests/test_ray.py::test_a_runtime_env_made_before_the_last_install_is_renewed]

- name: ray-worker-compares-with-driver
  file: patchkit/workers.py
  find: 'if driver and driver["digest"] != mine:'
  replace: "if False:"
  tests: [tests/test_ray.py::test_a_worker_that_would_run_other_code_stops]

- name: ray-worker-disabled
  file: patchkit/workers.py
  find: sys.meta_path.insert(0, _Disabled(patched))
  replace: pass
  tests: [tests/test_ray.py::test_a_worker_on_which_patchkit_is_disabled_stops]

- name: ray-unknown-release-connected
  file: patchkit/hook/ray_envs.py
  find: "if is_unknown_ray and _is_wanted() and is_connected():"
  replace: "if False:"
  tests: [tests/test_ray.py::test_an_unknown_ray_is_served_through_init_or_refused]

- name: child-compares-with-parent
  file: patchkit/workers.py
  find: 'if parents.get(plan["key"], mine) != mine:'
  replace: "if False:"
  tests: [tests/test_installed.py::test_both_commands_of_a_fork_server_are_known_for_workers]

- name: stale-fork-server
  file: patchkit/workers.py
  find: server._forkserver_pid = None
  replace: pass
  tests: [tests/test_reach.py::test_a_fork_server_that_is_already_running_is_replaced]

- name: record-of-a-lower-layer
  file: patchkit/settings.py
  find: candidates += filter(None, map(_prefix_of, sys.path))
  replace: pass
  tests: [tests/test_reach.py::test_a_layer_with_its_own_patchkit_and_a_plain_path]

- name: record-of-a-stranger
  file: patchkit/settings.py
  find: " and not _is_planted(prefix)"
  replace: ""
  tests: [tests/test_reach.py::test_a_strangers_record_in_a_public_prefix_is_not_used]

- name: record-unreadable
  file: patchkit/hook/survey.py
  find: settings.read_record(prefix)
  replace: pass
  tests: [tests/test_reach.py::test_an_unreadable_record_stops_the_import]

- name: record-readable-whatever-the-umask
  file: patchkit/environment.py
  find: os.chmod(path, mode | 0o444)
  replace: pass
  tests: [tests/test_reach.py::test_what_enable_and_build_write_is_readable_whatever_the_umask]

- name: enable-in-a-temporary-environment
  file: patchkit/commands/enable.py
  find: environment.refuse_if_temporary()
  replace: pass
  tests: [tests/test_reach.py::test_uv_run_with_is_patched_and_refuses_to_enable]

- name: disable-keeps-the-users-file
  file: patchkit/environment.py
  find: "                if _is_ours(file, content):"
  replace: '                if not _BLOCK.sub(b"", content):'
  tests: [tests/test_reach.py::test_the_users_sitecustomize_keeps_its_mode_and_outlives_disable]

- name: survey-watches-new-packages
  file: patchkit/hook/survey.py
  find: _watcher.packages.update(packages)
  replace: pass
  tests: [tests/test_reach.py::test_a_plugins_patch_of_another_package_needs_no_enable]

- name: survey-defers-to-the-parser
  file: patchkit/hook/survey.py
  find: return packages | _planned_packages()
  replace: continue
  tests: [tests/test_reach.py::test_an_enabled_manifest_or_folder_gains_a_package]

- name: late-patch-is-an-error
  file: patchkit/activation.py
  find: raise PatchError(too_late)
  replace: pass
  tests: [tests/test_hook.py::test_late_install_appends_names_and_raises_for_the_rest]

- name: report-overwrites-nothing-else
  file: patchkit/commands/run.py
  find: "if os.path.isfile(path):"
  replace: "if False:"
  tests: [tests/test_reach.py::test_run_empties_only_an_earlier_report]
