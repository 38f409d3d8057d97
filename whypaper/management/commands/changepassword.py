from django.contrib.auth.management.commands import changepassword

from common.commands import DataCommand


class Command(DataCommand, changepassword.Command):
    help = "Asks for a user's new password, and sets it."
