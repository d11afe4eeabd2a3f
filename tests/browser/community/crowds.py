"""Boards long enough to page through."""

MARKUP = "<b>x</b>"


def crowd(site, scores):
    """Players named `Rival 1`, `Rival 2` and so on, who finish today's deal on these scores."""
    return site.finishers(*scores, names=[f"Rival {n + 1}" for n in range(len(scores))])


def finisher(site, name, score=30, **fields):
    player = site.sign_up(name)
    player.game = site.finish(player, score, **fields)
    return player
