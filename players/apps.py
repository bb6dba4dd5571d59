from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        post_migrate.connect(_create_fixed_rows, sender=self)


def _create_fixed_rows(using: str, **kwargs: Any) -> None:
    from django.contrib.auth.models import Group

    from players.models import HOUSE, ROLES, Account

    Account.objects.using(using).get_or_create(id=HOUSE)
    for role in ROLES:
        Group.objects.using(using).get_or_create(name=role)
