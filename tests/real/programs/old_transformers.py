"""Code for transformers 4.45, case by case: old_transformers.py DISTILGPT2 [CASE ...]

Each case gives a value, or the text of its error. Cases named `current_...` are today's code.
"""

import inspect
import json
import sys
import tempfile
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from transformers import AutoTokenizer, DynamicCache, LlamaConfig, PretrainedConfig, PreTrainedModel

CASES = {}
DISTILGPT2 = sys.argv[1]
TINY = {"vocab_size": 32, "hidden_size": 16, "intermediate_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2}
TOKENS = torch.tensor([[5, 9, 2, 17]])
PICTURES = {"image_size": 4, "patch_size": 2}
HELLO = [{"role": "user", "content": "Hello, my world"}]


def case(function):
    CASES[function.__name__] = function
    return function


def filled_cache(length=3):
    cache = DynamicCache()
    for layer in range(2):
        keys = torch.arange(length * 1.0).view(1, 1, length, 1) + layer
        cache.update(keys, -keys, layer)
    return cache


def plain(value):
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    return value.detach().double().round(decimals=4).tolist() if isinstance(value, torch.Tensor) else value


class ToyConfig(PretrainedConfig):
    model_type = "toy"

    def __init__(self, rope_scaling=None, rope_theta=100.0, **kwargs):
        self.rope_scaling = rope_scaling
        self.rope_theta = rope_theta
        super().__init__(**kwargs)


class Toy(PreTrainedModel):
    config_class = ToyConfig

    def __init__(self, config):
        super().__init__(config)
        self.embed = torch.nn.Embedding(2, 2)
        self.head = torch.nn.Linear(2, 2, bias=False)

    def get_input_embeddings(self):
        return self.embed

    def get_output_embeddings(self):
        return self.head


def loaded(cls, weights=("embed.weight", "head.weight"), **settings):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.json").write_text(json.dumps({"model_type": "toy", **settings}))
        tensors = {name: torch.full((2, 2), 7.0) for name in weights}
        save_file(tensors, f"{folder}/model.safetensors", metadata={"format": "pt"})
        return cls.from_pretrained(folder)


@case
def cache_lengths():
    cache = filled_cache()
    return [cache.seen_tokens, cache.get_usable_length(5, 1)]


@case
def cache_has_no_limit():
    return filled_cache().get_max_length()


@case
def cache_as_tuples():
    cache = DynamicCache.from_legacy_cache(filled_cache().to_legacy_cache())
    return [cache[1], cache.get_seq_length(), DynamicCache.from_legacy_cache(None).get_seq_length()]


@case
def cache_as_lists():
    cache = filled_cache()
    cache.key_cache[0] = cache.key_cache[0][:, :, 1:]
    cache.value_cache = [values[:, :, 1:] for values in cache.value_cache]
    return [len(cache.key_cache), cache.get_seq_length(), cache.update(*[torch.ones(1, 1, 1, 1)] * 2, 0)]


@case
def cache_cropped():
    cache = filled_cache(5)
    cache.crop(2)
    return cache.get_seq_length()


@case
def cache_subclass():
    class Own(transformers.Cache):
        def __init__(self):
            super().__init__()
            self.key_cache = []

    cache = Own()
    cache.key_cache.append(4)
    return cache.key_cache


@case
def config_defaults():
    config = ToyConfig(use_cache=False, max_length=7)
    return [config.pad_token_id, config.tie_word_embeddings, config.is_decoder, config.use_cache, config.max_length]


@case
def config_rope():
    scaled = ToyConfig(rope_scaling={"type": "linear", "factor": 2.0})
    theta = getattr(LlamaConfig(rope_theta=500.0), "rope_theta", 10000)
    return [ToyConfig().rope_scaling, scaled.rope_scaling["factor"], theta]


@case
def model_without_post_init():
    return loaded(Toy, tie_word_embeddings=False).head.weight


@case
def model_computes_buffers():
    from transformers.modeling_rope_utils import ROPE_INIT_FUNCTIONS

    class Rotary(Toy):
        def __init__(self, config):
            super().__init__(config)
            self.register_buffer("inv_freq", ROPE_INIT_FUNCTIONS["default"](config, None)[0], persistent=False)
            self.rates = [rate.item() for rate in torch.arange(2)]
            self.post_init()

        def _init_weights(self, module):
            if module is self:
                self.head.weight.data.zero_()

    model = loaded(Rotary, tie_word_embeddings=False, hidden_size=4, num_attention_heads=1)
    return [model.inv_freq, model.rates]


@case
def model_keeps_loaded_weights():
    class Masked(torch.nn.Linear):
        def __init__(self):
            super().__init__(2, 2, bias=False)
            self.register_buffer("mask", torch.ones(2), persistent=False)

    class Initialising(Toy):
        def __init__(self, config):
            super().__init__(config)
            self.head = Masked()
            self.post_init()

        def _init_weights(self, module):
            if isinstance(module, torch.nn.Linear):
                module.weight.data.zero_()

    return loaded(Initialising, tie_word_embeddings=False).head.weight


@case
def model_with_unlisted_head():
    model = loaded(Toy, ["embed.weight"])
    return [model.head.weight is model.embed.weight, model.head.weight]


@case
def model_ties_its_own_weights():
    class Tying(Toy):
        _tied_weights_keys = ["head.weight"]  # noqa: RUF012

        def tie_weights(self):
            self._tie_or_clone_weights(self.head, self.embed)

    model = loaded(Tying, ["embed.weight"])
    return [model.head.weight is model.embed.weight, model.head.weight]


@case
def model_inherits_generate():
    from transformers.modeling_outputs import CausalLMOutputWithPast

    class Counting(Toy):
        def prepare_inputs_for_generation(self, input_ids, past_key_values=None, **kwargs):
            return {"input_ids": input_ids[:, -1:], "past_key_values": past_key_values}

        def forward(self, input_ids, past_key_values=None, **kwargs):
            total = input_ids + (past_key_values[0][0].view(1, 1) if past_key_values else 0)
            logits = torch.nn.functional.one_hot(total, 99).float()
            return CausalLMOutputWithPast(logits=logits, past_key_values=((total.view(1, 1, 1, 1),),))

    return Counting(ToyConfig(num_hidden_layers=1)).generate(torch.tensor([[3]]), max_new_tokens=4)


@case
def loading_arguments():
    model = transformers.GPT2Model.from_pretrained(DISTILGPT2, use_auth_token=False, load_in_8bit=False)
    return model.wte.weight[0, :2]


@case
def masks():
    model, mask = Toy(ToyConfig(is_decoder=True)), torch.tensor([[0, 1, 1]])
    extended = [model.get_extended_attention_mask(mask, (1, 2)), model.invert_attention_mask(mask)]
    return [*(mask.sign() for mask in extended), model.get_head_mask(torch.tensor([1, 0]), 2)]


@case
def pruning():
    from transformers.modeling_utils import Conv1D, find_pruneable_heads_and_indices
    from transformers.pytorch_utils import prune_conv1d_layer

    heads, index = find_pruneable_heads_and_indices([0, 2], 3, 2, {0})
    layer = Conv1D(6, 1)
    layer.weight.data = torch.arange(6.0)[None]
    return [sorted(heads), index, prune_conv1d_layer(layer, index).weight]


@case
def llama_helpers():
    from transformers.models.llama.modeling_llama import LlamaRotaryEmbedding, apply_rotary_pos_emb

    states, positions = torch.ones(1, 1, 2, 8), torch.tensor([[0, 3]])
    cos, sin = LlamaRotaryEmbedding(config=LlamaConfig(**TINY), device="cpu")(states, positions)
    return apply_rotary_pos_emb(states, states, cos, sin, positions)[0]


@case
def availability():
    from transformers import is_tf_available
    from transformers.utils import is_flax_available, is_safetensors_available, is_torch_sdpa_available
    from transformers.utils.import_utils import is_torch_fx_available

    tests = [is_tf_available, is_flax_available, is_safetensors_available, is_torch_sdpa_available]
    return [test() for test in (*tests, is_torch_fx_available)]


@case
def top_level_names():
    from transformers import TRANSFORMERS_CACHE, AutoModelForVision2Seq, LogitsWarper

    class Halving(LogitsWarper):
        def __call__(self, input_ids, scores):
            return scores / 2

    takes_llava = transformers.LlavaConfig in AutoModelForVision2Seq._model_mapping
    return [takes_llava, Halving()(None, 4), TRANSFORMERS_CACHE]


@case
def special_tokens():
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2)
    tokenizer.add_special_tokens({"additional_special_tokens": ["<a>"]}, replace_additional_special_tokens=False)
    extended = [str(token) for token in tokenizer.all_special_tokens_extended]
    return [extended, tokenizer.additional_special_tokens, tokenizer.additional_special_tokens_ids]


