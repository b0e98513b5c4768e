"""old_server.py MODEL: start `vllm serve` on loopback as for vLLM 0.9, and report what an old client gets."""

import json
import secrets
import subprocess
import sys
from pathlib import Path

import openai
from serve import HOST, VLLM, ask, free_port, stop

CONFIG = "swap-space: 4\nmax-seq-len-to-capture: 256\nguided-decoding-backend: xgrammar\n"
COMMAND_LINE = """
    --config old.yaml --task generate --device cpu --disable-log-requests --use-v2-block-manager
    --num-scheduler-steps 1 --guided-decoding-disable-any-whitespace --disable-frontend-multiprocessing
    --compilation-config {"level":0} --dtype float32 --enforce-eager --max-model-len 256
    --max-num-batched-tokens 256 --max-num-seqs 4 --num-gpu-blocks-override 16 --gpu-memory-utilization 0.05
    --chat-template {{messages[0].content}}
"""
SCHEMA = {
    "type": "object",
    "properties": {"city": {"enum": ["Paris", "Rome"]}, "is_capital": {"type": "boolean"}},
    "required": ["city", "is_capital"],
    "additionalProperties": False,
}
PROMPT = "The capital of France is"


def answers(client, model):
    options = {"model": model, "temperature": 0, "max_tokens": 40}

    def complete(**fields):
        try:
            return client.completions.create(prompt=PROMPT, extra_body=fields, **options).choices[0].text
        except openai.BadRequestError as error:
            return f"400: {error.body['message']}"

    messages = [{"role": "user", "content": PROMPT}]
    chat = client.chat.completions.create(messages=messages, extra_body={"guided_choice": ["red", "blue"]}, **options)
    return {
        "regex": complete(guided_regex="[0-9]{3}-[A-Z]{2}"),
        "json": complete(guided_json=SCHEMA, guided_decoding_backend="xgrammar"),
        "choice": chat.choices[0].message.content,
        "best_of": complete(best_of=3),
    }


def main(model):
    Path("old.yaml").write_text(CONFIG)
    port, key = free_port(), secrets.token_hex()
    command = [*VLLM, "serve", model, f"--host={HOST}", f"--port={port}", f"--api-key={key}", *COMMAND_LINE.split()]
    client = openai.OpenAI(
        base_url=f"http://{HOST}:{port}/v1",
        api_key=key,
        max_retries=0,
        timeout=120,
        http_client=openai.DefaultHttpxClient(trust_env=False),  # a configured proxy must not get the request
    )
    with subprocess.Popen(command, start_new_session=True) as server:
        try:
            report = {"tokens": ask(server, client, model), **answers(client, model)}
            for route in ("start_profile", "stop_profile"):  # they exist only if a profiler is configured
                client.post(f"http://{HOST}:{port}/{route}", cast_to=bytes)
        finally:
            stop(server)
    print("REPORT", json.dumps(report))


if __name__ == "__main__":
    main(sys.argv[1])
