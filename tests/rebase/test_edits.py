"""`rebase` of edits: merged by module, reconciled, and followed to where their code went."""

import re
import textwrap

import pytest

CORE = """
    import math


    def price(amount, rate):
        net = amount * rate
        fee = 1
        return math.floor(net) + fee


    def label(name):
        return name.title()


    class Cart:
        def total(self, items, discount):
            subtotal = sum(item * 2 for item in items if item is not None)
            reduced = subtotal - discount * len(items)
            shipping = 5 if reduced < 100 else 0
            return max(reduced, 0) + shipping
"""
PATCHES = """
    # Fees went up.
    higher-fee:
      edit: lib.core:price
      find: |
        net = amount * rate
        fee = 1
      with: |
        net = amount * rate
        fee = 2
      why: Costs.

    loud:   {edit: "lib.core:label", find: name.title(), with: name.upper()}  # as marketing wants
"""
SHIPPING = """
    shipping:
      edit: lib.core:Cart.total
      find: shipping = 5 if reduced < 100 else 0
      with: shipping = 7 if reduced < 100 else 0
"""
WITHOUT_CART, _, CART = CORE.partition("    class Cart")
CART = "    class Cart" + CART


def releases(project, *changes, patches=PATCHES):
    source = CORE
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    project.release(1, core=CORE)
    project.release(2, core=source)
    return project.manifest(patches)


def test_patches_that_still_fit_leave_every_file_as_it_is(project):
    releases(project, ("shipping = 5", "shipping = 6"))
    before = project.snapshot()
    assert project.rebase() == {"higher-fee": "kept", "loud": "kept"}
    assert project.snapshot() == before


def test_a_patch_that_broke_is_rewritten_and_the_rest_stays_byte_for_byte(project):
    manifest = releases(project, ("amount * rate", "amount * (1 + rate)"))
    assert "broken" in project.command("lint", "patches.yaml", "--against", "v2")[1]

    assert project.rebase() == {"higher-fee": "rewritten", "loud": "kept"}

    assert project.read().startswith(manifest.partition("    find")[0])
    assert project.read().endswith("    why: Costs." + manifest.partition("why: Costs.")[2])
    assert project.output(2, "from lib.core import *; print(price(10, 1), label('a b'))") == "22 A B"
    assert project.rebase() == {"higher-fee": "kept", "loud": "kept"}  # a second time


def test_what_upstream_merged_is_dropped_with_its_comment_and_from_needs(project):
    releases(project, ("fee = 1", "fee = 2"), patches=PATCHES + SHIPPING + "      needs: [higher-fee, loud]\n")
    assert project.rebase() == {"higher-fee": "merged", "loud": "kept", "shipping": "kept"}
    assert "Fees" not in project.read() and "needs: loud\n" in project.read()
    assert project.value(2, "price(10, 1)") == 12
    project.lint(2)


def test_a_change_that_upstream_has_in_part_is_not_doubled(project):
    patches = """
        two-steps:
          edit: lib.core:price
          find: fee = 1
          with: |
            net += 100
            fee = 1
            fee += 10
    """
    releases(project, ("fee = 1", "net += 100\n        fee = 1"), patches=patches)
    assert project.rebase() == {"two-steps": "rewritten"}
    assert project.value(2, "price(0, 0)") == 111


def test_an_edit_with_placeholders_stays_where_upstream_changed_what_they_stand_for(project):
    patches = "ceiling: {edit: 'lib.core:price', find: math.floor($X), with: 'round($X, 1)'}"
    manifest = releases(project, ("math.floor(net)", "math.floor(abs(amount) / 3)"), patches=patches)
    assert project.rebase() == {"ceiling": "kept"}
    assert project.read() == manifest and project.value(2, "price(10, 1)") == 4.3


