import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("url", models.CharField(max_length=2000)),
                ("events", models.JSONField()),
                ("secret", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="EventBatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table_id", common.ids.IdField()),
                ("last_sequence", models.BigIntegerField()),
                ("at", models.DateTimeField()),
                ("events", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table_id", "last_sequence"), name="one_batch_for_a_sequence")
                ],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField()),
                ("name", models.CharField(max_length=80)),
                ("structure", models.CharField(max_length=16)),
                ("small_blind", models.BigIntegerField()),
                ("big_blind", models.BigIntegerField()),
                ("big_bet", models.BigIntegerField(null=True)),
                ("max_bet", models.BigIntegerField(null=True)),
                ("bet_cap", models.SmallIntegerField(null=True)),
                ("ante", models.BigIntegerField()),
                ("ante_type", models.CharField(max_length=16)),
                ("rake_bps", models.SmallIntegerField()),
                ("rake_cap", models.BigIntegerField(null=True)),
                ("seat_count", models.SmallIntegerField()),
                ("min_buy_in", models.BigIntegerField()),
                ("max_buy_in", models.BigIntegerField()),
                ("action_seconds", models.IntegerField()),
                ("time_bank_seconds", models.IntegerField()),
                ("next_hand_seconds", models.IntegerField()),
                ("sit_out_seconds", models.IntegerField()),
                ("auto_deal", models.BooleanField()),
                ("allow_straddle", models.BooleanField()),
                ("muck_losers", models.BooleanField()),
                ("free_entry", models.BooleanField()),
                ("private", models.BooleanField()),
                ("invite_code", models.CharField(max_length=32, null=True)),
                ("hand_limit", models.IntegerField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("paused", "Paused"), ("closed", "Closed")],
                        db_index=True,
                        default="open",
                        max_length=16,
                    ),
                ),
                ("closing", models.BooleanField(default=False)),
                ("fault", models.TextField(default="")),
                ("clock_error", models.TextField(default="")),
                ("clock_failures", models.IntegerField(default=0)),
                ("due_at", models.DateTimeField(null=True)),
                ("next_hand_at", models.DateTimeField(null=True)),
                ("next_secret", models.CharField(max_length=64)),
                ("next_commitment", models.CharField(max_length=64)),
                ("hand_count", models.IntegerField(default=0)),
                ("average_pot", models.BigIntegerField(default=0)),
                ("sequence", models.BigIntegerField(default=0)),
                ("revision", models.BigIntegerField(default=0)),
                ("state", models.TextField(default="{}")),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="practice_tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("number", models.SmallIntegerField()),
                ("stack", models.BigIntegerField(default=0)),
                ("pending_top_up", models.BigIntegerField(default=0)),
                ("house_chips", models.BooleanField(default=False)),
                ("sitting_out", models.BooleanField(default=False)),
                ("idle_since", models.DateTimeField(null=True)),
                ("leaving", models.BooleanField(default=False)),
                ("is_new", models.BooleanField(default=True)),
                ("owes_small_blind", models.BooleanField(default=False)),
                ("owes_big_blind", models.BooleanField(default=False)),
                ("post_blind", models.BooleanField(default=False)),
                ("straddle", models.BooleanField(default=False)),
                ("time_bank_ms", models.IntegerField(default=0)),
                ("timeouts_in_a_row", models.IntegerField(default=0)),
                ("client_seed", models.CharField(max_length=256, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WaitingEntry",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("place", models.IntegerField()),
                ("offered_seat", models.SmallIntegerField(null=True)),
                ("offer_ends", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="waits", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="waiting_list",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("type", models.CharField(max_length=40)),
                ("payload", models.TextField()),
                ("created_at", models.DateTimeField(db_index=True)),
                (
                    "status",
                    models.CharField(
                        choices=[("pending", "Pending"), ("delivered", "Delivered"), ("failed", "Failed")],
                        default="pending",
                        max_length=16,
                    ),
                ),
                ("next_attempt_at", models.DateTimeField(null=True)),
                ("sending", models.BooleanField(default=False)),
                ("failures", models.IntegerField(default=0)),
                ("attempts", models.JSONField(default=list)),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="tables.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
            },
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("small_blind__gt", 0), ("small_blind__lte", models.F("big_blind"))),
                name="blinds_are_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.CheckConstraint(
                condition=models.Q(("min_buy_in__gt", 0), ("min_buy_in__lte", models.F("max_buy_in"))),
                name="buy_ins_are_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_player_in_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("player", "table"), name="one_seat_for_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("pending_top_up__gte", 0), ("stack__gte", 0)), name="stack_is_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__gte", 1), ("number__lte", 22)), name="seat_exists"
            ),
        ),
        migrations.AddConstraint(
            model_name="waitingentry",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_place_in_line"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(fields=["webhook", "id"], name="deliveries_by_webhook"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["webhook", "next_attempt_at"], name="deliveries_due"
            ),
        ),
    ]
