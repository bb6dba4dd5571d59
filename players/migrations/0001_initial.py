import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import common.append_only
import common.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("username", models.CharField(max_length=40, unique=True)),
                ("username_key", models.TextField(unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("guest", "Guest"),
                            ("managed", "Managed"),
                            ("bot", "Bot"),
                            ("staff", "Staff"),
                        ],
                        max_length=16,
                    ),
                ),
                ("external_id", models.CharField(max_length=200, null=True, unique=True)),
                ("suspended", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField()),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("balance", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("balance__gte", 0),
                            models.Q(("balance__gte", -1000000000000000), ("id", "house")),
                            _connector="OR",
                        ),
                        name="only_the_house_is_negative",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("digest", common.ids.IdField(unique=True)),
                ("created_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField(db_index=True, null=True)),
                ("revoked_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tokens", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StreamTicket",
            fields=[
                ("digest", common.ids.IdField(primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("token", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="players.token")),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("deposit", "Deposit"),
                            ("withdrawal", "Withdrawal"),
                            ("starting_chips", "Starting Chips"),
                            ("buy_in", "Buy In"),
                            ("top_up", "Top Up"),
                            ("cash_out", "Cash Out"),
                            ("rake", "Rake"),
                        ],
                        max_length=16,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("wallet_balance", models.BigIntegerField(null=True)),
                ("table_id", common.ids.IdField(null=True)),
                ("after_hand", models.IntegerField(null=True)),
                ("reason", models.CharField(default="", max_length=500)),
                ("reference", models.CharField(max_length=200, null=True)),
                (
                    "from_account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="debits", to="players.account"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "to_account",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="credits", to="players.account"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger",
                "indexes": [
                    models.Index(fields=["player", "id"], name="ledger_by_player"),
                    models.Index(fields=["table_id", "id"], name="ledger_by_table"),
                    models.Index(fields=["table_id", "after_hand"], name="ledger_by_hand"),
                ],
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("amount__gt", 0)), name="entry_moves_chips"),
                    models.CheckConstraint(
                        condition=models.Q(("from_account", models.F("to_account")), _negated=True),
                        name="entry_has_two_sides",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("reference__isnull", False)),
                        fields=("reference",),
                        name="reference_is_used_once",
                    ),
                    common.append_only.AppendOnly(name="ledger_is_kept", sealed_when="TRUE"),
                ],
            },
        ),
        migrations.CreateModel(
            name="StaffAct",
            fields=[
                ("id", common.ids.IdField(primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True)),
                ("action", models.CharField(max_length=40)),
                ("target_id", common.ids.IdField(db_index=True)),
                ("reason", models.CharField(default="", max_length=500)),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "verbose_name": "admin log entry",
                "verbose_name_plural": "admin log",
                "constraints": [common.append_only.AppendOnly(name="admin_log_is_kept", sealed_when="TRUE")],
            },
        ),
    ]
