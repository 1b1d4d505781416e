"""Asks the proxy one question with each official Python client, streaming and not, and prints what each received."""

import json
import sys

import anthropic
import openai

url, key, rows = sys.argv[1:]
received = []


def tap(response):
    received.append(str(response.headers.multi_items()) + response.read().decode())


def settings(library):
    # The clients' models are generated from each API's specification. Strictness holds every body and event to them.
    http_client = library.DefaultHttpxClient(event_hooks={"response": [tap]}, trust_env=False)
    return {"api_key": key, "http_client": http_client, "_strict_response_validation": True}


gpt = openai.OpenAI(base_url=f"{url}/v1", **settings(openai))
claude = anthropic.Anthropic(base_url=url, **settings(anthropic))
question = {"role": "user", "content": "How many late shipments has Kelby?"}
schema = {"type": "object"}


def chat(stream):
    tools = [{"type": "function", "function": {"name": "shipments", "strict": True, "parameters": schema}}]

    def ask(messages):
        if not stream:
            return gpt.chat.completions.create(model="scripted", tools=tools, messages=messages).choices[0].message
        with gpt.chat.completions.stream(model="scripted", tools=tools, messages=messages) as events:
            return events.get_final_completion().choices[0].message

    first = ask([question])
    result = {"role": "tool", "tool_call_id": first.tool_calls[0].id, "content": rows}
    return ask([question, first, result]).content


def responses(stream):
    tools = [{"type": "function", "name": "shipments", "strict": True, "parameters": schema}]

    def ask(items):
        if not stream:
            return gpt.responses.create(model="scripted", tools=tools, input=items)
        with gpt.responses.stream(model="scripted", tools=tools, input=items) as events:
            return events.get_final_response()

    first = ask([question])
    result = {"type": "function_call_output", "call_id": first.output[0].call_id, "output": rows}
    return ask([question, *first.output, result]).output_text


def messages(stream):
    tools = [{"name": "shipments", "input_schema": schema}]

    def ask(sent):
        if not stream:
            return claude.messages.create(model="scripted", tools=tools, max_tokens=100, messages=sent).content
        with claude.messages.stream(model="scripted", tools=tools, max_tokens=100, messages=sent) as events:
            return events.get_final_message().content

    first = ask([question])
    result = {"type": "tool_result", "tool_use_id": first[-1].id, "content": rows}
    return ask([question, {"role": "assistant", "content": first}, {"role": "user", "content": [result]}])[0].text


texts = [client(stream) for client in (chat, responses, messages) for stream in (False, True)]
print(json.dumps({"texts": texts, "received": received}))
