from tests.web.conftest import dice, game

__all__ = ["dice", "game"]
