"""The yardstick: the least that a FastAPI route can be."""

from fastapi import FastAPI

app = FastAPI()


@app.get("/")
async def bare() -> dict[str, bool]:
    return {"ok": True}
