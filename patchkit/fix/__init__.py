"""`patchkit fix`: a manifest's repairs, written into the plugin's own source.

It is a codemod over the model in `patchkit.plugin`. Each place that a patch is about gets a
revision, which is plain data, or else is left to the user with a cause.

| Step                            | Modules                                                 |
|---------------------------------|---------------------------------------------------------|
| the run, and the files in it    | `codemod`, `workspace`                                  |
| what the patches say            | `destinations`, `parameter_changes`                     |
| deciding on each place          | `moves/`, `signatures/`, and for both `importing/`      |
| upstream's changes, for copies  | `copies/`                                               |
| what can be decided             | `revisions`                                             |
| carrying that out, with libcst  | `writing/`                                              |
| what is still broken at the end | `outside`, `verifying`                                  |

Layer: tools
"""
