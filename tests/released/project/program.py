import lib
from lib.helpers import NAME


class Old(lib.Base):
    def embed(self, output):
        return output + 1


print(lib.former(minutes=2), NAME, Old().lookup(), lib.Options(width=6).size, lib.EXTRA, lib.Base().extra())
print(lib.edited(), lib.replaced(2), lib.LIMIT, lib.wrapped(), lib.dispatched(0))
