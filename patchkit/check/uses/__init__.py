"""What the rules need to know of the plugin's imports, reads, calls and assignments.

absences, attributes    a name that is gone, and the less plain ways to miss one
calls, forwarding       whether arguments bind, also by way of `**kwargs`
lost_keys               keys that may reach a `**options` from afar
dumps                   all the fields of a dataclass, as a `**options`
choices                 strings that a `Literal` has dropped
exceptions              handlers that one of upstream's errors now passes by
counterparts            a call in an override, beside the same call in its original
declarations, kinds     annotations that changed, of variables and of parameters
returns, taken, demands the same for results, and what the plugin needs of them
forms                   functions that became properties or coroutines, and classes that are none
variables               those that are still there, and give something else
callbacks               functions that are handed to upstream, and get other arguments now
namesakes               objects that are known only by their variable's name
nested_options          dictionaries that upstream makes such objects of
unfollowed              uses that are judged by a member's name alone
"""
