"""The downtime part of the self-test."""

from app.ui.downtime.bout import BoutDialog
from app.ui.downtime.person_tabs import TITLES
from app.ui.downtime.quote import QuoteCard
from app.ui.downtime.report import ReportDialog
from app.ui.self_test.driver import Driver
from app.views.base import today
from app.views.downtime.agenda import doers
from app.views.downtime.orders import queue_of
from app.views.downtime.standing import congregations
from app.views.downtime.timeline import history

MOST_STOPS = 20


def tour_downtime(gm: Driver) -> None:
    gm.page.go_to("Downtime")
    campaign, panel = gm.campaign, gm.panel
    began, by_class = today(campaign), {who.class_name: who.id for who in reversed(doers(campaign))}
    elf, queued = by_class["Elf"], len(queue_of(campaign, by_class["Elf"]))
    panel.timeline.pick(elf)
    gm.press("O", "R", "Enter")
    gm.write("Witchlight")
    gm.expect(gm.find(QuoteCard).chart.points, "research is quoted with its chart")
    gm.shot("downtime-order")
    gm.press("Esc", "O", "Enter")
    gm.expect(len(queue_of(campaign, elf)) == queued + 1, "an order is given by keyboard")

    gm.press("M")
    for _ in range(MOST_STOPS):
        stop = gm.top
        if isinstance(stop, ReportDialog) and today(campaign) == began + 28:
            break
        if isinstance(stop, ReportDialog):
            stop.carry_on.click()
        elif isinstance(stop, BoutDialog):
            gm.click("Fight to the end")
            gm.shot("downtime-bout")
            gm.press("Enter")
        else:
            gm.press("Enter")
        gm.settle()
    gm.expect(today(campaign) == began + 28, "a month passes, stopping for what needs the GM")
    gm.expect(
        any(past.activity == "arena" and past.ended > began for past in history(campaign, elf)),
        "a bout is fought in the app",
    )
    gm.shot("downtime-report")
    gm.press("Enter")

    panel.timeline.pick(congregations(campaign)[0].id)
    panel.person_tabs.tabs.setCurrentIndex(TITLES.index("Congregation"))
    gm.expect(panel.person_tabs.page.chart.points, "a congregation has its chart")
    gm.shot("downtime-congregation")
    gm.fill({"View": "Month view"})
    gm.shot("downtime-month")
