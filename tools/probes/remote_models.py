"""Run model folders as remote code: remote_models.py ANSWERS save|load FOLDER...

With `save`, each folder first gets tiny seeded weights. The answer for a folder is what its model
computes, or the error that stopped it.
"""

import json
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any

import torch  # type: ignore[import-not-found]
import transformers  # type: ignore[import-not-found]

PROMPTS = torch.tensor([[3, 3, 11, 25, 7, 40], [9, 31, 5, 18, 22, 13]])
PADDING = torch.tensor([[0, 0, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1]])
SEARCH = {"max_new_tokens": 6, "do_sample": False, "pad_token_id": 3, "eos_token_id": 63}


def auto_class(folder: Path) -> Any:
    names = json.loads((folder / "config.json").read_text("utf-8"))["auto_map"]
    return getattr(transformers, next(name for name in names if name != "AutoConfig"))


def save(folder: Path) -> None:
    settings = (folder / "config.json").read_bytes()
    config = transformers.AutoConfig.from_pretrained(folder, trust_remote_code=True)
    torch.manual_seed(0)
    model = auto_class(folder).from_config(config, trust_remote_code=True)
    for name, parameter in model.named_parameters():
        # Large enough that positions and earlier tokens decide the next one.
        parameter.data.normal_(1.0 if "norm" in name.lower() and "weight" in name else 0.0, 0.3)
    model.save_pretrained(folder)
    (folder / "config.json").write_bytes(settings)


def compute(folder: Path) -> dict[str, Any]:
    model = auto_class(folder).from_pretrained(folder, trust_remote_code=True)
    inputs = {"input_ids": PROMPTS, "attention_mask": PADDING}
    output = model(**inputs, labels=PROMPTS)
    output.loss.backward()
    numbers = {
        "logits": output.logits[:, -1, :8].flatten().tolist(),
        "gradient": [model.get_input_embeddings().weight.grad[11].norm().item()],
    }
    if model.can_generate() and "MaskedLM" not in type(model).__name__:
        start = model.generate(PROMPTS[1:, :4], return_dict_in_generate=True, **SEARCH)
        searches = {
            "padded": model.generate(**inputs, **SEARCH),
            "beams": model.generate(**inputs, num_beams=2, **SEARCH),
            "unpadded": start.sequences,
            "uncached": model.generate(**inputs, use_cache=False, **SEARCH),
        }
        numbers |= {name: tokens.flatten().tolist() for name, tokens in searches.items()}
    with tempfile.TemporaryDirectory() as copy:
        model.save_pretrained(copy)
        output = type(model).from_pretrained(copy)(**inputs, labels=PROMPTS)
        numbers["logits after saving"] = output.logits[:, -1, :8].flatten().tolist()
    return numbers


def main(answers_file: str, mode: str, *folders: str) -> None:
    answers = {}
    for folder in map(Path, folders):
        try:
            if mode == "save":
                save(folder)
            answers[folder.name] = compute(folder)
        except Exception as error:
            traceback.print_exc()
            answers[folder.name] = {"error": f"{type(error).__name__}: {error}"}
    Path(answers_file).write_text(json.dumps(answers), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