@case
def encoding():
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2)
    batches = [tokenizer.batch_encode_plus(batch).input_ids for batch in (["a b", "c"], [("a", "b"), ("c", "d")])]
    return [tokenizer.encode_plus("Hello", "you").input_ids, batches]


@case
def pad_to_max_length():
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2, pad_token="!")
    padded = [tokenizer.encode_plus(text, max_length=3, pad_to_max_length=True) for text in ("a", "a b c d")]
    longest = tokenizer(["a", "a b"], pad_to_max_length=True)
    return [encoding.input_ids for encoding in (*padded, longest)]


@case
def list_of_tokens():
    tokenizer = transformers.GPT2Tokenizer.from_pretrained(DISTILGPT2)
    tokens = tokenizer.tokenize("Hello, my world")
    as_tensor = tokenizer.encode_plus([5, 6], return_tensors="pt").input_ids
    return [tokenizer.encode_plus(tokens).input_ids, tokenizer.encode_plus(tokens[:2], "you").input_ids, as_tensor]


@case
def grouped_entities():
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2)
    config = transformers.GPT2Config(n_embd=4, n_layer=1, n_head=1, id2label={0: "I-THING"})
    model = transformers.GPT2ForTokenClassification(config)
    tagger = transformers.pipeline("ner", model=model, tokenizer=tokenizer, framework="pt", grouped_entities=True)
    return [(entity["entity_group"], entity["word"]) for entity in tagger("Hello, my world")]


