"""factlatch serve --upstream https://RESOURCE.openai.azure.com/openai, with the deployment's name in MODEL"""

from carriers import KEY, PROXY
from openai import AzureOpenAI
from with_openai import converse

converse(AzureOpenAI(azure_endpoint=PROXY, api_key=KEY, api_version="2024-10-21"))
