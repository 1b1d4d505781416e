"""factlatch serve --upstream https://api.openai.com/v1"""

from carriers import INSTRUCTIONS, KEY, MODEL, PROXY, QUESTIONS, shipments
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

model = ChatOpenAI(model=MODEL, base_url=f"{PROXY}/v1", api_key=KEY)
agent = create_agent(model, tools=[shipments], system_prompt=INSTRUCTIONS)

messages = []
for question in QUESTIONS:
    messages = agent.invoke({"messages": [*messages, ("user", question)]})["messages"]
    print(messages[-1].text)
