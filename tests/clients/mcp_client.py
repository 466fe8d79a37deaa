"""The official MCP client, over stdio (pitboss on the PATH) and over HTTP (PITBOSS_URL)."""

import asyncio
import os

from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client


async def check(client: Client) -> None:
    async with client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert names == ["advice", "score", "settle", "chart", "odds", "rulesets"], names

        advice = await client.call_tool("advice", {"q": "pair of eights v ace", "rules": "european"})
        assert advice.structured_content["action"] == "hit", advice

        round_ = {"dealer": "9 9", "seats": [{"bet": 0.07, "hands": [{"cards": "A K"}]}]}
        assert (await client.call_tool("settle", round_)).structured_content["net"] == "0.105"

        chart = await client.call_tool("chart", {"format": "markdown"})
        assert "| 8,8 | P |" in chart.model_dump_json()

        refused = await client.call_tool("odds", {"rules": "europeen"})
        assert refused.is_error and "did you mean `european`" in refused.structured_content["detail"]


for mode in ("auto", "legacy"):
    stdio = stdio_client(StdioServerParameters(command="pitboss", args=["mcp"]))
    asyncio.run(check(Client(stdio, mode=mode)))
    asyncio.run(check(Client(os.environ["PITBOSS_URL"] + "/mcp", mode=mode)))
print("the official MCP client works over stdio and HTTP")
