"""`declareup read-sheet`: what an import would make. It has no database and no data folder."""

import json
import sys
from pathlib import Path

import django
from django.conf import settings

from rules import saving
from rules.refused import Refused


def read_sheet(path: Path) -> None:
    if not settings.configured:
        apps = ["django.contrib.auth", "django.contrib.contenttypes", "encounters"]
        settings.configure(INSTALLED_APPS=apps, USE_I18N=False)
        django.setup()
    # Only now: the sheet editor, which checks every sheet, needs the apps.
    from encounters.importers.limits import LARGEST_FILE
    from encounters.importers.reading import BUILDERS, Source, read

    filename = path.name.encode(errors="replace").decode()
    try:
        with path.open("rb") as file:
            characters = read([Source(file.read(LARGEST_FILE + 1), filename)])
    except OSError as error:
        sys.exit(f"{filename or path}: {error.strerror}.")
    except Refused as refusal:
        sys.exit(refusal.sentence)
    shown = [
        {
            "name": character.name,
            "ruleset": character.ruleset,
            "traits": BUILDERS[character.ruleset].traits(character.sheet),
            "warnings": character.warnings,
            "sheet": json.loads(saving.dump(character.sheet)),
        }
        for character in characters
    ]
    print(json.dumps(shown, indent=2, ensure_ascii=sys.stdout.encoding.lower() != "utf-8"))