@case
def image_extractor():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.json").write_text(json.dumps({"model_type": "vit"}))
        Path(folder, "preprocessor_config.json").write_text(json.dumps({"size": 4}))
        extractor = transformers.AutoFeatureExtractor.from_pretrained(folder)
    return extractor(torch.full((3, 8, 8), 51, dtype=torch.uint8), return_tensors="pt").pixel_values[0, 0]


@case
def speech_targets():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "vocab.json").write_text(json.dumps({"<pad>": 0, "|": 1, "A": 2, "B": 3}))
        tokenizer = transformers.Wav2Vec2CTCTokenizer(str(Path(folder, "vocab.json")))
    processor = transformers.Wav2Vec2Processor(transformers.Wav2Vec2FeatureExtractor(), tokenizer)
    with processor.as_target_processor():
        labels = processor.pad([{"input_ids": processor(text).input_ids} for text in ("A B", "B")])
    return [labels.input_ids, list(processor([0.0, 1.0], sampling_rate=16000))]


@case
def frozen_extractor():
    layers = {"conv_dim": [4], "conv_stride": [2], "conv_kernel": [2], "num_conv_pos_embedding_groups": 2}
    model = transformers.Wav2Vec2ForCTC(transformers.Wav2Vec2Config(**TINY, **layers))
    model.freeze_feature_extractor()
    return [parameter.requires_grad for parameter in model.wav2vec2.feature_extractor.parameters()]


class Letters(transformers.PreTrainedTokenizer):
    vocab_size = 128

    def get_vocab(self):
        return {chr(code): code for code in range(128)}

    def _tokenize(self, text):
        from transformers.tokenization_utils import _is_punctuation

        return [letter for letter in text if not _is_punctuation(letter)]

    def _convert_token_to_id(self, token):
        return ord(token)


@case
def own_tokenizer():
    return Letters(pad_token="_")(["a,b", "c"], padding=True).input_ids


