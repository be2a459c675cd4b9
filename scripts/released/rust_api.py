"""Prints tests/released/api.rs: a crate that uses the whole public API as it is today.

It runs only when a release is recorded, so the guard itself never reads rustdoc's unstable JSON.
A construct that the API has not used before stops it with an error, and needs a case here.
"""

import json
import os
import re
import subprocess

NIGHTLY_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
STANDARD = {"alloc": "std", "core": "std", "serde_core": "serde"}

# Callers cannot name the traits of a dimension, so an item that has one is pinned once for each dimension.
DIMENSION_TRAITS = {"Coordinates", "Dimension", "Geometry", "Space"}
D2, D3 = "marbles::generic::D2", "marbles::generic::D3"
ASSOCIATED = {
    "Vector": {"line": "f32", D2: "marbles::Vec2", D3: "marbles::three::Vec3"},
    "SpinAxes": {D2: "line", D3: D3},
    "Angle": {D2: "f32", D3: "marbles::three::Quat"},
    "Outline": {D2: "marbles::Outline", D3: "marbles::three::Outline"},
    "BroadPhase": {
        D2: "(dyn marbles::broad::BroadPhase<2> + 'static)",
        D3: "(dyn marbles::broad::BroadPhase<3> + 'static)",
    },
}


class Private(Exception):
    """Callers cannot name this, so they cannot depend on it."""


def tagged(value):
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts):
    return f"<{', '.join(parts)}>" if parts else ""


def last_name(path):
    return path["path"].rpartition("::")[2]


def is_dimension(parameter):
    bounds = parameter["kind"].get("type", {}).get("bounds", [])
    return any(last_name(each["trait_bound"]["trait"]) in DIMENSION_TRAITS for each in bounds if "trait_bound" in each)


def depends_on_a_strategy(impl):
    """Whether it holds only if it holds for a boxed `BroadPhase`."""
    types = (each["bound_predicate"]["type"] for each in impl["generics"]["where_predicates"])
    return any(type.get("qualified_path", {}).get("name") == "BroadPhase" for type in types)


