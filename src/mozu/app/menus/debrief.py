"""A game that is over, as the page that ends it words and plots it."""

from collections.abc import Iterator

from mozu.app.menus.context import MenuContext
from mozu.app.menus.records import grade_among, summary
from mozu.app.menus.saved_games import clock_time
from mozu.app.menus.setting_rows import percent, worded
from mozu.app.records.referee import LIVE_EDIT
from mozu.client.menus.page import Judgement, Legend, Page, Report
from mozu.client.plan.chart import Chart, Line, Mark
from mozu.client.plan.survey import plan_of
from mozu.client.ui.canvas import AMBER, BLUE, CORAL, GREEN, RED, WHITE, Color
from mozu.client.ui.shapes import Glyph
from mozu.sim.clock import ticks
from mozu.sim.debrief.verdict import ASPECTS, FOR_WINNING, Aspect, Verdict, judge, within_reach
from mozu.sim.state.debrief import Happening

_UNSEEN, _SEEN = BLUE, AMBER
_SIGNS: dict[Happening, tuple[Glyph, Color, float]] = {  # the later lie on top
    "kill": ("cross", RED, 15),
    "find": ("key", WHITE, 18),
    "loss": ("person", CORAL, 17),
    "alarm": ("warning", AMBER, 20),
    "objective": ("diamond", GREEN, 20),
}


def add_debrief(context: MenuContext, page: Page) -> Page:
    game, texts = context.game, context.texts
    state, verdict = game.sim.state, judge(game.sim, game.player)
    grade, (note, is_void) = grade_among(verdict.medals), _note(context, verdict)
    difficulty = worded(context, state.standing.easiest or state.difficulty)
    caption = texts(f"medal.{grade}" if grade else "score.points"), difficulty
    figures, has_bonus = verdict.figures, verdict.points and state.status == "won"
    tally = {"kills": figures.kills, "headshots": figures.headshots, "damage": round(figures.damage_taken)}
    page.report = Report(
        verdict.score,
        "  ·  ".join(filter(None, caption)),
        texts("debrief.for_winning", points=f"{FOR_WINNING:,}") if has_bonus else "",
        "  ·  ".join(f"{texts('score.' + name)} {count}" for name, count in tally.items()),
        grade,
        texts("debrief.new_best") if game.entry and game.entry.is_new_best else "",
        note,
        is_void,
        [_judgement(context, verdict, each) for each in ASPECTS],
        _plot(context),
        _legend(context),
    )
    return page


def _note(context: MenuContext, verdict: Verdict) -> tuple[str, bool]:
    """Under the score, and whether it is bad news."""
    game, texts, state = context.game, context.texts, context.game.sim.state
    if verdict.counts and (cheat := state.standing.cheat):
        why = "edited" if cheat == LIVE_EDIT else "inherited" if state.standing.inherited_cheat else "cheat"
        return texts(f"debrief.{why}", cheat=cheat), True
    if verdict.counts and not state.debrief.is_whole:
        return texts("debrief.old_save"), True
    if game.entry and game.records.is_unwritten:
        return texts("debrief.unwritten"), True
    if game.entry and (before := game.entry.before):
        return texts("debrief.was" if game.entry.is_new_best else "debrief.best", best=summary(before)), False
    return (texts("records.mods", mods=", ".join(mods)) if (mods := state.standing.mods) else ""), False


def _judgement(context: MenuContext, verdict: Verdict, aspect: Aspect) -> Judgement:
    texts, share, is_earned = context.texts, verdict.ratings[aspect].share, aspect in verdict.medals
    is_in_reach = share is not None and verdict.counts and aspect in within_reach(context.game.sim.state)
    has_missed = is_in_reach and not verdict.ratings[aspect].is_excellent
    remark = texts(f"medal.{aspect}") if is_earned else texts(f"medal.{aspect}.about") * has_missed
    is_shown = aspect in verdict.points and (share is not None or verdict.points[aspect])
    points = f"{verdict.points[aspect]:,}" if is_shown else ""
    has_figure = share is not None or aspect == "time"
    figure = "  ·  ".join(_figures(context, verdict, aspect)) if has_figure else texts(f"debrief.no_{aspect}")
    return Judgement(aspect, is_earned, texts(f"score.{aspect}"), remark, figure, share, points)


def _figures(context: MenuContext, verdict: Verdict, aspect: Aspect) -> Iterator[str]:
    texts, state, conduct = context.texts, context.game.sim.state, context.game.player.conduct
    figures, debrief = verdict.figures, state.debrief

    def counts(**numbers: int) -> list[str]:
        return [texts(f"debrief.{name}", count=each) for name, each in numbers.items() if each]

    match aspect:
        case "time":
            yield clock_time(ticks(verdict.seconds))
            if verdict.ratings["time"].share is not None:
                yield texts("debrief.par", time=clock_time(ticks(verdict.par)))
        case "stealth":
            yield from counts(seen_by=len(conduct.witnesses)) or [texts("debrief.never_seen")]
            yield from counts(alarms=debrief.alarms) or [texts("debrief.no_alarm")]
        case "accuracy":
            yield percent(figures.hits / figures.shots)
            yield texts("debrief.hits", hits=figures.hits, shots=figures.shots)
        case "squad":
            yield texts("debrief.home", home=len(conduct.mates), men=len(conduct.mates) + conduct.mates_lost)
            yield from counts(wounded=max(conduct.mates_downed - conduct.mates_lost, 0))
        case "civilians":
            dead = counts(killed=figures.civilians, died=debrief.civilians_lost)
            yield from dead or [texts("debrief.unharmed")]
        case "extras":
            if goals := [each.state == "done" for each in debrief.goals.values()]:
                yield texts("debrief.goals", done=sum(goals), goals=len(goals))
            if state.secrets:
                yield texts("debrief.finds", found=state.secrets_found, hidden=state.secrets)


def _plot(context: MenuContext) -> Chart:
    game, texts, conduct = context.game, context.texts, context.game.player.conduct
    marks = [
        Mark(each.place, glyph, color, size=size, heading=45.0 * (kind == "kill"))
        for kind, (glyph, color, size) in _SIGNS.items()
        for each in conduct.incidents
        if each.kind == kind
    ]
    if conduct.route and game.sim.state.debrief.is_whole:
        marks.append(Mark(conduct.route[0].points[0], "dot", WHITE, texts("debrief.start"), 14))
    end = conduct.route[-1].points[-1] if conduct.route else game.sim.position(game.me)
    if game.sim.state.status == "won":
        marks.append(Mark(end, "flag", WHITE, texts("debrief.end"), 20))
    else:
        marks.append(Mark(end, "person", CORAL, texts("debrief.end"), 20))
    lines = [Line(tuple(leg.points), _SEEN if leg.is_seen else _UNSEEN, 3.0) for leg in conduct.route]
    return Chart(plan_of(game.sim.built_level), tuple(marks), tuple(lines))


def _legend(context: MenuContext) -> Legend:
    """Of what the plot has."""
    texts, conduct = context.texts, context.game.player.conduct
    legend: Legend = [
        (None, color, texts(f"plot.{name}"))
        for name, color, is_seen in (("unseen", _UNSEEN, False), ("seen", _SEEN, True))
        if any(leg.is_seen == is_seen for leg in conduct.route)
    ]
    for kind in ("kill", "alarm", "objective", "loss", "find"):
        if any(each.kind == kind for each in conduct.incidents):
            legend.append((*_SIGNS[kind][:2], texts(f"plot.{kind}")))
    return legend
