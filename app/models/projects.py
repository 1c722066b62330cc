"""Projects that have been set aside."""

from peewee import TextField

from app.models.base import Caused, refers_to


class ShelvedRecord(Caused):
    person_id = refers_to("person")
    plan = TextField()  # for what is left of it
