import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.append_only
import common.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Hand",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("table_id", common.ids.IdField()),
                ("number", models.IntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[("live", "Live"), ("finished", "Finished"), ("void", "Void")], max_length=16
                    ),
                ),
                ("started_at", models.DateTimeField(db_index=True)),
                ("secret", models.CharField(max_length=64, null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("record_json", models.TextField(null=True)),
                ("digest", models.CharField(max_length=64, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["table_id", "id"], name="hands_by_table"),
                    models.Index(condition=models.Q(("status", "void")), fields=["id"], name="void_hands"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("table_id", "number"), name="one_hand_for_a_number"),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "live")), fields=("table_id",), name="one_live_hand_at_a_table"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("status", "live"),
                            models.Q(("digest__isnull", False), ("record_json__isnull", False)),
                            _connector="OR",
                        ),
                        name="ended_hand_is_sealed",
                    ),
                    common.append_only.AppendOnly(name="sealed_hands_are_kept", sealed_when="OLD.status <> 'live'"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "hand_id", "index", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("index", models.IntegerField()),
                ("table_id", common.ids.IdField()),
                ("turn", models.BigIntegerField(null=True)),
                ("player_id", common.ids.IdField()),
                ("seat", models.SmallIntegerField()),
                ("street", models.CharField(max_length=16)),
                ("type", models.CharField(max_length=16)),
                ("amount", models.BigIntegerField()),
                ("to", models.BigIntegerField()),
                ("all_in", models.BooleanField()),
                ("source", models.CharField(max_length=16)),
                ("at", models.DateTimeField()),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="actions",
                        to="hands.hand",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table_id", "turn"), name="one_action_for_a_turn"),
                    models.CheckConstraint(
                        condition=models.Q(("amount__gte", 0), ("to__gte", 0)), name="action_is_not_negative"
                    ),
                    common.append_only.AppendOnly(name="actions_are_kept", sealed_when="TRUE"),
                ],
            },
        ),
        migrations.CreateModel(
            name="HandPlayer",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "hand_id", "seat", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seat", models.SmallIntegerField()),
                ("hole_cards", models.CharField(max_length=5)),
                ("big_blind", models.BigIntegerField()),
                ("net", models.BigIntegerField()),
                ("vpip", models.BooleanField()),
                ("pfr", models.BooleanField()),
                ("showdown", models.BooleanField()),
                ("won", models.BooleanField()),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="hands.hand",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "hand"), name="one_seat_in_a_hand"),
                    common.append_only.AppendOnly(name="hand_players_are_kept", sealed_when="TRUE"),
                ],
            },
        ),
    ]
