from auth.passwords import digest
from auth.users import USERS


def login(email, password):
    user = USERS[email]
    return user["digest"] == digest(email, password)