def test_a_counted_edit_does_not_spread_to_a_new_match(project):
    patches = "twice: {edit: lib.core, find: len($X), with: 2 * len($X)}"
    releases(project, ("name.title()", "len(name)"), patches=patches)
    assert project.rebase() == {"twice": "rewritten"}
    assert project.value(2, "label('abc'), Cart().total([100], 1)") == (3, 198)


def test_patches_that_exclude_each_other_are_each_carried(project):
    patches = "".join(
        f"""
        fee-{fee}:
          edit: lib.core:price
          find: "net = amount * rate\\nfee = 1"
          with: "net = amount * rate\\nfee = {fee}"
          when: {when}
        """
        for fee, when in [(2, "env CHIP=a"), (3, "not env CHIP=a")]
    )
    releases(project, ("amount * rate", "amount * (1 + rate)"), patches=patches)
    assert project.rebase() == {"fee-2": "rewritten", "fee-3": "rewritten"}
    program = "from lib.core import price; print(price(10, 1))"
    assert [project.output(2, program, CHIP=chip) for chip in "ab"] == ["22", "23"]


def test_a_moved_module_is_followed(project):
    project.release(1, core=CORE)
    project.release(2, shop=CORE.replace("amount * rate", "amount * (1 + rate)"))
    project.manifest(PATCHES)
    assert project.rebase() == {"higher-fee": "rewritten", "loud": "rewritten"}
    assert project.value(2, "price(10, 1), label('a')", "shop") == (22, "A")
    assert "# as marketing wants" in project.read()


def test_a_target_that_a_moved_patch_still_leads_to_keeps_its_spelling(project):
    project.release(1, core=CORE)
    project.release(2, shop=CORE)
    manifest = project.manifest(PATCHES + "    move: {moved: lib.core, to: lib.shop}\n")
    assert set(project.rebase().values()) == {"kept"} and project.read() == manifest


@pytest.mark.parametrize(
    ("old", "new", "call"), [("def total", "def grand_total", "Cart().grand_total"), ("Cart", "Carts", "Carts().total")]
)
def test_a_renamed_definition_is_followed(project, old, new, call):
    releases(project, (old, new), patches=SHIPPING)
    assert project.rebase() == {"shipping": "rewritten"}
    assert project.value(2, f"{call}([1], 0)") == 9


@pytest.mark.parametrize("left_behind", ["", "    from lib.carts import Cart\n"])
def test_a_class_that_went_to_another_module_takes_the_imports_of_its_edits_along(project, left_behind):
    project.release(1, core=CORE)
    project.release(2, core=WITHOUT_CART + left_behind, carts=CART.replace("item * 2", "item * 3"))
    project.manifest(PATCHES + SHIPPING.replace("= 7", "= math.ceil(6.5)"))
    assert project.rebase() == {"higher-fee": "kept", "loud": "kept", "shipping": "rewritten"}
    assert project.value(2, "Cart().total([1], 0)", "carts") == 10
    project.lint(2)


def test_an_edit_of_a_whole_module_follows_the_definition_that_it_lies_in(project):
    project.release(1, core=CORE)
    project.release(2, core=WITHOUT_CART, carts=CART)
    project.manifest(SHIPPING.replace(":Cart.total", ""))
    assert project.rebase() == {"shipping": "rewritten"}
    assert project.value(2, "Cart().total([1], 0)", "carts") == 9


def test_an_edit_does_not_follow_a_method_into_a_base_that_others_share(project):
    project.release(1, core=CORE)
    heir = "    from lib.bases import Base\n\n    class Cart(Base): ...\n"
    project.release(2, core=WITHOUT_CART + heir, bases=CART.replace("Cart", "Base"))
    project.manifest(SHIPPING)
    assert project.rebase() == {"shipping": "conflict"}
    assert "Look at lib.bases:Base.total" in project.messages["shipping"]


def test_a_name_that_upstream_took_away_is_warned_of(project):
    patches = "pi: {edit: 'lib.core:label', find: name.title(), with: math.pi}"
    releases(project, ("import math", "from math import floor"), ("math.floor", "floor"), patches=patches)
    assert project.rebase() == {"pi": "kept"}
    assert "`math`" in project.messages["pi"] and "patchkit:" not in project.messages["pi"]


