"""Under `unshare --net`: bring the loopback device up, the only one there is, and run `python ARGUMENTS`."""

import fcntl
import os
import socket
import struct
import sys

SET_FLAGS, UP = 0x8914, 0x1

fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
