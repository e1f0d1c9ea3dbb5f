"""Viewers without browsers: websocket clients that speak Streamlit's protocol."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from benchmarks.serving import Server

PATIENCE_SECONDS = 60


class Failed(Exception):
    """The page showed an exception or a refusal."""


@dataclass
class Viewer:
    socket: ClientConnection
    page: str
    query: str
    seed_widget: str = ""
    page_hash: str = ""

    async def run(self, seed: int | None = None) -> float:
        """The seconds from asking for the page, on this seed, to the last of it."""
        request, began = BackMsg(), time.perf_counter()
        state = request.rerun_script
        state.page_name, state.page_script_hash, state.query_string = self.page, self.page_hash, self.query
        if seed is not None:
            state.widget_states.widgets.add(id=self.seed_widget, double_value=seed)
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._finishes(ForwardMsg.FromString(await self.socket.recv(decode=False))):
                pass
        return time.perf_counter() - began

    def _finishes(self, message: ForwardMsg) -> bool:
        element = message.delta.new_element
        if element.HasField("exception") or element.alert.format in (Alert.WARNING, Alert.ERROR):
            raise Failed(element.exception.message or element.alert.body)
        if element.number_input.label == "Seed":
            self.seed_widget = element.number_input.id
        self.page_hash = message.navigation.page_script_hash or self.page_hash
        return (
            message.HasField("script_finished")
            and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        )


@asynccontextmanager
async def viewer(server: Server, page: str, query: str = "") -> AsyncIterator[Viewer]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(
        address,
        subprotocols=[Subprotocol("streamlit")],
        max_size=None,
        proxy=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
    ) as socket:
        opened = Viewer(socket, page, query)
        await opened.run()
        yield opened


@dataclass
class Record:
    waits: list[float] = field(default_factory=list)
    errors: list[Exception] = field(default_factory=list)


async def class_of(size: int, server: Server, page: str, seconds: float) -> Record:
    """Viewers who arrive within 5 s, and then each take a new seed every 2 to 6 s."""
    record, end = Record(), time.monotonic() + 5 + seconds

    async def attend() -> None:
        await asyncio.sleep(random.uniform(0, 5))
        try:
            async with viewer(server, page) as own:
                while (pause := random.uniform(2, 6)) < end - time.monotonic():
                    await asyncio.sleep(pause)
                    record.waits.append(await own.run(random.randrange(1, 10**6)))
        except (Failed, OSError, WebSocketException) as error:
            record.errors.append(error)

    await asyncio.gather(*(attend() for _ in range(size)))
    return record