@pytest.mark.parametrize("keeps_module", [False, True])
def test_a_deleted_module_is_given_up_or_kept_whole(project, keeps_module):
    project.release(1, core=CORE)
    project.release(2)
    project.manifest(PATCHES)
    assert set(project.rebase().values()) == {"conflict"}
    assert "lib 2.0 has no module lib.core" in project.messages["loud"]

    ours = project.read("patchkit-rebase/lib/core.py").partition("\n")[2].partition("=======")[0]
    project.mend("lib/core.py", ours if keeps_module else "")
    assert set(project.states("--continue").values()) == {"rewritten" if keeps_module else "merged"}
    if keeps_module:
        assert project.value(2, "price(10, 1), label('a')") == (12, "A")


def test_a_patch_that_fits_neither_release_is_a_conflict(project):
    releases(project, patches=PATCHES.replace("name.title()", "name.lower()"))
    assert project.rebase() == {"higher-fee": "kept", "loud": "conflict"}
    assert "does not fit lib 1.0" in project.messages["loud"]


def test_a_change_that_upstream_took_and_built_on_is_merged(project):
    patches = "checked: {edit: 'lib.core:price', find: fee = 1, prepend: check_rate(rate), novel: true}"
    releases(project, ("net = amount * rate", "check_rate(rate)\n        net = amount * rate"), patches=patches)
    assert project.rebase() == {"checked": "merged"} and project.source(2).count("check_rate") == 1


def test_placeholders_do_not_hide_upstreams_change_to_code_that_a_patch_removes(project):
    patches = "free: {edit: 'lib.core:price', find: math.floor($X), with: '0'}"
    releases(project, ("math.floor(net)", "math.floor(abs(amount))"), patches=patches)
    assert project.rebase() == {"free": "conflict"}


def test_an_import_of_the_patches_own_that_upstream_moved_is_warned_of(project):
    project.release(1, core=WITHOUT_CART, carts=CART)
    project.release(2, core=WITHOUT_CART, baskets=CART)
    project.manifest("cart: {edit: lib.core, find: import math, append: from .carts import Cart}")
    assert project.rebase() == {"cart": "kept"}
    assert "imports lib.carts:Cart, which lib 2.0 lacks; that is lib.baskets:Cart now" in project.messages["cart"]


def test_only_the_importing_patch_is_warned_and_the_tally_says_so(project):
    project.release(1, core=WITHOUT_CART, carts=CART)
    project.release(2, core=WITHOUT_CART, baskets=CART)
    project.manifest("""
        cart: {edit: lib.core, find: import math, append: from .carts import Cart}
        user: {edit: lib.core, append: EMPTY = Cart()}
    """)
    status, output, _ = project.command("rebase", "patches.yaml", "--from", "v1", "--onto", "v2")
    assert status == 0 and "patches/user" not in output and "1 patch still needs you" in output


def test_insertions_keep_their_own_ids_when_their_anchors_go(project):
    patches = """
        first: {edit: 'lib.core:price', find: net = amount * rate, append: net += 100, why: Tax.}
        second: {edit: 'lib.core:price', find: fee = 1, append: fee *= 3, why: Greed.}
    """
    releases(project, ("amount * rate", "amount * rate * 2"), ("fee = 1", "fee = 2"), patches=patches)
    assert project.rebase() == {"first": "rewritten", "second": "rewritten"}
    first, second = project.read().split("second:")
    assert "net += 100" in first and "Tax." in first and "fee *= 3" in second and "Greed." in second
    assert project.value(2, "price(1, 1)") == 108


def test_an_edit_keeps_its_words_where_only_the_merge_sees_a_rename(project):
    patches = "loud: {edit: 'lib.core:label', find: $X.title(), with: $X.upper()}"
    releases(project, ("def label", "def caption"), patches=patches)
    assert project.rebase() == {"loud": "rewritten"}
    assert "$X.upper()" in project.read() and project.value(2, "caption('ab')") == "AB"


