"""Every address. People bookmark the pages and links, so those never move."""

from django.urls import URLPattern, include, path

from encounters.access import Role
from encounters.views import (
    accounts,
    archives,
    battlefield,
    campaigns,
    characters,
    declaring,
    encounters,
    health,
    importing,
    invites,
    joining,
    npcs,
    past,
    reinforcing,
    rolls,
    rulings,
    table,
    undoing,
)


def _watching(role: Role) -> list[URLPattern]:
    as_role = {"role": role}
    return [
        path("", table.page, as_role, "page"),
        path("log/<slug:line>", table.older_lines, as_role, "older-lines"),
        path("picture/<slug:name>", battlefield.picture, as_role, "picture"),
    ]


def _playing(role: Role) -> list[URLPattern]:
    as_role = {"role": role}
    return [
        *_watching(role),
        path("answer", table.answer, as_role, "answer"),
        path("declare", declaring.declare, as_role, "declare"),
        path("redraw", declaring.redraw, as_role, "redraw"),
        path("fighter/<slug:fighter_id>", rulings.fighter, as_role, "fighter"),
        path("fighter/<slug:fighter_id>/now", rulings.do_now, as_role, "do-now"),
        path("fighter/<slug:fighter_id>/<slug:key>", rulings.rule_on_fighter, as_role, "ruling"),
        path("dice", rolls.dialog, as_role, "dice"),
        path("roll", rolls.roll, as_role, "roll"),
        path("fights/", past.index, as_role, "fights"),
        path("fights/<slug:encounter>/", past.fight, as_role, "fight"),
        path("fights/<slug:encounter>/log.md", past.download, as_role, "download-log"),
        path("characters/new", characters.edit, as_role, "new-character"),
        path("characters/<slug:character>/", characters.edit, as_role, "character"),
        path("characters/import", importing.bring_in, as_role, "import"),
        path("characters/template", importing.template, as_role, "import-template"),
        path("characters/export", importing.export, as_role, "export-characters"),
        path("characters/<slug:character>/export", importing.export, as_role, "export-character"),
    ]


AS_GM = {"role": Role.GM}

seat = [
    *_playing(Role.SEAT),
    path("characters/<slug:character>/take", joining.take_character, {"role": Role.SEAT}, "take"),
]
gm = [
    *_playing(Role.GM),
    path("declare/<slug:token>", declaring.on_behalf, AS_GM, "on-behalf"),
    path("go-on", table.go_on, AS_GM, "go-on"),
    path("undo", undoing.undo, AS_GM, "undo"),
    path("undo/<slug:line>", undoing.dialog, AS_GM, "undo-to"),
    path("repeat-all", declaring.repeat_all, AS_GM, "repeat-all"),
    path("nudge", table.nudge, AS_GM, "nudge"),
    path("fighter/<slug:fighter_id>/sheet/", rulings.sheet, AS_GM, "fighter-sheet"),
    path("rule", rulings.rule_on_table, AS_GM, "rule"),
    path("reinforcements", reinforcing.dialog, AS_GM, "reinforcements"),
    path("reinforce", reinforcing.reinforce, AS_GM, "reinforce"),
    path("reinforce/library", reinforcing.from_library, AS_GM, "reinforce-library"),
    path("reinforce/quick", reinforcing.quick, AS_GM, "reinforce-quick"),
    path("npcs", npcs.ready_made, name="npcs"),
    path("fight-now", encounters.fight_now, name="fight-now"),
    path("battlefield", battlefield.dialog, AS_GM, "battlefield"),
    path("lay-out", battlefield.lay_out, AS_GM, "lay-out"),
    path("invite", invites.invite, name="invite"),
    path("links", invites.change_links, name="links"),
    path("seats/<slug:seat_slug>", invites.change_seat, name="seat"),
    path("claims/<slug:claim_slug>", invites.answer_claim, name="claim"),
    path("campaign", campaigns.overview, name="campaign"),
    path("options", campaigns.options, name="options"),
    path("copy", campaigns.copy, name="copy"),
    path("export", archives.export, name="export"),
    path("delete", campaigns.delete, name="delete"),
    path("characters/<slug:character>/move", invites.move_character, name="move-character"),
    path("characters/<slug:character>/copy", characters.copy, name="copy-character"),
    path("characters/<slug:character>/delete", characters.delete, name="delete-character"),
    path("encounters/new", encounters.edit, name="new-encounter"),
    path("encounters/<slug:encounter>/", encounters.edit, name="encounter"),
    path("encounters/<slug:encounter>/start", encounters.start, name="start-encounter"),
    path("encounters/<slug:encounter>/copy", encounters.copy, name="copy-encounter"),
    path("encounters/<slug:encounter>/delete", encounters.delete, name="delete-encounter"),
]
screen = [
    *_watching(Role.SCREEN),
    path("qr/<slug:code>", table.join_qr, {"role": Role.SCREEN}, "qr"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("sign-in", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    path("first-gm/<slug:secret>", accounts.first_gm, name="first-gm"),
    path("invitations", accounts.invitations, name="invitations"),
    path("new-gm/<slug:secret>", accounts.new_gm, name="new-gm"),
    path("demo/<slug:secret>/<slug:slug>", accounts.demo, name="demo"),
    path("campaigns/new", campaigns.create, name="new-campaign"),
    path("campaigns/import", archives.bring_in, name="import-campaign"),
    path("j/", joining.code, name="code"),
    path("j/<slug:code>", joining.join, name="join"),
    path("j/<slug:code>/<slug:seat_slug>", joining.thats_me, name="thats-me"),
    path("waiting/<slug:claim_slug>", joining.waiting, name="waiting"),
    path("p/<slug:secret>", joining.personal_link, name="personal-link"),
    path("s/<slug:secret>", joining.screen_link, name="screen-link"),
    path("gm/<slug:slug>/", include((gm, "gm"))),
    path("seat/<slug:slug>/", include((seat, "seat"))),
    path("screen/<slug:slug>/", include((screen, "screen"))),
]