class Api:
    def __init__(self, crate):
        self.crate, self.names = crate, {}
        self.dimension, self.dimension_names = D2, set()
        self.exports = list(self.walk(self.item(crate["root"]), "marbles"))
        for path, item in self.exports:
            self.names.setdefault(item["id"], path)

    def item(self, number):
        return self.crate["index"][str(number)]

    def walk(self, module, prefix):
        for item in map(self.item, module["inner"]["module"]["items"]):
            name, use = item["name"], item["inner"].get("use")
            if use and str(use["id"]) not in self.crate["index"]:
                yield f"{prefix}::{use['name']}", {"id": use["id"], "inner": "foreign"}
                continue
            if use:
                name, item = use["name"], self.item(use["id"])
            if use and use["is_glob"]:
                yield from self.walk(item, prefix)
                continue
            yield f"{prefix}::{name}", item
            if "module" in item["inner"]:
                yield from self.walk(item, f"{prefix}::{name}")

    # Types, as source text.

    def name(self, number):
        if number in self.names:
            return self.names[number]
        known = self.crate["paths"].get(str(number))
        if not known or known["crate_id"] == 0:
            raise Private
        # rustdoc gives the private module of a definition; its top module re-exports it.
        crate, *modules, name = known["path"]
        if crate == "wgpu":
            return f"marbles::gpu::wgpu::{name}"
        if crate == "mint":
            return f"mint::{name}"
        return "::".join([STANDARD.get(crate, crate), *modules[: 1 + ("atomic" in modules)], name])

    def path(self, path, more=()):
        kind, args = tagged(path["args"] or "none")
        if last_name(path) == "Dim":
            return {"2": D2, "3": D3}[self.argument(args["args"][0])]
        if kind == "parenthesized":
            inputs = ", ".join(map(self.type, args["inputs"]))
            return f"{self.name(path['id'])}({inputs}){self.returns(args['output'])}"
        parts = [*map(self.argument, args["args"]), *map(self.constraint, args["constraints"])] if args else []
        return self.name(path["id"]) + angled([*parts, *more])

    def argument(self, argument):
        kind, it = tagged(argument)
        return self.type(it) if kind == "type" else it["expr"] if kind == "const" else it

    def constraint(self, constraint):
        kind, it = tagged(constraint["binding"])
        return constraint["name"] + (f" = {self.type(it['type'])}" if kind == "equality" else f": {self.bounds(it)}")

    def bounds(self, bounds):
        def bound(kind, it):
            if kind == "trait_bound":
                return "?" * (it["modifier"] == "maybe") + self.path(it["trait"])
            return f"use<{', '.join(tagged(name)[1] for name in it)}>" if kind == "use" else it

        return " + ".join(bound(*tagged(each)) for each in bounds)

    def type(self, type):
        match tagged(type):
            case "generic", name if name in self.dimension_names:
                return self.dimension
            case "qualified_path", it:
                return ASSOCIATED[it["name"]][self.type(it["self_type"])]
            case "primitive" | "generic", name:
                return name
            case "resolved_path", path:
                return self.path(path)
            case "tuple", parts:
                return f"({', '.join(map(self.type, parts))}{',' * (len(parts) == 1)})"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", it:
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref", it:
                lifetime = f"{it['lifetime']} " if it["lifetime"] else ""
                return f"&{lifetime}{'mut ' * it['is_mutable']}{self.type(it['type'])}"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", it:
                return "dyn " + " + ".join([self.path(each["trait"]) for each in it["traits"]])
        raise NotImplementedError(type)

    def returns(self, output):
        return f" -> {self.type(output)}" if output else ""

    def generics(self, owner):
        """Each parameter's name, with its declaration."""
        declared = {}
        for parameter in owner["generics"]["params"]:
            name, (kind, it) = parameter["name"], tagged(parameter["kind"])
            if kind == "const":
                self.dimension_names.discard(name)
                declared[name] = f"const {name}: {self.type(it['type'])}"
            elif is_dimension(parameter):
                self.dimension_names.add(name)
            elif not it.get("is_synthetic"):
                bounds = " + ".join(it["outlives"]) if kind == "lifetime" else self.bounds(it["bounds"])
                declared[name] = f"{name}: {bounds}" if bounds else name
        for predicate in owner["generics"]["where_predicates"]:
            it = predicate["bound_predicate"]
            # A bound on a dimension or its types needs no restating: the pin compiles only if it holds.
            if (name := it["type"].get("generic")) in declared:
                declared[name] += (" + " if ":" in declared[name] else ": ") + self.bounds(it["bounds"])
        return declared

    # Pins: items that compile only while the API allows one use of it.

    def pins(self):
        for dimension in (D2, D3):
            if dimension in self.names.values():
                self.dimension = dimension
                yield from self.pins_in_dimension()

    def pins_in_dimension(self):
        for path, item in self.exports:
            kind, it = tagged(item["inner"])
            if kind in ("module", "foreign") or self.names[item["id"]] != path:
                yield f"use {path} as _;"
            elif kind == "function":
                yield self.call(path, it, {}, "")
            elif kind == "constant":
                yield f"const _: {self.type(it['type'])} = {path};"
            elif kind == "type_alias":
                yield pin({}, [f"it: {path}"], f" -> {self.type(it['type'])}", "it")
            else:
                generics = self.generics(it)
                owner = path + angled([self.type({"generic": each["name"]}) for each in it["generics"]["params"]])
                pins = {"struct": self.struct, "enum": self.enum, "trait": self.trait}[kind]
                yield from pins(path, item, it, generics, owner)
                yield from self.impls(it.get("impls") or it["implementations"])

    def call(self, path, function, outer, owner):
        own = self.generics(function)
        generics, inputs = outer | own, function["sig"]["inputs"]
        types = [self.type(type) for _, type in inputs]
        output = self.returns(function["sig"]["output"])
        # An `impl Trait` shows the auto traits of what it hides.
        output = output.replace("-> impl ", "-> impl Send + Sync + Unpin + ")
        if inputs and inputs[0][0] == "self" and re.match("&(?!')", types[0]):
            # A free function has no `self` for an elided lifetime to follow.
            generics["'this"] = "'this"
            types[0], output = (re.sub("&(?!')", "&'this ", text) for text in (types[0], output))
            output = output.replace("'_", "'this")
        names = [f"a{place}" for place in range(len(types))]
        explicit = angled([name for name in own if name[0] != "'"])
        call = f"{path}{explicit and '::'}{explicit}({', '.join(names)})"
        text = pin(generics, map("{}: {}".format, names, types), output, call)
        return "const " * function["header"]["is_const"] + re.sub(r"\bSelf\b", owner, text)

    def fields(self, shape):
        """The public fields of a struct or a variant, and whether it has no others."""
        kind, it = tagged(shape)
        numbers = it if kind == "tuple" else it["fields"] if it else []
        items = [self.item(number) for number in numbers if number is not None]
        whole = None not in numbers and not (isinstance(it, dict) and it["has_stripped_fields"])
        return {item["name"]: self.type(item["inner"]["struct_field"]) for item in items}, whole

    def record(self, path, item, shape, generics, owner):
        fields, whole = self.fields(shape)
        for name, type in fields.items():
            body = f"match it {{ {path} {{ {name}: field, .. }} => {{ let _: *const {type} = field; }} _ => {{}} }}"
            yield pin(generics, [f"it: &{owner}"], "", body.replace("Self", owner))
        if whole and "non_exhaustive" not in item["attrs"]:
            kind, it = tagged(shape)
            values = ", ".join("panic!()" if kind == "tuple" else f"{name}: panic!()" for name in fields)
            literal = "" if it is None else f"({values})" if kind == "tuple" else f" {{ {values} }}"
            yield pin(generics, [], f" -> {owner}", path + literal)
        if any("repr" in attribute for attribute in item["attrs"] if isinstance(attribute, dict)):
            offsets = [f"std::mem::offset_of!({owner}, {name})" for name in fields]
            yield from (f"assert!({a} < {b});" for a, b in zip(offsets, offsets[1:], strict=False))

    def struct(self, path, item, it, generics, owner):
        return self.record(path, item, it["kind"], generics, owner)

    def enum(self, path, item, it, generics, owner):
        variants = {f"{path}::{each['name']}": each for each in map(self.item, it["variants"])}
        shapes = [each["inner"]["variant"] for each in variants.values()]
        value = -1
        for (name, variant), shape in zip(variants.items(), shapes, strict=False):
            yield from self.record(name, variant, shape["kind"], generics, owner)
            value = int(shape["discriminant"]["value"]) if shape["discriminant"] else value + 1
            if all(each["kind"] == "plain" for each in shapes):
                yield f"assert!({name} as isize == {value});"
        arms = [f"{name} {{ .. }}" for name in variants] + ["_"] * ("non_exhaustive" in item["attrs"])
        yield pin(generics, [f"it: {owner}"], "", f"match it {{ {' | '.join(arms)} => {{}} }}")

    def trait(self, path, item, it, generics, owner):
        bounded = generics | {"T": f"T: {owner}"}
        methods = {each["name"]: each["inner"]["function"] for each in map(self.item, it["items"])}
        for name, method in methods.items():
            yield self.call(f"<T as {owner}>::{name}", method, bounded, "T")
        if it["is_dyn_compatible"]:
            yield pin(generics, [f"_: &dyn {owner}"], "", "")
        sealed = False
        for bound in it["bounds"]:
            try:
                yield pin(bounded, ["it: T"], f" -> impl {self.bounds([bound])}", "it")
            except Private:
                sealed = True
        # A caller's own type, with only the required methods and then with all of them.
        for with_provided in () if sealed else (False, True):
            body = [self.method(*each) for each in methods.items() if with_provided or not each[1]["has_body"]]
            yield f"struct Own; impl{angled(generics.values())} {owner} for Own {{ {' '.join(body)} }}"

    def method(self, name, function):
        inputs = [f"{'self' if each == 'self' else '_'}: {self.type(type)}" for each, type in function["sig"]["inputs"]]
        generics = angled(self.generics(function).values())
        return f"fn {name}{generics}({', '.join(inputs)}){self.returns(function['sig']['output'])} {{ panic!() }}"

    def impls(self, numbers):
        traits = {}
        for it in (self.item(number)["inner"]["impl"] for number in numbers):
            trait, members = it["trait"], list(map(self.item, it["items"]))
            if it["blanket_impl"] or it["is_negative"] or trait and trait["path"] in NIGHTLY_TRAITS:
                continue
            if trait and "UnwindSafe" in trait["path"] and depends_on_a_strategy(it):
                continue
            if not trait:
                yield from self.inherent(members, self.generics(it), self.type(it["for"]))
                continue
            try:
                generics = self.generics(it)
                types = [(each["name"], each["inner"].get("assoc_type")) for each in members]
                bound = self.path(trait, [f"{name} = {self.type(each['type'])}" for name, each in types if each])
                owner = self.type(it["for"])
                traits.setdefault((owner, *generics.items()), []).append(re.sub(r"\bSelf\b", owner, bound))
            except Private:
                pass
        for (owner, *generics), bounds in traits.items():
            yield pin(dict(generics), [f"it: {owner}"], f" -> impl {' + '.join(bounds)}", "it")

    def inherent(self, members, generics, owner):
        for member in members:
            path, (kind, it) = f"<{owner}>::{member['name']}", tagged(member["inner"])
            if kind == "function":
                yield self.call(path, it, generics, owner)
            else:
                type = re.sub("&(?!')", "&'static ", self.type(it["type"])).replace("Self", owner)
                yield pin(generics, [], f" -> {type}", f"const {{ {path} }}")


