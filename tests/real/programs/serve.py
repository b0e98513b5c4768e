"""serve.py MODEL [OPTION]...: start `vllm serve` on loopback, and report the greedy tokens that the `openai` client gets."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time

import openai

HOST = "127.0.0.1"
START_SECONDS = 480
# What the `vllm` script runs. A release on PYTHONPATH has no scripts.
VLLM = [sys.executable, "-m", "vllm.entrypoints.cli.main"]
SETTINGS = [
    "--dtype=float32",
    "--enforce-eager",
    "--max-model-len=256",
    "--max-num-batched-tokens=256",
    "--max-num-seqs=4",
    f"--kv-cache-memory-bytes={256 << 20}",
]


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def ask(server, client, model):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            answer = client.completions.create(
                model=model,
                prompt="The capital of France is",
                temperature=0,
                max_tokens=8,
                extra_body={"return_token_ids": True},
            )
            return answer.choices[0].token_ids
        except openai.APIConnectionError:
            time.sleep(0.5)
    sys.exit(f"the server never answered; its exit status is {server.returncode}")


def main(model, *options):
    port, key = free_port(), secrets.token_hex()
    command = [*VLLM, "serve", model, f"--host={HOST}", f"--port={port}", f"--api-key={key}", *SETTINGS, *options]
    client = openai.OpenAI(
        base_url=f"http://{HOST}:{port}/v1",
        api_key=key,
        max_retries=0,
        timeout=60,
        http_client=openai.DefaultHttpxClient(trust_env=False),  # a configured proxy must not get the request
    )
    with subprocess.Popen(command, start_new_session=True) as server:
        try:
            tokens = ask(server, client, model)
        finally:
            stop(server)
    print("REPORT", json.dumps(tokens))


def stop(server):
    """Let the server end its engine and workers, then end whatever is left of its process group."""
    server.terminate()
    try:
        server.wait(30)
    except subprocess.TimeoutExpired:
        pass
    try:
        os.killpg(server.pid, signal.SIGKILL)
    except ProcessLookupError:
        pass


if __name__ == "__main__":
    main(*sys.argv[1:])
