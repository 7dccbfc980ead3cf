"""The page that ends a contest, as one player's team sees it."""

from mozu.app.menus.context import MenuContext
from mozu.client.menus.page import Page, Row
from mozu.client.ui.canvas import AMBER, RED
from mozu.sim.score import points_of

_LISTED = 6  # players


def match_page(context: MenuContext, rows: list[Row], level: str) -> Page:
    """It lists the best players, and the viewer wherever he came."""
    game, texts = context.game, context.texts
    sim, outcome = game.sim, game.sim.state.outcome_for(game.me.team)
    ranked = sorted(
        sim.present_players(), key=lambda each: (-points_of(sim.state, each.score), each.score.deaths)
    )
    facts = []
    for place, player in enumerate(ranked, 1):
        if place < _LISTED or player is game.player:
            team, score = sim.creature_of(player).team, player.score
            tally = texts("contest.tally", kills=score.kills, deaths=score.deaths)
            facts.append((f"{place}. {player.name}", f"{texts.get(f'team.{team}', team)}  ·  {tally}"))
    return Page(
        texts(f"contest.{outcome}"),
        rows,
        kicker=f"{context.mode_card(sim.state.setup.mode).title}  ·  {level}",
        text=texts(sim.state.story.reason),
        facts=facts,
        accent=RED if outcome == "lost" else AMBER,
        can_leave=False,
    )
