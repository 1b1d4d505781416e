"""factlatch serve --upstream https://api.openai.com/v1"""

from carriers import INSTRUCTIONS, KEY, MODEL, NO_ARGUMENTS, PROXY, QUESTIONS, shipments
from openai import OpenAI

TOOLS = [{"type": "function", "function": {"name": "shipments", "parameters": NO_ARGUMENTS}}]


def converse(client: OpenAI) -> None:
    messages = [{"role": "system", "content": INSTRUCTIONS}]
    for question in QUESTIONS:
        messages.append({"role": "user", "content": question})
        while True:
            reply = client.chat.completions.create(model=MODEL, messages=messages, tools=TOOLS).choices[0].message
            messages.append(reply)
            if not reply.tool_calls:
                break
            messages += [{"role": "tool", "tool_call_id": call.id, "content": shipments()} for call in reply.tool_calls]
        print(reply.content)


if __name__ == "__main__":
    converse(OpenAI(base_url=f"{PROXY}/v1", api_key=KEY))