@case
def padding_before_4_45():
    class Padding(Letters):
        _tokenize = staticmethod(list)

        def _pad(
            self,
            encoded_inputs,
            max_length=None,
            padding_strategy=None,
            pad_to_multiple_of=None,
            return_attention_mask=None,
        ):
            tokens = encoded_inputs["input_ids"]
            return {"input_ids": [0] * ((max_length or 0) - len(tokens)) + tokens}

    return Padding(pad_token="_")(["ab", "c"], padding=True).input_ids


@case
def tokenizer_modules():
    from transformers.models.gpt2.tokenization_gpt2 import bytes_to_unicode
    from transformers.models.gpt2.tokenization_gpt2_fast import GPT2TokenizerFast

    return [bytes_to_unicode()[32], GPT2TokenizerFast.from_pretrained(DISTILGPT2).encode("Hello")]


@case
def helpers():
    from transformers.modeling_utils import SequenceSummary, get_parameter_dtype
    from transformers.processing_utils import _validate_images_text_input_order
    from transformers.utils.model_parallel_utils import get_device_map

    arguments, image = {"token": "secret"}, torch.ones(1)
    PretrainedConfig._set_token_in_kwargs(arguments)
    orders = [_validate_images_text_input_order(*pair) for pair in (("text", image), (image, "text"))]
    summary = SequenceSummary(ToyConfig(summary_type="mean"))(torch.tensor([[[1.0], [3.0]]]))
    return [arguments, orders, summary, get_device_map(5, ["a", "b"]), str(get_parameter_dtype(Toy(ToyConfig())))]


@case
def training_arguments():
    with tempfile.TemporaryDirectory() as folder:
        old = {"evaluation_strategy": "epoch", "warmup_ratio": 0.1, "no_cuda": True, "overwrite_output_dir": True}
        arguments = transformers.TrainingArguments(folder, report_to=[], **old)
        trainer = transformers.Trainer(Toy(ToyConfig()), arguments, eval_dataset=[], tokenizer=Letters())
        return [arguments.eval_strategy.value, arguments.get_warmup_steps(50), type(trainer.tokenizer).__name__]


@case
def absent_package():
    from transformers.utils.import_utils import _is_package_available

    return [bool(_is_package_available(name)) for name in ("torch", "not_installed")]


@case
def target_tokenizer():
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2)
    modes = []
    tokenizer._switch_to_input_mode = lambda: modes.append("input")
    tokenizer._switch_to_target_mode = lambda: modes.append("target")
    with tokenizer.as_target_tokenizer():
        ids = tokenizer("Hello").input_ids
    return ids, modes[0], modes[-1]


@case
def tuples_to_upstreams_model():
    model = transformers.AutoModelForCausalLM.from_pretrained(DISTILGPT2)
    prefix = torch.arange(6 * 2 * 12 * 2 * 64.0).sin().view(6, 2, 1, 12, 2, 64)
    return model(TOKENS, past_key_values=tuple(prefix)).logits.argmax(-1)


def trained(trainer_class):
    """The mean loss of two steps of two batches each."""
    model = with_fixed_weights(tiny_llama())
    rows = [{"input_ids": TOKENS[0] + shift, "labels": TOKENS[0] + shift} for shift in range(2)]
    with tempfile.TemporaryDirectory() as folder:
        steps = {"max_steps": 2, "per_device_train_batch_size": 1, "gradient_accumulation_steps": 2, "logging_steps": 1}
        arguments = transformers.TrainingArguments(folder, report_to=[], **steps)
        return round(trainer_class(model, arguments, train_dataset=rows).train().training_loss, 3)


@case
def trainer_overrides():
    class Old(transformers.Trainer):
        def compute_loss(self, model, inputs, return_outputs=False):
            return 2 * super().compute_loss(model, inputs)

        def training_step(self, model, inputs):
            return super().training_step(model, inputs)

        def log(self, logs):
            super().log(logs)

        def _get_train_sampler(self):
            return torch.utils.data.SequentialSampler(self.train_dataset)

        def _maybe_log_save_evaluate(self, tr_loss, grad_norm, model, trial, epoch, ignore_keys_for_eval):
            super()._maybe_log_save_evaluate(tr_loss, grad_norm, model, trial, epoch, ignore_keys_for_eval)

        def _save_checkpoint(self, model, trial, metrics=None):
            super()._save_checkpoint(model, trial, metrics=metrics)

    return trained(Old)


