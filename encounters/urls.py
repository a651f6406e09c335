"""Every address. People bookmark the pages and links, so those never move."""

from django.urls import URLPattern, include, path

from encounters.auth.access import Role
from encounters.views import (
    accounts,
    archives,
    autopilot,
    battlefield,
    campaigns,
    characters,
    declaring,
    discord,
    encounters,
    forecasts,
    health,
    importing,
    inspector,
    invites,
    joining,
    npcs,
    party,
    past,
    portraits,
    powers,
    practice,
    reinforcements,
    resting,
    rolls,
    rulings,
    sharing,
    table,
    talk,
    undo,
)


def _watching(role: Role) -> list[URLPattern]:
    as_role = {"role": role}
    return [
        path("", table.page, as_role, "page"),
        path("log/<slug:line>", table.older_lines, as_role, "older-lines"),
        path("picture/<slug:name>", battlefield.picture, as_role, "picture"),
        path("portrait/<slug:picture>", portraits.picture, as_role, "portrait"),
    ]


def _playing(role: Role) -> list[URLPattern]:
    as_role = {"role": role}
    return [
        *_watching(role),
        path("counted/<slug:key>", table.counted, as_role, "counted"),
        path("answer", table.answer, as_role, "answer"),
        path("declare", declaring.declare, as_role, "declare"),
        path("redraw", declaring.redraw, as_role, "redraw"),
        path("fighter/<slug:fighter_id>", rulings.fighter, as_role, "fighter"),
        path("fighter/<slug:fighter_id>/now", rulings.do_now, as_role, "do-now"),
        path("fighter/<slug:fighter_id>/autopilot", autopilot.for_fighter, as_role, "autopilot"),
        path("fighter/<slug:fighter_id>/<slug:key>", rulings.rule_on_fighter, as_role, "ruling"),
        path("dice", rolls.dialog, as_role, "dice"),
        path("roll", rolls.roll, as_role, "roll"),
        path("say", talk.say, as_role, "say"),
        path("party", party.page, as_role, "party"),
        path("party/<slug:character>/condition-form", party.new_condition, as_role, "party-form"),
        path("party/<slug:character>/restock", party.restock, as_role, "party-restock"),
        path("party/<slug:character>/<slug:what>", party.change, as_role, "party-change"),
        path("fights/", past.index, as_role, "fights"),
        path("fights/<slug:encounter>/", past.fight, as_role, "fight"),
        path("fights/<slug:encounter>/log.md", past.download, as_role, "download-log"),
        path(
            "fights/<slug:encounter>/portrait/<slug:picture>",
            portraits.picture,
            as_role,
            "fight-portrait",
        ),
        path("characters/new", characters.edit, as_role, "new-character"),
        path("characters/<slug:character>/", characters.edit, as_role, "character"),
        path(
            "characters/<slug:character>/portrait", portraits.of_character, as_role, "new-portrait"
        ),
        path("characters/<slug:character>/practise", practice.set_up, as_role, "practise"),
        path("characters/import", importing.bring_in, as_role, "import"),
        path("characters/template", importing.download_template, as_role, "import-template"),
        path("characters/export", importing.export, as_role, "export-characters"),
        path("characters/<slug:character>/export", importing.export, as_role, "export-character"),
    ]


AS_GM = {"role": Role.GM}

