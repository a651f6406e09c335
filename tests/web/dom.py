"""Just enough of a browser's document: reading pages, filling forms and applying pushed frames."""

from html.parser import HTMLParser

VOID = {"br", "hr", "img", "input", "link", "meta"}


class Element:
    def __init__(self, tag, attrs=(), parent=None):
        self.tag, self.parent, self.children = tag, parent, []
        self.attrs = {name: value or "" for name, value in attrs}

    def __getitem__(self, name):
        return self.attrs.get(name)

    @property
    def elements(self):
        return [child for child in self.children if isinstance(child, Element)]

    def descendants(self):
        for child in self.elements:
            yield child
            yield from child.descendants()

    def all(self, tag=None, **attrs):
        wanted = {name.replace("_", "-"): value for name, value in attrs.items()}.items()
        return [e for e in self.descendants() if tag in (None, e.tag) and wanted <= e.attrs.items()]

    def find(self, tag=None, **attrs):
        return next(iter(self.all(tag, **attrs)), None)

    def closest(self, tag):
        return self if self.tag == tag else self.parent and self.parent.closest(tag)

    @property
    def text(self):
        parts = (child if isinstance(child, str) else child.text for child in self.children)
        return " ".join(" ".join(parts).split())

    def buttons(self, label):
        return [b for b in self.all("button") if b.text == label or b.text.startswith(f"{label} ")]

    def values(self):
        """What this form would send."""
        sent = {}
        for field in self.descendants():
            if not field["name"] or field["disabled"] is not None:
                continue
            if field.tag == "select" and (options := field.all("option")):
                option = next((o for o in options if o["selected"] is not None), options[0])
                sent[field["name"]] = option.attrs.get("value", option.text)
            elif field["type"] in ("checkbox", "radio"):
                if field["checked"] is not None:
                    sent[field["name"]] = field.attrs.get("value", "on")
            elif field.tag == "input":
                sent[field["name"]] = field["value"] or ""
        return sent

    def included(self):
        """What an `hx-include` on this or around it adds."""
        if selector := self["hx-include"]:
            return self.closest("document").find(id=selector.removeprefix("#")).values()
        return self.parent.included() if self.parent else {}

    def errors_beside(self, name):
        around = self.find(name=name).parent
        while around.tag in ("label", "span"):
            around = around.parent
        return [error.text for error in around.all(role="alert")]

    def outline(self, depth=0):
        """One line a node, so that two documents differ readably."""
        yield f"{' ' * depth}<{self.tag} {sorted(self.attrs.items())}>"
        for child in self.children:
            if isinstance(child, Element):
                yield from child.outline(depth + 1)
            elif child.strip():
                yield " " * depth + " ".join(child.split())

    def apply(self, frame):
        """As htmx does: each fragment goes to the element with its id, if there is one."""
        for fresh in parse(frame).elements:
            old, swap = self.find(id=fresh["id"]), fresh["hx-swap-oob"]
            assert swap in ("morph", "afterbegin", "innerHTML"), f"<{fresh.tag}> would be dropped"
            if old is None:
                continue
            there = {child["id"]: child for child in old.elements}
            children = [
                there.get(c["id"], c) if isinstance(c, Element) and "data-slot" in c.attrs else c
                for c in fresh.children
            ]
            old.children = children + old.children if swap == "afterbegin" else children
            if swap == "morph":
                old.attrs = fresh.attrs
            for child in old.elements:
                child.parent = old


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.open = Element("document")

    def handle_starttag(self, tag, attrs):
        element = Element(tag, attrs, self.open)
        self.open.children.append(element)
        if tag not in VOID:
            self.open = element

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.open.tag == tag, f"</{tag}> closes <{self.open.tag}>"
            self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def parse(html):
    """A document from text or from a response."""
    parser = _Parser()
    parser.feed(getattr(html, "text", html))
    parser.close()
    return parser.root
