"""What the examples share: the proxy's address, one tool and two questions."""

import json
import os

PROXY = os.environ.get("FACTLATCH_URL", "http://127.0.0.1:8787")
KEY = os.environ["FACTLATCH_API_KEY"]
MODEL = os.environ["MODEL"]

QUESTIONS = ["How many late shipments has Kelby?", "And Tern?"]
# Only this turn's tool results are evidence.
INSTRUCTIONS = "Call a tool before every answer, even if an earlier turn showed what you need."
NO_ARGUMENTS = {"type": "object", "properties": {}}


def shipments() -> str:
    """Each carrier's late shipments."""
    return json.dumps([{"name": "Kelby", "late_shipments": 2}, {"name": "Tern", "late_shipments": 5}])
