"""What serves `signature`: old calls reach current implementations, and current calls old ones.

An *implementation* is the patch's target, or an override of it. Each gets an *adapter*: a generated
function that tests whether a call is of the other signature, and if so converts it. It is plain
code, so a call binds no `inspect.Signature`, and a tracing compiler can follow it.

The modules, in the order in which a patch passes through them:

    change        `SignatureChange`, which the patched module makes and applies to its target
    pair          the old and the current signature, and what else the patch says
    overrides     whether an override is old or current
    adapters      which adapter an implementation gets
    recognition   the adapter's test: is this call an old one?
    conversion    the adapter's `_convert`, from the one signature to the other
    writer        compiling the two into a function
    direct        a faster adapter, with named parameters, where the signatures are simple
    inlining      a manifest's expression, copied into a direct adapter

For the targets and calls that need more:

    shells        a target beneath upstream's decorators
    callers       a callee that is no override: one in `callers`, or one assigned to an object
    options       an option that a class of settings has lost, assigned after construction

An adapter has these attributes, which `functools.wraps` copies to any decorator around it:

    patchkit_adapted    patch -> None, for each patch that has adapted it. In a mixin, where the
                        adapter serves only some classes, patch -> the unadapted function
    patchkit_is_old     whether the implementation behind it has the old parameters
    patchkit_twins      the adapters for the current and the old name; see `names.as_called_by`
    patchkit_keywords   of a constructor: the old keywords that it takes care of
"""
