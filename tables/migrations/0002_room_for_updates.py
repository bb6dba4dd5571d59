from typing import Any

from django.db import migrations


def leave_room(apps: Any, schema_editor: Any) -> None:
    """Every action rewrites its table's row. With room in the page, and no compression, no index is touched."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE tables_table SET (fillfactor = 25, toast_tuple_target = 8160)")
        schema_editor.execute("ALTER TABLE tables_seat SET (fillfactor = 50)")


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]
    operations = [migrations.RunPython(leave_room, migrations.RunPython.noop)]
