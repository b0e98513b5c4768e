from patchkit.hook.other_caches.cache_tag import imported_names as imported_names
