from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id on one lane with 46 MiB. Django's default takes eight threads from the tables for each sign-in."""

    memory_cost = 46 * 1024
    parallelism = 1
