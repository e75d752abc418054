"""Pictures of a game's window, and how they differ."""

import struct
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# Two pixels differ if one of their channels is further apart than this, out of 255.
TOLERANCE = 16


@dataclass(frozen=True)
class Picture:
    """Rows of red, green and blue bytes, from the top."""

    width: int
    height: int
    rgb: bytes

    @staticmethod
    def read_ppm(path: Path) -> "Picture":
        _, size, _, rgb = path.read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        return Picture(width, height, rgb)

    def write_png(self, path: Path) -> None:
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        stride = 3 * self.width
        rows = b"".join(
            b"\0" + self.rgb[at : at + stride] for at in range(0, len(self.rgb), stride)
        )
        header = b"IHDR" + struct.pack(">II5B", self.width, self.height, 8, 2, 0, 0, 0)
        chunks = (header, b"IDAT" + zlib.compress(rows, 1), b"IEND")
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))

    def drawn_share(self) -> float:
        """Returns the share of pixels that do not have the commonest colour."""
        colours = Counter(zip(self.rgb[0::3], self.rgb[1::3], self.rgb[2::3]))
        return 1 - max(colours.values()) / (self.width * self.height)

    def difference(self, other: "Picture") -> "Picture":
        """Returns a picture that is white where the two differ, and black elsewhere."""
        far = bytes([abs(a - b) > TOLERANCE for a, b in zip(self.rgb, other.rgb, strict=True)])
        channels = zip(far[0::3], far[1::3], far[2::3])
        rgb = b"".join([b"\xff\xff\xff" if r or g or b else b"\0\0\0" for r, g, b in channels])
        return Picture(self.width, self.height, rgb)

    def white_share(self) -> float:
        """Returns the share of a picture from `difference` that is white."""
        return self.rgb.count(255) / len(self.rgb)
