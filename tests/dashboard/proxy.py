"""A loopback proxy that can delay, lose and repeat the page's requests and the server's replies."""

import socket
import socketserver
import threading
from contextlib import suppress
from itertools import cycle
from urllib.parse import urlsplit

# How the page's own messages are told from Solara's.
REQUEST, REPLY = b'"action"', b'\\"number\\"'


class Proxy(socketserver.ThreadingTCPServer):
    """`requests` and `replies` give each message's fate: a delay in seconds for each copy."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.address = f"http://127.0.0.1:{self.server_address[1]}"
        self.target, self.is_cut, self.sockets = target, False, []
        self.meddle()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.cut()
        self.server_close()

    def meddle(self, requests=(), replies=()):
        """When a side's fates run out, its messages pass as they are."""
        self.requests, self.replies = iter(requests), iter(replies)
        self.lost = threading.Event()

    def cut(self):
        self.is_cut = True
        for each in self.sockets:
            _hang_up(each)

    def mend(self, target=None):
        self.target, self.is_cut = target or self.target, False

    def fate(self, message):
        fates = self.requests if REQUEST in message else self.replies if REPLY in message else None
        delays = next(fates, [0]) if fates else [0]
        if not delays:
            self.lost.set()
        return delays


class _Connection(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self):
        head = []
        while (line := self.rfile.readline()).strip():
            # Compressed frames could be neither read nor left out.
            head += [] if line.lower().startswith(b"sec-websocket-extensions") else [line]
        if self.server.is_cut or not head:
            return
        is_socket = b"upgrade: websocket" in b"".join(head).lower()
        with socket.create_connection(("127.0.0.1", urlsplit(self.server.target).port)) as server:
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            self.server.sockets += [server, self.request]
            server.sendall(b"".join(head) + b"\r\n")
            answers = server.makefile("rb")
            while is_socket and (line := answers.readline()):
                self.request.sendall(line)
                if not line.strip():
                    break
            back = threading.Thread(target=self._pass, args=[answers, self.request, is_socket])
            back.start()
            self._pass(self.rfile, server, is_socket)
            back.join()

    def _pass(self, source, sink, is_socket):
        lock = threading.Lock()

        def send(data):
            with lock, suppress(OSError):
                sink.sendall(data)

        with suppress(OSError):
            for data, message in _frames(source) if is_socket else _chunks(source):
                for delay in self.server.fate(message):
                    threading.Timer(delay, send, [data]).start() if delay else send(data)
        _hang_up(sink)


def _chunks(source):
    while data := source.read1():
        yield data, b""


def _frames(source):
    """Each WebSocket frame as it came, and the start of the message in it (RFC 6455, 5.2)."""
    while len(head := source.read(2)) == 2:
        length = head[1] & 127
        longer = source.read({126: 2, 127: 8}.get(length, 0))
        mask = source.read(4 if head[1] & 128 else 0)
        payload = source.read(int.from_bytes(longer) if longer else length)
        start = bytes(byte ^ key for byte, key in zip(payload[:2000], cycle(mask), strict=False))
        yield head + longer + mask + payload, start if mask else payload


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
