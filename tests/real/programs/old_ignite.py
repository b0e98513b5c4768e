"""The line that ignite's trainer fits to y = 3x + 1."""

import json

import torch
from ignite.engine import create_supervised_trainer

x = torch.linspace(-1, 1, 8).unsqueeze(1)
line = torch.nn.Linear(1, 1)
trainer = create_supervised_trainer(line, torch.optim.SGD(line.parameters(), lr=0.4), torch.nn.MSELoss())
trainer.run([(x, 3 * x + 1)], max_epochs=100)
print("REPORT", json.dumps([line.weight.item(), line.bias.item()]))
