from patchkit.rewrites.wrap.gates import put_in as put_in  # TRANSITIONAL
