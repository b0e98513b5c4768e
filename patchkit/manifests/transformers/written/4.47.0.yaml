patchkit: 1
patches:
  trainer-log:
    signature: transformers.trainer:Trainer.log
    old: (self, logs)
    drop: [start_time]
    why: The time serves only to report a speed.
  trainer-log-save-evaluate:
    signature: transformers.trainer:Trainer._maybe_log_save_evaluate
    old: (self, tr_loss, grad_norm, model, trial, epoch, ignore_keys_for_eval)
    to_new: {start_time: "None"}
    drop: [start_time, learning_rate]
    why: Both are only reported.
  trainer-save-checkpoint:
    signature: transformers.trainer:Trainer._save_checkpoint
    old: (self, model, trial, metrics=None)
