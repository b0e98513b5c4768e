"""What was worked out for each of a plugin's files, which holds until an edit bears on it."""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Set
from typing import Any, NamedTuple, TypeVar

from patchkit.check.searching import spotting
from patchkit.plugin.consulting import Consulted, WordSearch
from patchkit.plugin.edits import FileEdit
from patchkit.plugin.files import Plugin, PluginFile

_Result = TypeVar("_Result")
COMPLAINTS = "complaints"  # the topic of the type checker's, whose reading is not recorded


class Recollection(NamedTuple):
    result: Any
    consulted: Consulted


Recollections = dict[str, dict[Hashable, Recollection]]  # by a file's path, and then by topic
# A file's path -> the path of each file that uses it -> the names which that looked up in it.
_Users = dict[str, dict[str, set[str]]]


class _SharedTopic(NamedTuple):
    """The topic of a fact about one file, which the work on others may need."""

    topic: Hashable


class Snapshot(NamedTuple):
    """What one run leaves to the next on the same releases, manifests and list of files."""

    contents: dict[str, bytes]  # compressed, by path
    entries: Recollections
    searched: dict[WordSearch, list[str]]  # the paths that each of the entries' searches found


class Memory:
    """Results by file and topic. A topic names all that one depends on, but the plugin's text."""

    def __init__(self, plugin: Plugin, earlier: Snapshot | None = None) -> None:
        self._plugin = plugin
        self._contents: dict[str, bytes] = {}  # of the files that are as in the snapshot
        self._inherited: Recollections = defaultdict(dict)
        self._used: Recollections = defaultdict(dict)
        self.has_learnt = False
        if earlier:
            self._inherit(earlier)

    def has(self, file: PluginFile, topic: Hashable) -> bool:
        return topic in self._used[file.path] or topic in self._inherited[file.path]

    def recall(self, file: PluginFile, topic: Hashable, compute: Callable[[], _Result]) -> _Result:
        """Return `compute()`, which must reuse nothing that was resolved outside it."""
        if not self.has(file, topic):
            with self._plugin.recording() as consulted:
                self.learn(file, topic, Recollection(compute(), consulted))
        return self.entry(file, topic).result  # type: ignore[no-any-return]

    def share(self, file: PluginFile, topic: Hashable, compute: Callable[[], _Result]) -> _Result:
        """As `recall`, inside other work, which then rests on all that this result does."""
        result = self.recall(file, _SharedTopic(topic), compute)
        self._plugin.consulted.add(self.entry(file, _SharedTopic(topic)).consulted)
        return result

    def entry(self, file: PluginFile, topic: Hashable) -> Recollection:
        used = self._used[file.path]
        if topic not in used:
            used[topic] = self._inherited[file.path][topic]
        return used[topic]

    def learn(self, file: PluginFile, topic: Hashable, entry: Recollection) -> None:
        self._used[file.path][topic] = entry
        self.has_learnt = True

    def snapshot(self) -> Snapshot:
        """Return what this run used, and the shared facts that still hold. Forget the rest."""
        for path, entries in self._inherited.items():
            for topic in (topic for topic in entries if isinstance(topic, _SharedTopic)):
                self._used[path].setdefault(topic, entries[topic])
        contents = {
            file.path: self._contents.get(file.path) or zlib.compress(file.content, 1)
            for file in self._plugin.files
        }
        kept = (entry for by_topic in self._used.values() for entry in by_topic.values())
        searches = set().union(*(entry.consulted.searches for entry in kept))
        searched = {
            search: [file.path for file in files]
            for search, files in self._plugin.searched.items()
            if search in searches
        }
        return Snapshot(contents, dict(self._used), searched)

    def _inherit(self, earlier: Snapshot) -> None:
        edits: dict[str, FileEdit] = {}
        for file in self._plugin.files:
            content = zlib.decompress(earlier.contents[file.path])
            if content == file.content:
                self._contents[file.path] = earlier.contents[file.path]
            else:
                edits[file.path] = FileEdit(file, content)
        self.has_learnt = bool(edits)
        for path in earlier.entries.keys() - edits.keys():
            for topic, entry in earlier.entries[path].items():
                if not any(edit.affects(entry.consulted) for edit in edits.values()):
                    self._inherited[path][topic] = entry
        for path in self._retyped(edits, earlier.entries):
            self._inherited[path].pop(COMPLAINTS, None)
        self._inherit_searches(earlier.searched, edits.keys())

    def _inherit_searches(self, searched: dict[WordSearch, list[str]], edited: Set[str]) -> None:
        """Only the edited files are searched again."""
        files = {file.path: file for file in self._plugin.files}
        places = {path: place for place, path in enumerate(files)}
        for search, paths in searched.items():
            found = [path for path in paths if path not in edited]
            found += [path for path in edited if search.matches(files[path].found_by)]
            found.sort(key=places.__getitem__)
            self._plugin.searched[search] = [files[path] for path in found]

    def _retyped(self, edits: dict[str, FileEdit], entries: Recollections) -> Iterable[str]:
        """Return the files that mention what may have another type now, and all that use those."""
        users: _Users = defaultdict(lambda: defaultdict(set))
        for path, by_topic in entries.items() if edits else ():
            for entry in by_topic.values():
                for used, looked_up in entry.consulted.names.items():
                    users[used][path] |= looked_up
        files = {file.path: file for file in self._plugin.files}
        mentioners: set[str] = set()
        for path, edit in edits.items():
            names, members = edit.retyped_names(), edit.retyped_members()
            if (names or members) and len(self._plugin.given) < len(files):
                return files  # it is not known what the files that were not checked use
            # A name is reached from its module, and a member from wherever an object was passed.
            mentioners |= _takers(names, path, users, files) if names else set()
            takers = _takers(edit.top_level_names(), path, users, files) if members else set()
            for user in _with_users(takers, users) - {path}:
                if members & files[user].words:
                    mentioners.add(user)
        return _with_users(mentioners, users)


def _takers(names: set[str], path: str, users: _Users, files: dict[str, PluginFile]) -> set[str]:
    """Return the files that may take some names from a module, and do not just import it."""

    def takes_any(user: PluginFile, looked_up: set[str]) -> bool:
        spelled = looked_up.union(user.found_by(spotting.attributes))
        return user.may_have_star or not names.isdisjoint(spelled)

    return {
        user for user in users[path].keys() - {path} if takes_any(files[user], users[path][user])
    }


def _with_users(paths: set[str], users: _Users) -> set[str]:
    found, pending = set(paths), list(paths)
    while pending:
        fresh = users[pending.pop()].keys() - found
        found |= fresh
        pending += fresh
    return found