def test_a_folder_of_manifests_keeps_its_references_true(project):
    releases(project, ("fee = 1", "fee = 2"))
    project.upstream.manifest(PATCHES, "all/first.yaml")
    project.upstream.manifest(SHIPPING + "      needs: [first/higher-fee, first/loud]\n", "all/second.yaml")
    assert project.states("all", "--from", "v1", "--onto", "v2")["higher-fee"] == "merged"
    assert "needs: first/loud\n" in project.read("all/second.yaml")


def test_other_encodings_and_line_endings_are_merged(project):
    def encoded(source):
        return (
            ("# coding: latin-1\n" + textwrap.dedent(source) + "NAME = 'é'\n").replace("\n", "\r\n").encode("latin-1")
        )

    project.release(1, core=encoded(CORE))
    project.release(2, core=encoded(WITHOUT_CART.replace("* rate", "* rate * 2")), carts=encoded(CART))
    project.manifest(PATCHES + SHIPPING)
    assert project.rebase() == {"higher-fee": "rewritten", "loud": "kept", "shipping": "rewritten"}
    program = "from lib import carts, core; print(core.price(1, 1), carts.Cart().total([1], 0), ord(core.NAME))"
    assert project.output(2, program) == "4 9 233"


@pytest.mark.parametrize(
    ("manifest", "complaint"),
    [
        ("{patchkit: 1, patches: {a: {edit: lib.core, find: fee = 1, with: fee = 5}}}", "one indented id to a line"),
        ("patchkit: 1\npatches:\n  a: {add: 'torch:X', code: '1'}", "not of torch"),
    ],
)
def test_a_manifest_that_cannot_be_rebased_is_refused_before_any_conflict(project, manifest, complaint):
    releases(project, ("fee = 1", "fee = 2"))
    project.write("patches.yaml", manifest)
    before = project.snapshot()
    status, _, errors = project.command("rebase", "patches.yaml", "--from", "v1", "--onto", "v2")
    assert status == 2 and complaint in errors and project.snapshot() == before


def test_a_conflict_is_blamed_on_its_own_patch_with_each_of_its_lines(project):
    def source(first, last, fee=1):
        middle = "".join(f"    Line {number} of the text, which nobody changes.\n" for number in range(9))
        docstring = f'"""Holds.\n\n    {first}\n{middle}    {last}\n    """'
        return f"class Cart:\n    {docstring}\n\n    def fee(self):\n        return {fee}\n"

    project.release(1, core=source("One.", "Two."))
    project.release(2, core=source("Eins.", "Zwei."))
    project.write("fork/lib/__init__.py", project.read("v1/lib/__init__.py"))
    project.write("fork/lib/core.py", source("Un.", "Deux.", fee=2))
    project.command("adopt", "--fork", "fork", "--against", "v1", "-o", "patches.yaml")

    [blamed] = [name for name, state in project.rebase().items() if state == "conflict"]
    assert "docstring" in blamed
    lines = project.read("patchkit-rebase/lib/core.py").splitlines()
    markers = [str(number) for number, line in enumerate(lines, 1) if line.startswith("<<<<<<<")]
    assert re.findall(r"\d+", project.messages[blamed]) == markers and len(markers) == 2
    assert "1 file to mend:\n  patchkit-rebase/lib/core.py\n" in project.command("rebase", "--continue")[1]


def test_a_function_that_became_a_method_elsewhere_is_pointed_to(project):
    project.release(1, core=CORE, names="")
    without_label = CORE.replace("def label(name):\n        return name.title()", "")
    project.release(2, core=without_label, names="class Names:\n    def label(self):\n        return str(self)\n")
    project.manifest(PATCHES)
    assert project.rebase()["loud"] == "conflict" and "Look at lib.names:Names.label" in project.messages["loud"]
