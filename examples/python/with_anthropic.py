"""factlatch serve --upstream https://api.anthropic.com/v1"""

from anthropic import Anthropic
from carriers import INSTRUCTIONS, KEY, MODEL, NO_ARGUMENTS, PROXY, QUESTIONS, shipments

client = Anthropic(base_url=PROXY, api_key=KEY)
tools = [{"name": "shipments", "input_schema": NO_ARGUMENTS}]

messages = []
for question in QUESTIONS:
    messages.append({"role": "user", "content": question})
    while True:
        reply = client.messages.create(model=MODEL, max_tokens=1024, system=INSTRUCTIONS, messages=messages, tools=tools)
        messages.append({"role": "assistant", "content": reply.content})
        calls = [block for block in reply.content if block.type == "tool_use"]
        if not calls:
            break
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": shipments()} for call in calls]
        messages.append({"role": "user", "content": results})
    print(reply.content[-1].text)