seat = [
    *_playing(Role.SEAT),
    path("characters/<slug:character>/take", joining.take_character, {"role": Role.SEAT}, "take"),
    path(
        "characters/<slug:character>/give-back", joining.give_back, {"role": Role.SEAT}, "give-back"
    ),
    path("roll-traits", rolls.roll_from_pad, {"role": Role.SEAT}, "roll-traits"),
    path("odds/<slug:fighter_id>", rolls.odds, {"role": Role.SEAT}, "odds"),
    path("discord", discord.own_id, {"role": Role.SEAT}, "discord"),
    path("play-on", practice.play_on, {"role": Role.SEAT}, "practise-on"),
    path("again", practice.again, {"role": Role.SEAT}, "practise-again"),
    path("leave", practice.leave, {"role": Role.SEAT}, "leave-practice"),
]
gm = [
    *_playing(Role.GM),
    path("declare/<slug:token>", declaring.on_behalf, AS_GM, "on-behalf"),
    path("inspector", inspector.inspector, AS_GM, "inspector"),
    path("autopilot", autopilot.for_every_npc, AS_GM, "all-on-autopilot"),
    path("go-on", table.go_on, AS_GM, "go-on"),
    path("undo", undo.undo, AS_GM, "undo"),
    path("rounds", undo.rounds, AS_GM, "rounds"),
    path("undo/<slug:line>", undo.dialog, AS_GM, "undo-to"),
    path("repeat-all", declaring.repeat_all, AS_GM, "repeat-all"),
    path("pace", table.set_pace, AS_GM, "pace"),
    path("replay", table.replay, AS_GM, "replay"),
    path("nudge", table.nudge, AS_GM, "nudge"),
    path("fighter/<slug:fighter_id>/sheet/", rulings.sheet, AS_GM, "fighter-sheet"),
    path(
        "fighter/<slug:fighter_id>/sheet/portrait", portraits.of_fighter, AS_GM, "fighter-portrait"
    ),
    path("rule", rulings.rule_on_table, AS_GM, "rule"),
    path("reinforcements", reinforcements.dialog, AS_GM, "reinforcements"),
    path("reinforce", reinforcements.reinforce, AS_GM, "reinforce"),
    path("reinforce/library", reinforcements.from_library, AS_GM, "reinforce-library"),
    path("reinforce/quick", reinforcements.quick, AS_GM, "reinforce-quick"),
    path("npcs", npcs.ready_made, name="npcs"),
    path("fight-now", encounters.fight_now, name="fight-now"),
    path("battlefield", battlefield.dialog, AS_GM, "battlefield"),
    path("lay-out", battlefield.lay_out, AS_GM, "lay-out"),
    path("said/<slug:remark>/remove", talk.remove, AS_GM, "remove-remark"),
    path("party/restock", party.restock, AS_GM, "party-restock-all"),
    path("party/undo", party.undo, AS_GM, "party-undo"),
    path("party/rest", resting.preview, AS_GM, "rest-preview"),
    path("party/pass-time", resting.pass_time, AS_GM, "pass-time"),
    path("discord", discord.set_up, name="discord"),
    path("discord/status", discord.status, name="discord-status"),
    path("discord/test", discord.send_test, name="discord-test"),
    path("discord/remove", discord.remove, name="discord-remove"),
    path("discord/dismiss", discord.dismiss, name="discord-dismiss"),
    path("discord/players/<slug:seat_slug>", discord.player_id, name="discord-player"),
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
    path("characters/<slug:character>/copy-to", sharing.copy_character, name="copy-character-to"),
    path("characters/<slug:character>/lend", sharing.lend, name="lend"),
    path("characters/<slug:character>/delete", characters.delete, name="delete-character"),
    path("powers/new", powers.edit, name="new-power"),
    path("powers/<slug:power>/", powers.edit, name="power"),
    path("powers/<slug:power>/copy-to", sharing.copy_power, name="copy-power-to"),
    path("powers/<slug:power>/delete", powers.delete, name="delete-power"),
    path("forecast", forecasts.of_fight, name="forecast"),
    path("forecast/line-up", forecasts.of_lineup, name="forecast-lineup"),
    path("encounters/new", encounters.edit, name="new-encounter"),
    path("encounters/<slug:encounter>/", encounters.edit, name="encounter"),
    path("encounters/<slug:encounter>/start", encounters.start, name="start-encounter"),
    path("encounters/<slug:encounter>/copy", encounters.copy, name="copy-encounter"),
    path("encounters/<slug:encounter>/delete", encounters.delete, name="delete-encounter"),
]
screen = [
    *_watching(Role.SCREEN),
    path("overlay", table.page, {"role": Role.SCREEN, "template": "views/overlay.html"}, "overlay"),
    path("qr/<slug:code>", table.join_qr, {"role": Role.SCREEN}, "qr"),
]

urlpatterns = [
    path("gm/<slug:slug>/", include((gm, "gm"))),
    path("seat/<slug:slug>/", include((seat, "seat"))),
    path("screen/<slug:slug>/", include((screen, "screen"))),
    path("", campaigns.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("sign-in", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out", accounts.sign_out, name="sign-out"),
    path("first-gm/<slug:secret>", accounts.first_gm, name="first-gm"),
    path("seat-requests", invites.seat_requests, name="seat-requests"),
    path("invitations", accounts.invitations, name="invitations"),
    path("new-gm/<slug:secret>", accounts.new_gm, name="new-gm"),
    path("demo/<slug:secret>/<slug:slug>", accounts.demo, name="demo"),
    path("try/<slug:secret>", practice.try_it, name="try-it"),
    path("campaigns/new", campaigns.create, name="new-campaign"),
    path("campaigns/import", archives.bring_in, name="import-campaign"),
    path("campaigns/import/<slug:job>", archives.progress, name="import-progress"),
    path("j/", joining.code, name="code"),
    path("j/<slug:code>", joining.join, name="join"),
    path("j/<slug:code>/<slug:seat_slug>", joining.thats_me, name="thats-me"),
    path("j/<slug:code>/portrait/<slug:picture>", joining.portrait, name="join-portrait"),
    path("waiting/<slug:claim_slug>", joining.waiting, name="waiting"),
    path("p/<slug:secret>", joining.personal_link, name="personal-link"),
    path("s/<slug:secret>", joining.screen_link, name="screen-link"),
    path("s/<slug:secret>/overlay", joining.screen_link, {"view": "overlay"}, "overlay-link"),
]
