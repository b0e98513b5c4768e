from patchkit.user_files import write as write
from patchkit.user_files import write_all as write_all
