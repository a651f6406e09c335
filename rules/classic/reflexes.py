"""What a fighter's own player can do at any time: change form, and raise an Attribute by blood."""

from msgspec.structs import replace

from rules import telling
from rules.classic import costs
from rules.classic.forms import Form
from rules.classic.ledger import sheet_of
from rules.classic.sheet import ATTRIBUTES, HIGHEST_RATING, Kind
from rules.referee import Referee
from rules.shapes import Option, Question
from rules.state import Fighter


def questions(fighter: Fighter) -> list[Question]:
    sheet, found = sheet_of(fighter), []
    if sheet.forms:
        forms = (_into(fighter, f"form-{n}", form) for n, form in enumerate(sheet.forms))
        own = [Option("form-own", "Own shape", "Free")] * bool(sheet.form and not sheet.has_breed)
        found.append(Question(fighter.id, "Change form", (*forms, *own)))
    if sheet.kind is Kind.VAMPIRE:
        raises = tuple(_raise(fighter, trait) for trait in ATTRIBUTES["Physical"])
        detail = f"1 {sheet.blood} for a dot, until the fight ends."
        found.append(Question(fighter.id, "Spend blood", raises, detail))
    return found if fighter.alert else []


def do(referee: Referee, fighter: Fighter, choice: str) -> None:
    sheet = sheet_of(fighter)
    verb, _, subject = choice.partition("-")
    if verb == "raise":
        traits = sheet.traits | {subject: sheet.traits.get(subject, 0) + 1}
        referee.update(fighter.id, sheet=replace(sheet, traits=traits))
        costs.pay(referee, fighter.id, sheet.blood, 1)
        said = f"{fighter.name} spends blood: {subject.title()} {sheet.rating(subject) + 1}."
        referee.tell(telling.private(fighter, said, "line"))
        return
    form = Form("") if subject == "own" else sheet.forms[int(subject)]
    costs.pay(referee, fighter.id, form.resource, form.cost)
    change_form(referee, fighter.id, form.name)


def change_form(referee: Referee, fighter_id: str, name: str) -> None:
    """The name of an NPC's form would say what it is, so describing it is left to the GM."""
    fighter = referee.update(fighter_id, sheet=replace(sheet_of(referee[fighter_id]), form=name))
    tell = telling.private if fighter.npc else telling.about
    said = f"changes to {name}" if name else "changes back"
    referee.tell(tell(fighter, f"{fighter.name} {said}.", "line"))


def _into(fighter: Fighter, key: str, form: Form) -> Option:
    price = form.cost if form.resource else 0
    closed = costs.shortfall(fighter, form.resource, price)
    if form.name == sheet_of(fighter).present_form.name:
        closed = "The present form."
    return Option(key, form.name, f"{price} {form.resource}" if price else "Free", closed)


def _raise(fighter: Fighter, trait: str) -> Option:
    sheet = sheet_of(fighter)
    rating = sheet.rating(trait)
    closed = costs.shortfall(fighter, sheet.blood, 1)
    if rating >= HIGHEST_RATING:
        closed = f"Ratings stop at {HIGHEST_RATING}."
    return Option(f"raise-{trait}", trait.title(), f"{rating} to {rating + 1}", closed)
