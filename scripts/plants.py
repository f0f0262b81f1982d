"""Faults to plant in a tree. Most come with a bystander: a legal header that hides the fault from a
parse which has it in between. Where the includes make a plant harmless, it is a look-alike."""

from collections.abc import Callable

from trees import Tree

MACROS = ["WITH_A", "WITH_B"]


def spread(tree: Tree, *texts: str) -> None:
    """Gives each text to another header. The first is sometimes under a declared macro."""
    macro = tree.rng.choice([*MACROS, *[None] * 5])
    first = f"#ifdef {macro}\n{texts[0]}\n#endif" if macro else texts[0]
    for header, text in zip(tree.some(len(texts)), [first, *texts[1:]], strict=True):
        header.body.append(text)


def leaked_macro(tree: Tree, name: str) -> None:
    spread(
        tree,
        f"#define {name} 1",
        f"struct with_{name} {{ int {name}; }};",
        f"#undef {name}\nvoid take_{name}(int {name});",
    )


def removed_macro(tree: Tree, name: str) -> None:
    tree.core.body.append(f"#define SIZE_{name} 4")
    remover, user, restorer = tree.rng.sample(tree.users, 3)
    remover.body.append(f"#undef SIZE_{name}")
    user.body.append(f"extern char buffer_{name}[SIZE_{name}];")
    restorer.body.append(f"#ifndef SIZE_{name}\n#define SIZE_{name} 4\n#endif")


def narrowed_include(tree: Tree, name: str) -> None:
    tree.core.body.append(f"#ifndef LEAN_{name}\ntypedef long {name};\n#endif")
    narrower, user = tree.rng.sample(tree.users, 2)
    narrower.ahead.append(f"#define LEAN_{name}")
    user.body.append(
        f"#ifdef {tree.rng.choice([*MACROS, '__cplusplus'])}\n{name} get_{name}();\n#endif"
    )


def fallback_typedef(tree: Tree, name: str) -> None:
    fallback = f"#ifndef HAVE_{name}\n#define HAVE_{name}\ntypedef %s {name};\n#endif"
    spread(tree, f"typedef long {name};", fallback % "int", fallback % "long")


def fallback_macro(tree: Tree, name: str) -> None:
    fallback = f"#ifndef MAX_{name}\n#define MAX_{name} %d\n#endif"
    spread(
        tree,
        fallback % 1,
        f'{fallback % 8}\nstatic_assert(MAX_{name} > 4, "room");',
        fallback % 8,
    )


def using_directive(tree: Tree, name: str) -> None:
    spread(
        tree,
        f"namespace a_{name} {{ struct {name}; }} using namespace a_{name};",
        f"namespace b_{name} {{ struct {name}; }} using namespace b_{name}; {name} *get_{name}();",
        f"namespace c_{name} {{ struct {name}; {name} *get(); }}",
    )


def must_come_first(tree: Tree, name: str) -> None:
    spread(
        tree,
        f"#define SEEN_{name}",
        f"#if defined(SEEN_{name}) && !defined(SAFE_{name})\n#error too late for {name}\n#endif",
        f"#define SAFE_{name}",
    )


def ambiguous_call(tree: Tree, name: str) -> None:
    spread(
        tree,
        f"void {name}(long);",
        f"void {name}(short); inline void call_{name}() {{ {name}(1); }}",
        f"void {name}(int);",
    )


def hidden_function(tree: Tree, name: str) -> None:
    spread(
        tree,
        f"namespace in {{ void {name}(char *); }}",
        f"void {name}(int); namespace in {{ inline void call_{name}() {{ {name}(1); }} }}",
        f"namespace in {{ void {name}(long); }}",
    )


def late_specialization(tree: Tree, name: str) -> None:
    tree.core.body.append(f"template <class T> struct {name} {{}};")
    user, specializer, announcer = tree.rng.sample(tree.users, 3)
    user.body.append(f"inline unsigned long size_{name}() {{ return sizeof({name}<int>); }}")
    specializer.body.append(f"template <> struct {name}<int> {{}};")
    announcer.body.append(
        f"template <class T> struct other_{name}; template <> struct other_{name}<int>;"
    )


def repeated_legally(tree: Tree, name: str) -> None:
    spread(
        tree,
        *[f"#define SAME_{name} 2\ntypedef int {name};\nstruct tag_{name};\nint f_{name}({name});"]
        * 3,
    )