@case
def callbacks_tokenizer():
    seen = []

    class Old(transformers.TrainerCallback):
        def on_init_end(self, args, state, control, tokenizer=None, **kwargs):
            seen.append(type(tokenizer).__name__)

    class ByKey(transformers.TrainerCallback):
        def on_init_end(self, args, state, control, **kwargs):
            seen.append(type(kwargs.get("tokenizer")).__name__)

    with tempfile.TemporaryDirectory() as folder:
        arguments = transformers.TrainingArguments(folder, report_to=[])
        transformers.Trainer(Toy(ToyConfig()), arguments, tokenizer=Letters(), callbacks=[Old, ByKey])
    return seen


@case
def trainer_switches():
    with tempfile.TemporaryDirectory() as folder:
        trainer = transformers.Trainer(tiny_llama(), transformers.TrainingArguments(folder, report_to=[]))
    own = trainer.args
    switches = [own.save_safetensors, own.past_index, own.use_legacy_prediction_loop, own.include_inputs_for_metrics]
    return [*switches, trainer.use_apex]


@case
def warmup():
    with tempfile.TemporaryDirectory() as folder:
        options = [{"warmup_ratio": 1.0}, {"warmup_ratio": 0.1, "warmup_steps": 5}, {"warmup_ratio": 0.25}]
        made = [transformers.Seq2SeqTrainingArguments(folder, report_to=[], **given) for given in options]
    return [(arguments.get_warmup_steps(100), arguments.warmup_ratio) for arguments in made]


@case
def script_arguments():
    parser = transformers.HfArgumentParser(transformers.TrainingArguments)
    line = "--output_dir out --report_to none --overwrite_output_dir --evaluation_strategy steps --warmup_ratio 0.1"
    *parsed, unused = parser.parse_args_into_dataclasses([*line.split(), "--no_cuda", "--mine"], True)
    parsed += parser.parse_dict({"output_dir": "out", "report_to": [], "warmup_ratio": 0.2, "no_cuda": True})
    seen = [[got.overwrite_output_dir, got.eval_strategy, got.get_warmup_steps(100), got.use_cpu] for got in parsed]
    return [seen, unused]


@case
def logging_folder():
    from transformers.integrations import TensorBoardCallback

    callback = object.__new__(TensorBoardCallback)  # the stack has no tensorboard
    vars(callback).update(_SummaryWriter=lambda log_dir: log_dir, logging_dir=None)
    callback._init_summary_writer(transformers.TrainingArguments("out", logging_dir="boards", report_to=[]))
    return callback.tb_writer


@case
def adamw():
    class Mine(transformers.AdamW):
        pass

    weights = []
    for cls, options in ((transformers.AdamW, {"weight_decay": 0.1}), (Mine, {"correct_bias": False, "eps": 0.1})):
        weight = torch.nn.Parameter(torch.tensor([1.0, -2.0]))
        optimizer = cls([weight], lr=0.1, **options)
        for _ in range(3):
            weight.grad = weight.detach() ** 2
            optimizer.step()
        weights += [weight, isinstance(optimizer, transformers.AdamW)]
    return weights


def chat_tokenizer():
    tokenizer = AutoTokenizer.from_pretrained(DISTILGPT2)
    tokenizer.chat_template = "{{ messages[0].content }}"
    return tokenizer


@case
def chat_tokens():
    tokenizer = chat_tokenizer()
    tensor = tokenizer.apply_chat_template(HELLO, return_tensors="pt").to("cpu")
    return [tensor.shape, tokenizer.apply_chat_template(HELLO)[1:], len(tokenizer.apply_chat_template(HELLO))]


@case
def token_by_token():
    return [text.upper() for text in chat_tokenizer().batch_decode([15496, 995])]


def with_fixed_weights(model):
    for number, (_, weight) in enumerate(sorted(model.named_parameters())):
        weight.data = torch.arange(weight.numel()).add(number).sin().view_as(weight) / 4
    return model.eval()


def tiny_twins(family):
    config = getattr(transformers, f"{family}Config")(text_config=TINY, vision_config=TINY | PICTURES)
    return with_fixed_weights(getattr(transformers, f"{family}Model")(config))


