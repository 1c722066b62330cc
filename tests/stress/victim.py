"""Plays a campaign until it is killed, saying what each commit is about to make of it, and when it has."""

import sys
from hashlib import blake2b
from pathlib import Path

from app.actions.files import back_up, open_campaign
from app.actions.play import redo, undo
from app.models import storage
from tests.benchmarks.campaign import Club
from tests.spoiling import note_nothing

COMMITTING, ACKNOWLEDGED = "committing", "acknowledged"


def digest(campaign):
    """Of every row, the undo history too."""
    connection = campaign.connection
    rows = [connection.execute(f'SELECT * FROM "{table}"').fetchall() for table in storage.table_names(connection)]
    return blake2b(repr(rows).encode()).hexdigest()


class Witness(Club):
    def do(self, action, *args, **options):
        done = super().do(action, *args, **options)
        print(ACKNOWLEDGED, flush=True)
        if self.random.random() < 0.1:
            for reverse in (undo, redo):
                reverse(self.campaign)
                print(ACKNOWLEDGED, flush=True)
        if self.random.random() < 0.05:
            back_up(self.campaign, "Between kills")
        return done


def main(path, seed):
    campaign = open_campaign(Path(path), check_later=True)
    commit = campaign.database.commit

    def announced_commit():
        print(COMMITTING, digest(campaign), flush=True)
        commit()

    campaign.database.commit = announced_commit
    note_nothing(campaign)  # Opening the sitting is a commit of its own.
    print(ACKNOWLEDGED, flush=True)
    club = Witness(campaign, int(seed))
    club.random.choice((club.gather, club.go_delving, club.give_orders, club.let_time_pass))()
    while True:
        club.play_session()


if __name__ == "__main__":
    main(*sys.argv[1:])
