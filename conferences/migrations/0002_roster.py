from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("conferences", "0001_initial")]
    operations = [migrations.RenameField("conference", "directory_token", "roster_token")]