@case
def features():
    values = []
    for model in map(tiny_twins, ("CLIP", "Siglip")):
        values += [torch.nn.functional.normalize(model.get_text_features(TOKENS))[0, :2]]
        values += [(model.get_image_features(torch.ones(1, 3, 4, 4)) * 2)[0, :2]]
    return values


@case
def attention_weights():
    llama = with_fixed_weights(transformers.LlamaModel(LlamaConfig(**TINY, num_key_value_heads=1)))
    gpt2 = transformers.AutoModel.from_pretrained(DISTILGPT2)
    mask = torch.tensor([[1, 0, 1, 1]])
    outputs = [llama(TOKENS, attention_mask=mask, output_attentions=True), gpt2(TOKENS, output_attentions=True)]
    return [output.attentions[-1][0, 1].round(decimals=3) for output in outputs]


@case
def number_of_logits():
    return tiny_llama()(TOKENS, num_logits_to_keep=1).logits.shape


@case
def generation_options_on_the_config():
    model = transformers.LlamaForCausalLM(LlamaConfig(**TINY, eos_token_id=None))
    model.config.max_length = 7
    shape = model.generate(TOKENS).shape
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        return [shape, transformers.GenerationConfig.from_pretrained(folder).max_length]


@case
def parts_of_models():
    model = tiny_llama()
    model.warnings_issued["seen"] = True
    attention = model.model.layers[0].self_attn
    text = transformers.CLIPTextModel(transformers.CLIPTextConfig(**TINY))
    sizes = [attention.num_heads, attention.num_key_value_heads, attention.hidden_size]
    return [*sizes, model.warnings_issued, len(text.text_model.encoder.layers)]


def tokenizers_from_files(folder):
    words = Path(folder, "vocab.txt")
    words.write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nhello\n")
    files = {"vocab_file": f"{DISTILGPT2}/vocab.json", "merges_file": f"{DISTILGPT2}/merges.txt"}
    return [transformers.BertTokenizerFast(vocab_file=str(words)), transformers.GPT2TokenizerFast(**files)]


@case
def vocabulary_files():
    with tempfile.TemporaryDirectory() as folder:
        return [tokenizer.encode("hello") for tokenizer in tokenizers_from_files(folder)]


@case
def inputs_from_tokens():
    with tempfile.TemporaryDirectory() as folder:
        tokenizers = tokenizers_from_files(folder)
    return [
        [
            tokenizer.build_inputs_with_special_tokens([7, 8]),
            tokenizer.create_token_type_ids_from_sequences([7, 8], [9]),
            tokenizer.truncate_sequences([7, 8, 9], num_tokens_to_remove=1),
            dict(tokenizer.prepare_for_model([7], [8, 9, 10], truncation="only_second", max_length=6))["input_ids"],
            tokenizer.prepare_for_model([7, 8, 9, 10], max_length=3)["input_ids"],
        ]
        for tokenizer in tokenizers
    ]


@case
def names_of_scripts():
    from transformers import AutoModelWithLMHead, BeamSearchScorer, PhrasalConstraint, is_torch_tpu_available
    from transformers.trainer import ALL_LAYERNORM_LAYERS
    from transformers.utils import FLAX_WEIGHTS_NAME, TF2_WEIGHTS_NAME, TF_WEIGHTS_NAME, is_remote_url

    configs = [transformers.BertConfig(**TINY), transformers.T5Config(**TINY, d_ff=8)]
    models = [*map(AutoModelWithLMHead.from_config, configs), AutoModelWithLMHead.from_pretrained(DISTILGPT2)]
    classes = [*map(type, models), BeamSearchScorer, PhrasalConstraint, ALL_LAYERNORM_LAYERS[0]]
    answers = [is_torch_tpu_available(), is_remote_url("https://a/b"), is_remote_url("a/b")]
    return [[cls.__name__ for cls in classes], answers, FLAX_WEIGHTS_NAME, TF2_WEIGHTS_NAME, TF_WEIGHTS_NAME]


@case
def masked_heads():
    return tiny_llama()(TOKENS, head_mask=torch.zeros(2)).logits.shape