def pin(generics, inputs, output, body):
    lifetimes_first = sorted(generics.values(), key=lambda text: text[0] != "'")
    return f"fn pin{angled(lifetimes_first)}({', '.join(inputs)}){output} {{ {body} }}"


def main():
    metadata = json.loads(subprocess.check_output("cargo metadata --format-version 1 --no-deps".split()))
    package = metadata["packages"][0]
    features = ["", *package["features"]]
    holders = {}
    for feature in features:
        command = f"cargo rustdoc --quiet --locked --lib --no-default-features --features={feature} --"
        command += " -Zunstable-options --output-format=json --document-hidden-items"
        subprocess.run(command.split(), check=True, env=os.environ | {"RUSTC_BOOTSTRAP": "marbles"})
        with open(f"{metadata['target_directory']}/doc/marbles.json") as file:
            for text in dict.fromkeys(Api(json.load(file)).pins()):
                holders.setdefault(text, []).append(feature)

    print(f"// Every use that the API of marbles {package['version']} allows. Written by scripts/record-release.sh.")
    print(f"// Features:{' '.join(features)}\n#![allow(warnings)]")
    for group in dict.fromkeys(map(tuple, holders.values())):
        condition = ", ".join(f'feature = "{feature}"' for feature in group)
        print("" if "" in group else f"\n#[cfg(any({condition}))]")
        print("const _: () = {")
        print(*(f"    {{ {text} }}" for text in holders if tuple(holders[text]) == group), sep="\n")
        print("};")


main()
