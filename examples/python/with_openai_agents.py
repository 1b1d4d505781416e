"""factlatch serve --upstream https://api.openai.com/v1"""

from agents import Agent, Runner, SQLiteSession, function_tool, set_default_openai_client, set_tracing_disabled
from carriers import INSTRUCTIONS, KEY, MODEL, PROXY, QUESTIONS, shipments
from openai import AsyncOpenAI

# Traces would go straight to OpenAI, with your tools' results in them.
set_tracing_disabled(True)
set_default_openai_client(AsyncOpenAI(base_url=f"{PROXY}/v1", api_key=KEY), use_for_tracing=False)

agent = Agent(name="Dispatcher", model=MODEL, instructions=INSTRUCTIONS, tools=[function_tool(shipments)])
# The history is kept here, since the provider's copy would hold failed drafts.
session = SQLiteSession("example")
for question in QUESTIONS:
    print(Runner.run_sync(agent, question, session=session).final_output)