@case
def current_results():
    tokenizer, model = chat_tokenizer(), tiny_twins("CLIP")
    inputs = tokenizer.apply_chat_template(HELLO, return_tensors="pt").to("cpu")
    output = model.get_text_features(TOKENS)
    chat = [len(inputs), inputs["input_ids"], tokenizer.apply_chat_template(HELLO)[0].ids]
    return [*chat, output[0].shape, output.pooler_output.shape, tokenizer.batch_decode([15496, 995])[0]]


@case
def current_compiled():
    compiled = torch.compile(with_fixed_weights(tiny_llama()), backend="eager", fullgraph=True)
    return compiled(TOKENS, use_cache=False).logits[0, -1, :4]


@case
def current_signatures():
    classes = [transformers.TrainingArguments, transformers.Seq2SeqTrainingArguments, transformers.BertTokenizer]
    return [list(inspect.signature(cls).parameters) for cls in classes]


@case
def current_trainer():
    counts = []

    class Current(transformers.Trainer):
        def compute_loss(self, model, inputs, return_outputs=False, **kwargs):
            counts.append(int(kwargs["num_items_in_batch"]))
            return super().compute_loss(model, inputs, return_outputs, **kwargs)

    return trained(Current), counts


def tiny_llama(cls=None):
    torch.manual_seed(0)
    return (cls or transformers.LlamaForCausalLM)(LlamaConfig(**TINY, initializer_range=0.3))


def train_and_generate(model):
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        model = type(model).from_pretrained(folder).train()
    optimizer, losses = torch.optim.AdamW(model.parameters(), lr=0.01), []
    for _ in range(3):
        loss = model(TOKENS, labels=TOKENS).loss
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    searches = [{}, {"num_beams": 2}, {"do_sample": True}, {"cache_implementation": "static"}]
    tokens = [model.eval().generate(TOKENS, max_new_tokens=5, **search) for search in searches]
    return [losses, tokens, model.config.to_json_string(), torch.rand(1).item()]


@case
def current_model():
    return train_and_generate(tiny_llama())


@case
def current_subclass():
    class Extended(transformers.LlamaForCausalLM):
        def __init__(self, config):
            super().__init__(config)
            self.extra = torch.nn.Parameter(torch.randn(3))
            self.post_init()

    return train_and_generate(tiny_llama(Extended))


@case
def current_probes():
    from transformers.modeling_rope_utils import ROPE_INIT_FUNCTIONS

    config = transformers.ViTConfig()
    missing = [getattr(config, name, "missing") for name in ("pad_token_id", "tie_word_embeddings", "rope_theta")]
    return [missing, sorted(ROPE_INIT_FUNCTIONS), LlamaConfig().rope_scaling]


@case
def current_pipeline():
    class Optional(transformers.ImageFeatureExtractionPipeline):
        _load_feature_extractor = None  # transformers tries to load one, and does without

    with tempfile.TemporaryDirectory() as folder:
        transformers.ViTModel(transformers.ViTConfig(**TINY, **PICTURES)).save_pretrained(folder)
        Path(folder, "preprocessor_config.json").write_text(json.dumps({"size": 4}))
        made = transformers.pipeline("image-feature-extraction", model=folder, pipeline_class=Optional)
    return [made.feature_extractor is None, made.image_processor is None]


@case
def taken_model_type():
    class Aimv2(PretrainedConfig):
        model_type = "aimv2"

    transformers.AutoConfig.register("aimv2", Aimv2)
    return type(transformers.AutoConfig.for_model("aimv2")).__name__


@case
def saved_by_transformers_5():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tokenizer.json").write_bytes(Path(DISTILGPT2, "tokenizer.json").read_bytes())
        settings = {"tokenizer_class": "TokenizersBackend", "extra_special_tokens": ["<a>"]}
        Path(folder, "tokenizer_config.json").write_text(json.dumps(settings))
        return AutoTokenizer.from_pretrained(folder).encode("Hello<a>")


def outcome(name):
    try:
        return plain(CASES[name]())
    except Exception as error:
        return f"{type(error).__name__}: {error}"


print("REPORT", json.dumps({name: outcome(name) for name in sys.argv[2:] or CASES}))