def macro_put_back(tree: Tree, name: str) -> None:
    spread(
        tree,
        f"#define {name} 1",
        f'#pragma push_macro("{name}")\n#undef {name}\nint get_{name}(int {name});\n#pragma pop_macro("{name}")',
    )


def name_before_its_include(tree: Tree, name: str) -> None:
    tree.leaf().body.append(f"core_t {name}();")


def code_before_includes(tree: Tree, name: str) -> None:
    tree.user().ahead.append(f"core_t {name}();")


def macro_before_includes(tree: Tree, name: str) -> None:
    tree.core.body.append(f"#ifdef LIB_{name}\n#error set\n#endif")
    tree.user().ahead.append(f"#define LIB_{name}")


def macro_from_a_neighbour(tree: Tree, name: str) -> None:
    tree.core.body.append(f"struct {name} {{\n#ifdef LIB_{name}\nlong wide;\n#endif\nint i; }};")
    tree.leaf().body.append(f"#define LIB_{name}")
    tree.quiet_faults.add("layout-drift")


def macro_that_breaks(tree: Tree, name: str) -> None:
    tree.core.body.append(f"int {name}(int, int);")
    tree.leaf().body.append(f"#define {name}(x) x")


def fragment_needs_core(tree: Tree, name: str) -> None:
    tree.fragments[f"{name}.inc"] = f"core_t {name}();\n"
    tree.user().includes.insert(0, f"{name}.inc")


def captured_namespace(tree: Tree, name: str) -> None:
    tree.core.body.append(
        f"namespace {name} {{ struct a; }} namespace in {{ {name}::a *f_{name}(); }}"
    )
    tree.leaf().body.append(f"namespace in::{name} {{}}")


def ambiguous_after_std(tree: Tree, name: str) -> None:
    tree.core.body.append(f"namespace std {{}} namespace {name} {{ struct byte; }}")
    tree.core.body.append(
        f"namespace use_{name} {{ using namespace std; using namespace {name}; byte *f(); }}"
    )
    tree.user().includes.insert(0, "cstddef")


def system_header_broken(tree: Tree, name: str) -> None:
    """Another leaf brings the system header in early, which hides the fault in a whole-set parse."""
    culprit, other = tree.rng.sample(tree.leaves, 2)
    culprit.body.append(f"namespace {name} {{ struct FILE; }} using namespace {name};")
    for header in (tree.core, other):
        header.includes.append("stdio.h")


def late_instantiation(tree: Tree, name: str) -> None:
    tree.core.body.append(f"template <class T> int {name}() {{ return T::absent; }}")
    tree.rng.choice([tree.core, tree.user()]).body.append(
        f"inline int use_{name}() {{ return {name}<int>(); }}"
    )


def redefinition(tree: Tree, name: str) -> None:
    for header in tree.some(2):
        macro = tree.rng.choice([*MACROS, "__cplusplus", "__cplusplus"])
        header.body.append(f"#ifdef {macro}\nstruct {name} {{}};\n#endif")


def macro_redefinition(tree: Tree, name: str) -> None:
    for value, header in enumerate(tree.some(2)):
        header.body.append(f"#define LIB_{name} {value}")


def feature_breakage(tree: Tree, name: str) -> None:
    tree.rng.choice(tree.headers()).body.append(
        f"#ifdef {tree.rng.choice(MACROS)}\nabsent_{name} {name}();\n#endif"
    )


def leaked_packing(tree: Tree, _name: str) -> None:
    tree.leaf().body.append("#pragma pack(1)")
    tree.quiet_faults.add("layout-drift")


def strong_definition(tree: Tree, name: str) -> None:
    tree.rng.choice(tree.headers()).body.append(f"int {name};")
    tree.quiet_faults.add("multiple-definition")


PLANTS: list[Callable[[Tree, str], None]] = [
    leaked_macro, removed_macro, fallback_typedef, fallback_macro, using_directive, must_come_first,
    ambiguous_call, hidden_function, late_specialization, repeated_legally, macro_put_back,
    name_before_its_include, code_before_includes, macro_before_includes, macro_from_a_neighbour,
    macro_that_breaks, fragment_needs_core, captured_namespace, ambiguous_after_std, late_instantiation,
    redefinition, macro_redefinition, feature_breakage, leaked_packing, strong_definition,
    system_header_broken, narrowed_include,
]  # fmt: skip


def plant(tree: Tree) -> str:
    """Returns the name that all of the plant's identifiers hold."""
    tree.serial += 1
    name = f"n{tree.serial}"
    tree.rng.choice(PLANTS)(tree, name)
    return name
